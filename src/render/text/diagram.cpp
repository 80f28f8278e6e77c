#include "render/text/diagram.h"

#include <algorithm>

#include "base/format.h"
#include "base/text.h"

namespace ldb::render {
namespace {

constexpr int kRows = 5;
constexpr int kPointsInRow = 12;

enum class Half { top, bottom };

template <class Cell>
std::string row(Half half, char edge, const Cell& cell) {
    std::string line{edge};
    for (int i = 0; i < kPointsInRow; ++i) {
        line += cell(half == Half::top ? kPointsInRow + 1 + i : kPointsInRow - i);
        if (i % rules::kHomePoints == rules::kHomePoints - 1) line += edge;
    }
    return line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
}

std::string checker_cell(const rules::Board& board, const DiagramStyle& style, int point,
                         int height) {
    const int mine = board.mine.on(point);
    const int count = std::max(mine, board.theirs_on(point));
    if (count <= height) return height == 0 ? " . " : "   ";
    if (height == kRows - 1 && count > kRows) return fmt::format("{:>2} ", count);
    const bool marked = height == std::min(count, kRows) - 1 &&
                        std::ranges::find(style.marked, point) != style.marked.end();
    return {' ', mine > 0 ? style.mine : style.theirs, marked ? '*' : ' '};
}

std::string tally(const rules::Board& board, const DiagramStyle& style, std::string_view label,
                  int place) {
    if (board.mine.on(place) + board.theirs.on(place) == 0) return "";
    return fmt::format(" {}: {} {}, {} {} ", label, style.mine, board.mine.on(place), style.theirs,
                       board.theirs.on(place));
}

}  // namespace

std::string diagram(const rules::Board& board, const DiagramStyle& style) {
    const auto number = [](int point) { return fmt::format("{:>2} ", point); };
    const auto rule = [](int) { return "---"; };
    const auto checkers = [&](Half half, int height) {
        return row(half, '|', [&](int point) { return checker_cell(board, style, point, height); });
    };
    std::string text = row(Half::top, ' ', number) + row(Half::top, '+', rule);
    for (int height = 0; height < kRows; ++height) text += checkers(Half::top, height);
    text += fmt::format("|{:<18}|{:<18}|\n", tally(board, style, "bar", rules::kBar),
                        tally(board, style, "off", rules::kOff));
    for (int height = kRows - 1; height >= 0; --height) text += checkers(Half::bottom, height);
    return text + row(Half::bottom, '+', rule) + row(Half::bottom, ' ', number);
}

std::string list_checkers(const rules::Checkers& checkers, Numbering numbering) {
    std::vector<std::string> stacks;
    for (int point = rules::kBar; point >= rules::kOff; --point) {
        if (checkers.on(point) == 0) continue;
        const int number = numbering == Numbering::own ? point : rules::opposite(point);
        const std::string place = point == rules::kOff   ? "off"
                                  : point == rules::kBar ? "on the bar"
                                                         : fmt::format("on {}", number);
        stacks.push_back(fmt::format("{} {}", checkers.on(point), place));
    }
    return join(stacks, ", ");
}

std::string describe_board(const rules::Board& board, const std::string& opponent) {
    return fmt::format("The board. You have {}. Against you, {} has {}.", list_checkers(board.mine),
                       opponent, list_checkers(board.theirs, Numbering::opponents));
}

std::vector<int> their_arrivals(const rules::Board& before, const rules::Board& after) {
    std::vector<int> points;
    for (int point = 1; point < rules::kBar; ++point) {
        if (after.theirs_on(point) > before.theirs_on(point)) points.push_back(point);
    }
    return points;
}

}  // namespace ldb::render
