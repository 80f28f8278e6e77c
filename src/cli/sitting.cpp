#include "cli/sitting.h"

#include <fmt/core.h>

#include <algorithm>

#include "app/actions.h"
#include "app/people.h"
#include "app/practice.h"
#include "app/rematch.h"
#include "base/shell.h"
#include "base/text.h"
#include "cli/back_office.h"
#include "cli/coaching.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/first_run.h"
#include "cli/replay.h"
#include "cli/rounds.h"
#include "cli/views.h"
#include "store/lock.h"
#include "store/schema.h"
#include "tui/dialogs.h"
#include "tui/game_screen.h"
#include "tui/menu.h"

namespace ldb::cli {
namespace {

using Kind = tui::Request::Kind;
using rules::Verb;

// How soon a move that another thread or process has stored is on the screen.
constexpr std::chrono::milliseconds kGlance{100};
constexpr int kAliasColumns = 12;

class Sitting {
public:
    Sitting(app::Workspace& workspace, tui::Terminal& terminal, BackOffice& office)
        : workspace_{workspace},
          client_{workspace.client()},
          terminal_{terminal},
          office_{office},
          screen_{{static_cast<tui::Moment>(client_.settings.initial_board),
                   client_.settings.automove}} {}

    // Returns the notices that came and were not read.
    std::vector<std::string> play(const std::string& id) {
        greet();
        open(id);
        // They were printed too, where the screen now stands.
        if (const auto& warnings = client_.settings.warnings; !warnings.empty()) {
            screen_.complain(replace_all(warnings.front(), client_.settings.home, "~"));
        }
        for (bool goes_on = true; goes_on;) {
            const auto request = screen_.handle(
                terminal_.exchange([&](tui::Canvas& canvas) { screen_.draw(canvas); }, kGlance));
            goes_on = !request || request->kind != Kind::quit;
            request ? serve(*request) : look_for_news();
        }
        return screen_.take_announcements();
    }

private:
    [[nodiscard]] std::string current() const { return screen_.view().id; }

    std::vector<std::string> important_notices() {
        std::vector<std::string> texts = office_.take_problems();
        for (store::Notice& notice : workspace_.take_notices()) {
            if (notice.kind != store::Notice::Kind::news) texts.push_back(std::move(notice.text));
        }
        return texts;
    }

    void greet() {
        if (const auto notices = important_notices(); !notices.empty()) {
            show_page(terminal_, {"Since you last looked", join(notices, "\n\n")});
        }
        for (const store::Person& person : store::all_people(client_.database)) {
            if (person.new_address.empty()) continue;
            const std::string question = fmt::format(
                "{} now writes from {}, and not {}.\n\nPress y to send their mail there from now "
                "on, or n to keep the old address.",
                person.alias, person.new_address, person.address);
            const char key = show_page(terminal_, {"A new address", question}).letter();
            if (key != 'y' && key != 'n') continue;
            report(answer_new_address(
                client_, person.alias, person.new_address,
                key == 'y' ? app::AddressAnswer::use_it : app::AddressAnswer::keep_the_old));
        }
    }

    // In a match the next game is set up at once, and would hide how the last one ended.
    void dwell_on_ending(const tui::TableView& view) {
        tui::GameScreen ending{{}};
        ending.show(as_it_ended(view));
        ending.tell("that game is over. v replays it; any other key goes on to the next.");
        while (store::change_count(client_.database) == changes_ ||
               client_.log(view.id).size() == view.length) {
            const tui::Input input =
                terminal_.exchange([&](tui::Canvas& canvas) { ending.draw(canvas); }, kGlance);
            if (input.letter() == 'v') replay_latest_game(ending.view());
            if (input.key != tui::Key::idle) return;
        }
    }

    void open(const std::string& id) {
        changes_ = store::change_count(client_.database);
        const int old_length = id == current() ? screen_.view().length : 0;
        const auto old_results = finished_games(screen_.view());
        screen_.show(load_view(client_, id));
        mark_seen(client_, id);
        const tui::TableView& view = screen_.view();
        if (client_.settings.beep && old_length > 0 && view.length > old_length &&
            !view.allows(Verb::resend)) {
            terminal_.ring_bell();
        }
        if (old_length > 0 && view.is_open && finished_games(view) > old_results &&
            !screen_.is_typing()) {
            dwell_on_ending(view);
        }
    }

    void look_for_news() {
        if (changes_ != store::change_count(client_.database)) {
            open(current());
            const auto waiting = next_among(store::tables_for_me(client_.database), current());
            if (waiting && is_idle()) screen_.tell("another game waits for you: press n");
        }
        if (const auto notices = important_notices(); !notices.empty()) {
            screen_.announce(join(notices, "\n"));
        }
    }

    [[nodiscard]] bool is_idle() const {
        return screen_.view().verbs.empty() || screen_.view().allows(Verb::resend);
    }

    bool report(const Status& done) {
        if (!done) screen_.complain(done.error().message);
        return static_cast<bool>(done);
    }

    bool commit(const Status& done, const std::string& news) {
        if (!report(done)) return false;
        office_.send_now();
        const app::Problems problems = workspace_.write_files();
        open(current());
        if (!news.empty()) screen_.tell(news);
        if (!problems.empty()) screen_.announce(join(problems, "\n"));
        return true;
    }

    void serve(const tui::Request& request) {
        const tui::TableView& view = screen_.view();
        switch (request.kind) {
            case Kind::command: return obey(request);
            case Kind::next_game: return next_game();
            case Kind::list: return list();
            case Kind::replay: return replay_latest_game(view);
            case Kind::hint: return hint();
            case Kind::play_again: return start_again(request.text);
            case Kind::help: show_page(terminal_, game_help(view)); break;
            case Kind::statistics: show_page(terminal_, tui::dice_statistics(view.match)); break;
            case Kind::details:
                show_page(terminal_, table_details(view, screen_.take_announcements()));
                break;
            case Kind::take_back:
                commit(take_back(client_, current()), "your last move is taken back.");
                break;
            case Kind::chat: commit(chat(client_, current(), request.text), ""); break;
            case Kind::save:
                commit(save_as(client_, current(), request.text),
                       "to come back to it: ldb -game " + request.text);
                break;
            case Kind::rename:
            case Kind::quit: break;
        }
    }

    void obey(const tui::Request& request) {
        const Verb verb = request.command.verb;
        const std::string news = acknowledgement(verb);
        if (!commit(
                perform(client_, current(), request.command, {request.text}, screen_.view().length),
                news)) {
            return;
        }
        if (!screen_.view().allows(Verb::resend) || verb == Verb::resend) return;
        if (const auto next = next_among(store::tables_for_me(client_.database), current())) {
            open(*next);
            screen_.tell("sent. This is the next game that waits for you.");
        }
    }

    void start_again(const std::string& say) {
        const auto id = play_again(client_, current(), say);
        if (!id) return screen_.complain(id.error().message);
        open(*id);
        commit({}, "");
    }

    void next_game() {
        auto next = next_among(store::tables_for_me(client_.database), current());
        if (!next) next = next_among(open_tables(client_.database), current());
        next ? open(*next)
             : screen_.tell("no other game is open. l lists them; ldb -start begins another.");
    }

    void replay_latest_game(const tui::TableView& view) {
        report(replay_table(terminal_, client_, view.id,
                            static_cast<int>(view.match.games.size()) - 1));
    }

    void hint() {
        const tui::TableView& view = screen_.view();
        if (!view.is_computer) {
            return screen_.complain("there are no hints in a game against a person");
        }
        if (!view.is_open) {
            return screen_.complain("the game is over; v replays it, and e there evaluates it");
        }
        if (std::exchange(hinted_at_, view.position) == view.position) {
            hinted_at_.reset();
            show_page(terminal_, {"Hint", explain_advice(view.position)});
            return;
        }
        const Advice advice = advise(view.position);
        if (advice.play) screen_.suggest(*advice.play);
        screen_.tell(advice.text);
    }

    void list() {
        std::vector<app::Listed> tables;
        tui::Menu menu;
        menu.title = "Tables";
        menu.heading =
            fmt::format("{:<8}  {:<{}}  {:<11}  State", "Id", "Opponent", kAliasColumns, "Score");
        menu.foot = "Enter opens  v replays  Escape goes back";
        const auto item = [&](int index) {
            const app::Listed& table = tables[static_cast<std::size_t>(index)];
            constexpr std::array kStyles{tui::kAccent, tui::Style{}, tui::kFaint};
            return tui::MenuItem{list_line(table, kAliasColumns), "",
                                 kStyles.at(static_cast<std::size_t>(table.summary.waiting))};
        };
        // By id, since the rows change places when mail comes.
        std::string selected = current();
        for (std::int64_t listed_at = -1;;) {
            if (const auto now = store::change_count(client_.database);
                std::exchange(listed_at, now) != now) {
                tables = list_tables(client_.database, client_.settings);
                menu.fill(static_cast<int>(tables.size()), item);
                const auto kept = std::ranges::find(
                    tables, selected, [](const app::Listed& table) { return table.summary.id; });
                menu.select(static_cast<int>(kept - tables.begin()));
            }
            const tui::Input input =
                terminal_.exchange([&](tui::Canvas& canvas) { menu.draw(canvas); });
            const bool is_chosen = menu.handle(input);
            selected = tables.at(static_cast<std::size_t>(menu.selected())).summary.id;
            if (is_chosen) return open(selected);
            if (input.letter() == 'v') {
                if (const Status shown = replay_table(terminal_, client_, selected); !shown) {
                    menu.foot = capitalized(shown.error().message);
                }
            }
            if (input.key == tui::Key::escape || input.key == tui::Key::interrupt ||
                input.letter() == 'q') {
                return;
            }
        }
    }

    app::Workspace& workspace_;
    app::Client& client_;
    tui::Terminal& terminal_;
    BackOffice& office_;
    tui::GameScreen screen_;
    std::int64_t changes_ = 0;
    // Asking again there brings the figures.
    std::optional<rules::Position> hinted_at_;
};

bool has_tables(const app::Settings& settings) {
    auto database = open_for_reading(settings);
    return !database || !store::tables_starting(*database, "", 1).empty();
}

// The table that waits longest for me, or else the latest. Empty when there is none at all.
Result<std::string> first_table(store::Database& database, const Options& options) {
    if (const auto name = options.value("game")) return app::find_game(database, *name);
    if (const auto waiting = store::tables_for_me(database); !waiting.empty()) {
        return waiting.front();
    }
    const std::vector<store::Summary> all = store::all_summaries(database);
    return all.empty() ? "" : all.front().id;
}

}  // namespace

Result<Descriptor> lock_screen(const app::Settings& settings) {
    auto lock = store::take_lock(settings.lock_file, {});
    if (!lock) {
        return Error{fmt::format("another ldb screen is already open (it holds the lock {})",
                                 settings.lock_file)};
    }
    return std::move(*lock);
}

Result<std::unique_ptr<tui::Terminal>> open_terminal(const app::Settings& settings) {
    auto terminal = tui::Terminal::open();
    if (!terminal) return terminal;
    const ShellCommand command{settings.super_command.empty() ? "exec \"${SHELL:-/bin/sh}\""
                                                              : settings.super_command};
    (*terminal)->set_hiding_key(static_cast<char32_t>(settings.super_key), [command] {
        const auto started = std::chrono::steady_clock::now();
        const Status done = run_interactive(command);
        if (!done) warn("supercmd " + done.error().message);
        // The board must not come straight back because the command was quick.
        if (std::chrono::steady_clock::now() - started < std::chrono::seconds{1}) ask("");
    });
    return terminal;
}

Status sit_down(app::Workspace& workspace, const std::string& id, Mail mail) {
    const app::Settings& settings = workspace.client().settings;
    BackOffice office{settings, mail == Mail::watched};
    auto terminal = open_terminal(settings);
    if (!terminal) return terminal.error();
    const std::vector<std::string> unread = Sitting{workspace, **terminal, office}.play(id);
    terminal->reset();
    std::ranges::for_each(unread, print_line);
    return {};
}

Status run_screen(const Options& options) {
    // Someone who only plays the computer is not asked about mail each time.
    const Needs needs = options.files.empty() ? Needs::nothing : Needs::mail;
    if (const auto settings = load_settings_quietly();
        settings && needs == Needs::nothing && !has_tables(*settings)) {
        offer_first_run(*settings);
    }
    return with_workspace(options, needs, [&](app::Workspace& workspace) -> Status {
        app::Client& client = workspace.client();
        const auto lock = lock_screen(client.settings);
        if (!lock) return lock.error();
        const Status has_mail = check_mail_settings(client.settings);
        const bool reads = (!options.has("play") || options.has("read")) && has_mail;
        const app::Problems problems = reads ? read_mail(workspace, options) : app::Problems{};
        // The screen would hide this. It does tell of a mailbox that cannot be read.
        if (!problems.empty() && !options.files.empty()) return Error{join(problems, "\nldb: ")};
        warn_all(problems);
        const auto id = first_table(client.database, options);
        if (!id) return id.error();
        if (!id->empty()) return sit_down(workspace, *id, reads ? Mail::watched : Mail::left_alone);
        print_line(
            "You have no games yet. ldb -start computer plays one now, and\nldb -start ADDRESS "
            "invites a friend.");
        if (!has_mail) warn("no mail was read: " + has_mail.error().message);
        return {};
    });
}

}  // namespace ldb::cli
