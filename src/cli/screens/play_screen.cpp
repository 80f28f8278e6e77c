#include "cli/screens/play_screen.h"

#include <algorithm>

#include "app/home/locks.h"
#include "app/play/actions.h"
#include "app/play/practice.h"
#include "app/play/rematch.h"
#include "app/play/set_position.h"
#include "app/table/people.h"
#include "base/format.h"
#include "base/text.h"
#include "cli/console/console.h"
#include "cli/files/opening.h"
#include "cli/screens/coach.h"
#include "cli/screens/replay.h"
#include "cli/screens/screens.h"
#include "cli/screens/table_list.h"
#include "cli/setup/first_run.h"
#include "session/mail/mail_thread.h"
#include "session/mail/other_computers.h"
#include "session/tables/overview.h"
#include "session/tables/reports.h"
#include "session/tables/sitting.h"
#include "session/tables/viewing.h"
#include "study/notebook.h"
#include "tui/screens/game_commands.h"
#include "tui/screens/game_screen.h"
#include "tui/table/dialogs.h"

namespace ldb::cli {
namespace {

using Kind = tui::Request::Kind;
using rules::Verb;

// How soon a move that another thread or process has stored is on the screen.
constexpr std::chrono::milliseconds kGlance{100};

class PlayScreen {
public:
    PlayScreen(app::Workspace& workspace, tui::Terminal& terminal, session::MailThread& mail)
        : workspace_{workspace},
          client_{workspace.client()},
          terminal_{terminal},
          mail_{mail},
          sitting_{client_},
          screen_{{static_cast<tui::Moment>(client_.settings.initial_board),
                   client_.settings.automove, terminal.layout()}},
          coach_{terminal, client_, screen_} {}

    // Returns the notices that came and were not read.
    std::vector<std::string> play(const std::string& id) {
        greet();
        id.empty() ? choose_from_list() : open(id);
        if (current().empty()) return {};
        if (const auto troubles = session::Overview{client_}.troubles(); !troubles.empty()) {
            screen_.announce(join(troubles, "\n"));
        }
        // They were printed too, where the screen now stands.
        if (const auto& warnings = client_.settings.warnings; !warnings.empty()) {
            screen_.complain(replace_all(warnings.front(), client_.settings.home, "~"));
        }
        for (bool goes_on = true; goes_on;) {
            const auto request = screen_.handle(
                terminal_.exchange([&](tui::Canvas& canvas) { screen_.draw(canvas); }, kGlance));
            goes_on = !request || request->kind != Kind::quit;
            try {
                request ? serve(*request) : look_for_news();
            } catch (const study::Unusable& trouble) {
                show_page(terminal_, {"The study file", capitalized(trouble.what())});
            }
        }
        return screen_.take_announcements();
    }

private:
    [[nodiscard]] std::string current() const { return screen_.view().id; }

    std::vector<std::string> important_notices() {
        std::vector<std::string> texts = mail_.take_problems();
        for (std::string& text : words::take_notices_but_news(client_)) {
            texts.push_back(std::move(text));
        }
        return texts;
    }

    void greet() {
        if (const auto notices = important_notices(); !notices.empty()) {
            show_page(terminal_, {"Since you last looked", join(notices, "\n\n")});
        }
        for (const session::Contact& person : session::Overview{client_}.contacts()) {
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
    void dwell_on_ending() {
        tui::GameScreen ending{{.layout = terminal_.layout()}};
        ending.show(session::as_it_ended(sitting_.view()));
        ending.tell("that game is over. v replays it; any other key goes on to the next.");
        while (!sitting_.has_moved_on()) {
            const tui::Input input =
                terminal_.exchange([&](tui::Canvas& canvas) { ending.draw(canvas); }, kGlance);
            if (input.letter() == 'v') replay(Opening::at_the_last_ending);
            const auto kind = tui::request_for(input, ending.view(), terminal_.edition());
            if (kind == Kind::errors || kind == Kind::drill || kind == Kind::page) serve({*kind});
            if (input.key != tui::Key::idle) return;
        }
    }

    // The user has pressed Enter on it, so it goes as a message rather than being lost.
    void send_unsent_comment() {
        const std::string text = screen_.take_unsent_comment();
        if (text.empty()) return;
        const Status sent = chat(client_, current(), text);
        sent ? mail_.send_now()
             : screen_.announce(
                   fmt::format("Your comment was not sent ({}): {}", sent.error().message, text));
    }

    void choose_from_list() {
        const auto id = choose_table(terminal_, client_, current());
        if (!id) return;
        open(*id);
        // It may be a new one, with an invitation to send.
        commit({}, "");
    }

    void open(const std::string& id) {
        if (id != current()) send_unsent_comment();
        const session::Sitting::Change change = sitting_.open(id);
        screen_.show(sitting_.view());
        if (change.needs_attention && client_.settings.beep) terminal_.ring_bell();
        if (change.hides_an_ending && !screen_.is_typing()) dwell_on_ending();
    }

    void look_for_news() {
        if (sitting_.has_news()) {
            open(current());
            if (is_idle() && sitting_.next_waiting()) {
                screen_.tell("another game waits for you: press n");
            }
        }
        if (const auto notices = important_notices(); !notices.empty()) {
            screen_.announce(join(notices, "\n"));
        }
    }

    [[nodiscard]] bool is_idle() const {
        return sitting_.view().verbs.empty() || sitting_.is_waiting_for_opponent();
    }

    bool report(const Status& done) {
        if (!done) screen_.complain(done.error().message);
        return static_cast<bool>(done);
    }

    bool commit(const Status& done, const std::string& news) {
        if (!report(done)) return false;
        mail_.send_now();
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
            case Kind::list: return choose_from_list();
            case Kind::replay: return replay(Opening::at_the_latest_game);
            case Kind::errors: return replay(Opening::at_my_errors);
            case Kind::hint: return coach_.hint();
            case Kind::tutor: return coach_.switch_tutor();
            case Kind::drill: return coach_.drill_errors();
            case Kind::page: return coach_.write_match_page();
            case Kind::play_again: return start_again(request.text);
            case Kind::help:
                show_page(terminal_, {"Help", terminal_.edition().words.help(view)});
                break;
            case Kind::statistics: show_page(terminal_, tui::dice_statistics(view.match)); break;
            case Kind::details:
                show_page(terminal_, tui::table_details(view, screen_.take_announcements(),
                                                        terminal_.layout()));
                break;
            case Kind::take_back:
                commit(take_back(client_, current()), "your last move is taken back.");
                break;
            case Kind::chat: commit(chat(client_, current(), request.text), ""); break;
            case Kind::save:
                commit(
                    save_as(client_, current(), request.text),
                    fmt::format(fmt::runtime(contains(request.text, " ") ? "{} \"{}\"" : "{} {}"),
                                "to come back to it: ldb -game", request.text));
                break;
            case Kind::quit: return send_unsent_comment();
            case Kind::rename: break;
        }
    }

    void obey(const tui::Request& request) {
        const Verb verb = request.command.verb;
        if (coach_.objects_to(request)) return;
        if (const Status same = session::glance_before_signing(workspace_, current()); !same) {
            screen_.keep_unsent_comment(request.text);
            open(current());
            return screen_.complain(same.error().message);
        }
        if (!commit(sitting_.perform(request.command, request.text),
                    session::acknowledgement(request.command))) {
            return screen_.keep_unsent_comment(request.text);
        }
        if (!sitting_.is_waiting_for_opponent() || verb == Verb::resend) return;
        if (const auto next = sitting_.next_waiting()) {
            const std::string done = sitting_.view().awaits_dice ? "your dice must come by mail"
                                     : sitting_.is_held()        ? "held for one mail"
                                                                 : "sent";
            open(*next);
            screen_.tell(done + ". This is the next game that waits for you.");
        }
    }

    void start_again(const std::string& say) {
        const auto id = play_again(client_, current(), say);
        if (!id) return screen_.complain(id.error().message);
        open(*id);
        commit({}, "");
    }

    void next_game() {
        const auto next = sitting_.next_game();
        next ? open(*next) : screen_.tell(std::string{terminal_.edition().words.no_other_game});
    }

    void replay(Opening opening) {
        const auto position = replay_table(terminal_, client_, current(), opening);
        if (!position) return screen_.complain(position.error().message);
        if (!*position) return;
        const auto id = app::take_over(client_, **position);
        id ? open(*id) : screen_.complain(id.error().message);
    }

    app::Workspace& workspace_;
    app::Client& client_;
    tui::Terminal& terminal_;
    session::MailThread& mail_;
    session::Sitting sitting_;
    tui::GameScreen screen_;
    Coach coach_;
};

bool has_tables(const app::Settings& settings) {
    const auto overview = session::Overview::open(settings);
    return !overview || overview->has_tables();
}

// Empty when there is none at all.
Result<std::string> table_to_open(app::Client& client, const Options& options) {
    if (const auto name = options.value("game")) return session::Overview{client}.find_table(*name);
    return session::first_table(client).value_or("");
}

}  // namespace

Status sit_down(app::Workspace& workspace, const std::string& id, Mail mail,
                const Options& options) {
    const app::Settings& settings = workspace.client().settings;
    workspace.client().stop_request = [] { return tui::Terminal::caught_signal() != 0; };
    auto terminal = open_terminal(settings, options);
    if (!terminal) return terminal.error();
    // Only now, or a command that asks for a passphrase could be lent the terminal.
    session::MailThread thread{workspace, mail == Mail::watched};
    const std::vector<std::string> unread = PlayScreen{workspace, **terminal, thread}.play(id);
    terminal->reset();
    std::ranges::for_each(unread, print_line);
    return {};
}

Status play_on_from(const rules::Position& position, const Options& options) {
    return with_workspace(options, Needs::nothing, [&](app::Workspace& workspace) -> Status {
        const auto lock = lock_screen(workspace.client().settings);
        if (!lock) return lock.error();
        const auto id = app::take_over(workspace.client(), position);
        return id ? sit_down(workspace, *id, Mail::left_alone, options) : id.error();
    });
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
        const auto id = table_to_open(client, options);
        if (!id) return id.error();
        if (!id->empty() || layout_for(client.settings, options).edition->controls.list_is_home) {
            return sit_down(workspace, *id, reads ? Mail::watched : Mail::left_alone, options);
        }
        print_line(
            "You have no games yet. ldb -start computer plays one now, and\nldb -start ADDRESS "
            "invites a friend.");
        if (!has_mail) warn("no mail was read: " + has_mail.error().message);
        return {};
    });
}

}  // namespace ldb::cli
