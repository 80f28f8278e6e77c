#include "render/mail/board_html.h"

#include <algorithm>
#include <array>
#include <vector>

#include "base/format.h"
#include "base/text.h"
#include "render/mail/html_text.h"
#include "words/game/board_labels.h"

namespace ldb::render {
namespace {

using rules::Board;
using rules::kBar;
using rules::kOff;

constexpr int kRows = 5;
constexpr int kColumns = 12;

// The board sets every colour of its own, and the text round it sets none, so both hold up on a
// light page and on a dark one.
constexpr std::string_view kFrame = "#4a2f1b";
constexpr std::string_view kLightPoint = "#c9a468";
constexpr std::string_view kDarkPoint = "#0e3527";
constexpr std::string_view kIvory = "#fbf3df";
constexpr std::string_view kRim = "solid #2b1d10";

// Classic Outlook ignores sizes and rounding, and a dark mode may swap the colours, so each side
// has a glyph of its own shape.
struct Look {
    std::string_view background;
    std::string_view ink;
    std::string_view glyph;
};
constexpr Look kMyChecker{kIvory, "#6b5330", "&#9675;"};
constexpr Look kTheirChecker{"#c62d22", "#ffd9d2", "&#9679;"};
constexpr Look kVacated{"transparent", kMarkColor, "&nbsp;"};

enum class Half { top, bottom };

std::string disc(const Look& look, std::string_view border, std::string_view label) {
    return fmt::format(
        "<div style=\"width:18px;height:18px;margin:0 auto;border-radius:50%;"
        "font:bold 12px/18px Arial;border:2px {};background:{};color:{}\">{}</div>",
        border, look.background, look.ink, label);
}

// From the edge of the board inward. `change` is how many the last play added or took away.
std::vector<std::string> stack(const Look& look, int count, int change) {
    const int shown = std::min(count, kRows);
    std::vector<std::string> discs;
    for (int height = 1; height <= shown; ++height) {
        const bool is_new = height > shown - change;
        const bool tells_count = height == kRows && count > kRows;
        discs.push_back(disc(look, is_new ? fmt::format("solid {}", kMarkColor) : std::string{kRim},
                             tells_count ? std::to_string(count) : std::string{look.glyph}));
    }
    for (int left = change; left < 0 && std::ssize(discs) < kRows; ++left) {
        discs.push_back(disc(kVacated, fmt::format("dotted {}", kMarkColor), kVacated.glyph));
    }
    return discs;
}

// Each half of the cell is split on its diagonal. Without gradients, the point is a plain strip.
std::string triangle(Half half, std::string_view color) {
    return fmt::format(
        "bgcolor=\"{2}\" style=\"background:"
        "linear-gradient(to {0} right,transparent 48%,{2} 52%) 0 0/53% 100% no-repeat,"
        "linear-gradient(to {0} left,transparent 48%,{2} 52%) 100% 0/53% 100% no-repeat {1}\"",
        half == Half::top ? "top" : "bottom", kFeltColor, color);
}

std::string column(Half half, const std::string& title, const std::string& paint,
                   std::vector<std::string> discs) {
    if (half == Half::bottom) std::ranges::reverse(discs);
    return fmt::format(
        "<td title=\"{}\" align=\"center\" valign=\"{}\" height=\"116\" {}>{}</td>\n", title,
        half == Half::top ? "top" : "bottom", paint, join(discs, ""));
}

int point_at(Half half, int index) {
    return half == Half::top ? kColumns + 1 + index : kColumns - index;
}

std::string checker_row(Half half, const Board& board, const Board& before) {
    std::string row = "<tr>";
    for (int index = 0; index < kColumns; ++index) {
        if (index == kColumns / 2) {
            // Each side's checkers wait on the half where they will enter.
            row += column(half, "bar", fmt::format("bgcolor=\"{}\"", kFrame),
                          half == Half::top ? stack(kMyChecker, board.mine.on(kBar), 0)
                                            : stack(kTheirChecker, board.theirs.on(kBar), 0));
        }
        const int point = point_at(half, index);
        const int theirs = board.theirs_on(point);
        row += column(half, std::to_string(point),
                      triangle(half, point % 2 == 0 ? kDarkPoint : kLightPoint),
                      board.mine.on(point) > 0
                          ? stack(kMyChecker, board.mine.on(point), 0)
                          : stack(kTheirChecker, theirs, theirs - before.theirs_on(point)));
    }
    return row + "</tr>\n";
}

std::string number_row(Half half) {
    std::string row = fmt::format("<tr style=\"font:bold 12px/20px Arial;color:{}\">", kIvory);
    for (int index = 0; index < kColumns; ++index) {
        if (index == kColumns / 2) row += "<td></td>";
        row += fmt::format("<td align=\"center\">{}</td>", point_at(half, index));
    }
    return row + "</tr>\n";
}

// A table, since many phones have no font with the dice of Unicode, and the rest draw them tiny.
std::string die_face(int pips) {
    constexpr std::array<std::string_view, 6> kFaces{"    o    ", "  o   o  ", "  o o o  ",
                                                     "o o   o o", "o o o o o", "o oo oo o"};
    const std::string_view face = kFaces.at(static_cast<std::size_t>(pips - 1));
    std::string rows;
    for (std::size_t at = 0; at < face.size(); at += 3) {
        rows += "<tr>";
        for (const char spot : face.substr(at, 3)) {
            rows += fmt::format("<td width=\"9\" align=\"center\">{}</td>",
                                spot == 'o' ? "&#9679;" : "&nbsp;");
        }
        rows += "</tr>";
    }
    return fmt::format(
        "<td bgcolor=\"{}\" style=\"padding:3px;border-radius:6px\"><table role=\"img\" "
        "aria-label=\"{}\" cellpadding=\"0\" cellspacing=\"0\" "
        "style=\"font:14px/9px Arial;color:#222\">{}</table></td>\n",
        kIvory, pips, rows);
}

std::string side_by_side(const std::string& cells) {
    return fmt::format(
        "<table cellpadding=\"0\" cellspacing=\"5\" style=\"font:13px Arial;color:{}\">"
        "<tr>{}</tr></table>",
        kIvory, cells);
}

std::string cube_cells(const PicturedBoard& pictured) {
    if (pictured.position.crawford == rules::Crawford::during)
        return fmt::format("<td>{}</td>", words::kCrawfordLabel);
    const rules::Cube& cube = pictured.position.cube;
    return fmt::format(
        "<td>{}</td><td width=\"28\" align=\"center\" bgcolor=\"#222222\" "
        "style=\"border-radius:5px;font:bold 17px/28px Arial;white-space:nowrap\">{}</td>",
        words::cube_label(cube, pictured.reader), cube.value);
}

std::string middle_row(const PicturedBoard& pictured) {
    const auto& roll = pictured.position.dice;
    return fmt::format(
        "<tr><td colspan=\"6\" align=\"center\" height=\"46\" bgcolor=\"{0}\">{1}</td><td></td>"
        "<td colspan=\"6\" align=\"center\" bgcolor=\"{0}\">{2}</td></tr>\n",
        kFeltColor, side_by_side(cube_cells(pictured)),
        roll ? side_by_side(die_face(roll->high()) + die_face(roll->low())) : "");
}

std::string player_row(const Look& look, std::string_view name, const rules::Checkers& checkers) {
    return fmt::format(
        "<tr><td align=\"center\">{}</td><td colspan=\"12\" style=\"padding-left:4px;"
        "font:13px/26px Arial;color:{};overflow:hidden\">{}: {}</td></tr>\n",
        disc(look, kRim, look.glyph), kIvory, escaped(name), words::race_label(checkers));
}

}  // namespace

std::string board_html(const PicturedBoard& pictured, const std::string& opponent) {
    const Board board = pictured.position.board_of(pictured.reader);
    const Board before = pictured.before.value_or(board);
    return fmt::format(
               "<table id=\"board\" width=\"100%\" cellpadding=\"0\" cellspacing=\"0\" "
               "bgcolor=\"{0}\" style=\"table-layout:fixed;border:5px solid "
               "{0};border-radius:8px\">\n",
               kFrame) +
           player_row(kTheirChecker, opponent, board.theirs) + number_row(Half::top) +
           checker_row(Half::top, board, before) + middle_row(pictured) +
           checker_row(Half::bottom, board, before) + number_row(Half::bottom) +
           player_row(kMyChecker, words::kReaderLabel, board.mine) + "</table>\n";
}

}  // namespace ldb::render
