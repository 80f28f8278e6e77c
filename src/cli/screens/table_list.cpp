#include "cli/screens/table_list.h"

#include <algorithm>

#include "app/play/set_position.h"
#include "base/format.h"
#include "base/printable.h"
#include "base/text.h"
#include "cli/console/console.h"
#include "cli/screens/drill.h"
#include "cli/screens/new_table.h"
#include "cli/screens/replay.h"
#include "cli/screens/screens.h"
#include "session/study/own_tables.h"
#include "session/study/progress_report.h"
#include "session/tables/overview.h"
#include "session/tables/sitting.h"
#include "session/tables/viewing.h"
#include "study/drill.h"
#include "tui/widgets/menu.h"

namespace ldb::cli {
namespace {

constexpr int kAliasColumns = 12;

struct ListForm {
    std::string heading;
    int description_rows = 0;
    const char* keys = "";
    // Its keys do more than open or replay a table.
    bool has_commands = false;
    tui::MenuItem (&item)(const app::Listed& table);
};

tui::MenuItem home_item(const app::Listed& table) {
    return {session::table_row(table), session::list_line(table, columns_of(table.opponent))};
}

tui::MenuItem plain_item(const app::Listed& table) {
    const std::string line = session::list_line(table, kAliasColumns);
    return {line, line};
}

ListForm home_list() {
    return {.heading = session::kTableHeading,
            .description_rows = 2,
            .keys = "Enter opens  n new table  / search  v replay  d drill  p progress  ? help",
            .has_commands = true,
            .item = home_item};
}

ListForm plain_list() {
    return {.heading = fmt::format("{:<8}  {:<{}}  {:<11}  State", "Id", "Opponent", kAliasColumns,
                                   "Score"),
            .keys = "Enter opens  v replays  Escape goes back",
            .item = plain_item};
}

class TableList {
public:
    TableList(tui::Terminal& terminal, app::Client& client, std::string selected)
        : terminal_{terminal},
          client_{client},
          form_{terminal.edition().controls.list_is_home ? home_list() : plain_list()},
          selected_{std::move(selected)} {
        menu_.heading = form_.heading;
        menu_.description_rows = form_.description_rows;
        menu_.foot = form_.keys;
    }

    std::optional<std::string> run() {
        for (session::ChangeWatch watch{client_}; !chosen_;) {
            if (watch.has_changed()) load();
            const tui::Input input = terminal_.exchange(backdrop());
            if (input.key == tui::Key::idle) continue;
            menu_.foot = form_.keys;
            const bool is_opened = menu_.handle(input);
            if (!tables_.empty())
                selected_ = tables_.at(static_cast<std::size_t>(menu_.selected())).id;
            if (is_opened) return selected_;
            if (input.key == tui::Key::escape && !wanted_.empty()) {
                search_for("");
            } else if (input.key == tui::Key::escape || input.key == tui::Key::interrupt ||
                       input.letter() == 'q') {
                break;
            }
            if (input.letter() == 'v' && !tables_.empty()) replay();
            if (form_.has_commands) serve(input.letter());
        }
        return chosen_;
    }

private:
    tui::Backdrop backdrop() {
        return [this](tui::Canvas& canvas) { menu_.draw(canvas); };
    }

    [[nodiscard]] tui::MenuItem item(const app::Listed& table) const {
        constexpr std::array kStyles{tui::kAccent, tui::Style{}, tui::kFaint};
        tui::MenuItem row = form_.item(table);
        row.style = kStyles.at(static_cast<std::size_t>(table.waiting));
        return row;
    }

    void load() {
        tables_ = session::Overview{client_}.tables();
        if (!wanted_.empty()) {
            std::erase_if(tables_, [&](const app::Listed& table) {
                return !contains(folded(item(table).description), folded(wanted_));
            });
        }
        menu_.title = wanted_.empty() ? "Tables" : "Tables with: " + wanted_;
        menu_.if_empty =
            wanted_.empty()
                ? "You have no games yet. Press n to play the computer or a friend, or q to quit."
                : "No table has that. Escape shows them all.";
        menu_.fill(static_cast<int>(tables_.size()),
                   [this](int index) { return item(tables_[static_cast<std::size_t>(index)]); });
        // By id, since the rows change places when mail comes.
        const auto here = std::ranges::find(tables_, selected_, &app::Listed::id);
        menu_.select(here == tables_.end() ? 0 : static_cast<int>(here - tables_.begin()));
    }

    void search_for(std::string_view text) {
        wanted_ = trim(text);
        load();
    }

    void choose(const Result<std::optional<std::string>>& id) {
        if (id) chosen_ = *id;
        if (!id) menu_.foot = capitalized(id.error().message);
    }

    void replay() {
        const auto position = replay_table(terminal_, client_, selected_);
        if (!position) return choose(position.error());
        if (!*position) return;
        const auto id = app::take_over(client_, **position);
        id ? choose(std::optional{*id}) : choose(id.error());
    }

    void show_progress_page() {
        study::Notebook notebook{client_.settings.study_file};
        session::catch_up_on_study(&client_, notebook,
                                   progress_on(terminal_, backdrop(), "Analyzing your games"));
        const int due = study::Drill{notebook}.count_due(client_.now());
        show_page(terminal_, {"Progress", session::describe_progress(
                                              study::progress_in(notebook), due,
                                              prints_unicode() ? session::Glyphs::unicode
                                                               : session::Glyphs::ascii)});
    }

    void serve(char letter) {
        if (letter == '?' || letter == 'h') show_page(terminal_, tui::table_list_help());
        if (letter == '/')
            search_for(ask_line(terminal_, backdrop(), "Search for: ", "").value_or(wanted_));
        if (letter == 'n') choose(ask_for_table(terminal_, backdrop(), client_));
        try {
            if (letter == 'p') show_progress_page();
            if (letter != 'd') return;
            if (std::string outcome = drill(terminal_, client_.settings, &client_);
                !outcome.empty())
                menu_.foot = std::move(outcome);
        } catch (const study::Unusable& trouble) {
            show_page(terminal_, {"The study file", capitalized(trouble.what())});
        }
    }

    tui::Terminal& terminal_;
    app::Client& client_;
    ListForm form_;
    tui::Menu menu_;
    std::vector<app::Listed> tables_;
    std::string wanted_;
    std::string selected_;
    std::optional<std::string> chosen_;
};

}  // namespace

std::optional<std::string> choose_table(tui::Terminal& terminal, app::Client& client,
                                        std::string selected) {
    return TableList{terminal, client, std::move(selected)}.run();
}

}  // namespace ldb::cli
