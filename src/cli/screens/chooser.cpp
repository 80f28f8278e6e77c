#include "cli/screens/chooser.h"

#include <algorithm>
#include <cstdlib>
#include <filesystem>

#include "app/table/table.h"
#include "base/files.h"
#include "base/format.h"
#include "base/printable.h"
#include "base/text.h"
#include "cli/files/match_source.h"
#include "session/tables/overview.h"
#include "session/tables/played_match.h"
#include "tui/table/dialogs.h"
#include "tui/widgets/menu.h"

namespace ldb::cli {
namespace {

constexpr int kNameColumns = 22;
constexpr int kPlayerColumns = 18;
constexpr int kLongDescriptionRows = 5;
constexpr const char* kKeys = "Enter opens  d description  / filter  c change folder  q leaves";

struct Choice {
    enum class Kind { table, folder, file };

    Kind kind = Kind::file;
    std::string name;
    // A table's id, or a path.
    std::string where;
    // Filled in when first shown, since that means reading the match.
    std::optional<tui::MenuItem> item;
};

tui::MenuItem describe_match(const std::string& name, const record::Reading& reading) {
    const record::Match& match = reading.match;
    std::size_t moves = 0;
    for (const record::Game& game : match.games) moves += game.moves.size();
    std::string description = fmt::format("{}\n{}\n{}, {}.", name, summarize(reading),
                                          count_of(static_cast<std::int64_t>(moves), "move"),
                                          count_of(std::ssize(reading.problems), "problem"));
    if (!match.event.empty() || !match.date.empty()) {
        description += '\n' + std::string{trim(match.event + ' ' + match.date)};
    }
    const rules::Score score = score_of(reading);
    const int length = match.rules.match_length;
    return {fmt::format("{} {} {} {}-{} {}", padded(name, kNameColumns),
                        padded(match.players.first, kPlayerColumns),
                        padded(match.players.second, kPlayerColumns), score.first, score.second,
                        length > 0 ? fmt::format("to {}", length) : ""),
            description};
}

class Chooser {
public:
    Chooser(tui::Terminal& terminal, const app::Settings& settings, app::Client* client)
        : terminal_{terminal}, settings_{settings}, client_{client} {}

    TakenOver run(const std::string& folder) {
        menu_.foot = kKeys;
        enter(folder);
        while (!taken_over_) {
            const tui::Input input = terminal_.exchange(backdrop());
            if (input.key == tui::Key::idle) continue;
            if (input.key == tui::Key::escape || input.key == tui::Key::interrupt ||
                input.letter() == 'q') {
                break;
            }
            menu_.foot = kKeys;
            if (menu_.handle(input)) open(choices_[static_cast<std::size_t>(menu_.selected())]);
            if (input.letter() == 'd' || input.key == tui::Key::tab) {
                menu_.description_rows = kLongDescriptionRows - menu_.description_rows;
            }
            if (input.letter() == '/' || input.letter() == 'f') {
                filter_ = lower(
                    ask("Name or extension (empty for the usual files): ", "").value_or(filter_));
                enter(folder_);
            }
            if (input.letter() == 'c') enter(ask("Folder: ", "").value_or(folder_));
            if (input.key == tui::Key::backspace) enter("..");
        }
        return taken_over_;
    }

private:
    tui::Backdrop backdrop() {
        return [this](tui::Canvas& canvas) { menu_.draw(canvas); };
    }

    std::optional<std::string> ask(const std::string& question, const std::string& text) {
        return ask_line(terminal_, backdrop(), question, text);
    }

    [[nodiscard]] bool passes(const std::string& name) const {
        return contains(lower(name), replace_all(filter_, "*", ""));
    }

    // A relative path starts from the folder on show.
    void enter(std::string path) {
        if (const char* home = std::getenv("HOME");
            home != nullptr && (path == "~" || path.starts_with("~/"))) {
            path.replace(0, 1, home);
        }
        const std::filesystem::path folder =
            (std::filesystem::absolute(folder_) / path).lexically_normal();
        auto names = list_folder(folder);
        if (!names) {
            menu_.foot = names.error().message;
            return;
        }
        folder_ = folder;
        choices_.clear();
        if (client_ != nullptr) add_tables();
        names->emplace_back("..");
        std::ranges::sort(*names);
        for (const std::string& name : *names) {
            const auto status = status_of(folder / name);
            if (status && status->kind == FileStatus::Kind::folder) {
                choices_.push_back({Choice::Kind::folder, name + '/', folder / name,
                                    tui::MenuItem{name + '/', "", tui::kFaint}});
            } else if (status && status->kind == FileStatus::Kind::file &&
                       (filter_.empty() ? has_match_ending(name) : passes(name))) {
                choices_.push_back({Choice::Kind::file, name, folder / name});
            }
        }
        std::stable_partition(choices_.begin(), choices_.end(),
                              [](const Choice& c) { return c.kind != Choice::Kind::folder; });
        menu_.title = fmt::format("Matches in {}", folder_);
        menu_.heading = filter_.empty() ? "" : "Only names with: " + filter_;
        menu_.fill(static_cast<int>(choices_.size()),
                   [this](int index) { return item(choices_[static_cast<std::size_t>(index)]); });
        menu_.select(0);
    }

    void add_tables() {
        for (const app::Listed& table : session::Overview{*client_}.tables()) {
            const std::string name =
                fmt::format("{} {}", app::short_id(table.id),
                            table.title.empty() ? table.opponent : table.title);
            if (table.is_approved && passes(name)) {
                choices_.push_back({Choice::Kind::table, name, table.id});
            }
        }
    }

    tui::MenuItem item(Choice& choice) {
        if (choice.item) return *choice.item;
        const auto reading =
            choice.kind == Choice::Kind::file
                ? record::read_match_file(choice.where)
                : record::Reading{session::load_played_match(*client_, choice.where).match};
        choice.item = reading ? describe_match(choice.name, *reading)
                              : tui::MenuItem{padded(choice.name, kNameColumns) + " not a match",
                                              reading.error().message, tui::kFaint};
        return *choice.item;
    }

    void open(const Choice& choice) {
        if (choice.kind == Choice::Kind::folder) return enter(choice.where);
        Result<TakenOver> shown = TakenOver{};
        if (choice.kind == Choice::Kind::table) {
            shown = replay_table(terminal_, *client_, choice.where);
        } else {
            const auto reading = record::read_match_file(choice.where);
            shown = reading ? replay_file(terminal_, settings_, choice.where, *reading)
                            : reading.error();
        }
        if (shown) taken_over_ = *shown;
        if (!shown) show_page(terminal_, {choice.name, shown.error().message});
    }

    tui::Terminal& terminal_;
    const app::Settings& settings_;
    app::Client* client_;
    TakenOver taken_over_;
    tui::Menu menu_;
    std::string folder_ = ".";
    std::string filter_;
    std::vector<Choice> choices_;
};

}  // namespace

TakenOver choose_and_replay(tui::Terminal& terminal, const app::Settings& settings,
                            const std::string& folder, app::Client* client) {
    return Chooser{terminal, settings, client}.run(folder);
}

}  // namespace ldb::cli
