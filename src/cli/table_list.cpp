#include "cli/table_list.h"

#include <algorithm>

#include "base/format.h"
#include "base/text.h"
#include "cli/replay.h"
#include "session/overview.h"
#include "session/sitting.h"
#include "session/viewing.h"
#include "tui/menu.h"

namespace ldb::cli {
namespace {

constexpr int kAliasColumns = 12;

}  // namespace

std::optional<std::string> choose_table(tui::Terminal& terminal, app::Client& client,
                                        std::string selected) {
    std::vector<app::Listed> tables;
    tui::Menu menu;
    menu.title = "Tables";
    menu.heading =
        fmt::format("{:<8}  {:<{}}  {:<11}  State", "Id", "Opponent", kAliasColumns, "Score");
    menu.foot = "Enter opens  v replays  Escape goes back";
    const auto item = [&](int index) {
        const app::Listed& table = tables[static_cast<std::size_t>(index)];
        constexpr std::array kStyles{tui::kAccent, tui::Style{}, tui::kFaint};
        return tui::MenuItem{session::list_line(table, kAliasColumns), "",
                             kStyles.at(static_cast<std::size_t>(table.waiting))};
    };
    for (session::ChangeWatch watch{client};;) {
        if (watch.has_changed()) {
            tables = session::Overview{client}.tables();
            menu.fill(static_cast<int>(tables.size()), item);
            // By id, since the rows change places when mail comes.
            menu.select(static_cast<int>(std::ranges::find(tables, selected, &app::Listed::id) -
                                         tables.begin()));
        }
        const tui::Input input = terminal.exchange([&](tui::Canvas& canvas) { menu.draw(canvas); });
        const bool is_chosen = menu.handle(input);
        selected = tables.at(static_cast<std::size_t>(menu.selected())).id;
        if (is_chosen) return selected;
        if (input.letter() == 'v') {
            if (const Status shown = replay_table(terminal, client, selected); !shown) {
                menu.foot = capitalized(shown.error().message);
            }
        }
        if (input.key == tui::Key::escape || input.key == tui::Key::interrupt ||
            input.letter() == 'q') {
            return std::nullopt;
        }
    }
}

}  // namespace ldb::cli
