#include "session/letters/guest_html.h"

#include <algorithm>

#include "base/encodings.h"
#include "base/format.h"
#include "base/text.h"

namespace ldb::session {
namespace {

using rules::Board;
using rules::kBar;
using rules::kOff;

constexpr int kRows = 5;
constexpr int kColumns = 12;

// The board sets every colour of its own, and the text round it sets none, so both hold up on a
// light page and on a dark one.
constexpr std::string_view kFrame = "#4a2f1b";
constexpr std::string_view kFelt = "#1f5c45";
constexpr std::string_view kOtherFelt = "#3c7d62";
constexpr std::string_view kIvory = "#fbf3df";
constexpr std::string_view kMark = "#ffd23f";
constexpr std::string_view kMyChecker = "background:#fbf3df;color:#3a2a18";
constexpr std::string_view kTheirChecker = "background:#b3261e;color:#fff";

enum class Half { top, bottom };

std::string escaped(std::string_view text) {
    std::string html;
    for (const char c : text) {
        const bool is_special = c == '<' || c == '>' || c == '&' || c == '"' || c == '\'';
        html += is_special ? fmt::format("&#{};", int{c}) : c == '\n' ? "<br>" : std::string{c};
    }
    return html;
}

std::string disc(std::string_view colors, std::string_view border, const std::string& label) {
    return fmt::format(
        "<div style=\"width:16px;height:16px;margin:1px auto;border-radius:50%;"
        "font:bold 11px/16px Arial;border:2px {};{}\">{}</div>",
        border, colors, label.empty() ? "&nbsp;" : label);
}

// From the edge of the board inward. `change` is how many the host's last play added or took away.
std::vector<std::string> stack(std::string_view colors, int count, int change) {
    const int shown = std::min(count, kRows);
    std::vector<std::string> discs;
    for (int height = 1; height <= shown; ++height) {
        const std::string border =
            height > shown - change ? fmt::format("solid {}", kMark) : "solid #2b1d10";
        discs.push_back(
            disc(colors, border, height == kRows && count > kRows ? std::to_string(count) : ""));
    }
    for (int left = change; left < 0 && std::ssize(discs) < kRows; ++left) {
        discs.push_back(disc("", fmt::format("dotted {}", kMark), ""));
    }
    return discs;
}

std::string column(Half half, std::string_view background, const std::string& title,
                   std::vector<std::string> discs) {
    if (half == Half::bottom) std::ranges::reverse(discs);
    return fmt::format(
        "<td title=\"{}\" align=\"center\" valign=\"{}\" height=\"112\" bgcolor=\"{}\">{}</td>\n",
        title, half == Half::top ? "top" : "bottom", background, join(discs, ""));
}

int point_at(Half half, int index) {
    return half == Half::top ? kColumns + 1 + index : kColumns - index;
}

std::string checker_row(Half half, const Board& board, const Board& before) {
    std::string row = "<tr>";
    for (int index = 0; index < kColumns; ++index) {
        if (index == kColumns / 2) {
            // Each side's checkers wait on the half where they will enter.
            row += column(half, kFrame, "bar",
                          half == Half::top ? stack(kMyChecker, board.mine.on(kBar), 0)
                                            : stack(kTheirChecker, board.theirs.on(kBar), 0));
        }
        const int point = point_at(half, index);
        const int theirs = board.theirs_on(point);
        row += column(half, point % 2 == 0 ? kFelt : kOtherFelt, std::to_string(point),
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

std::string tile(std::string_view colors, int number) {
    return fmt::format(
        "<span style=\"display:inline-block;min-width:26px;margin:0 3px;border-radius:5px;"
        "font:bold 18px/26px Arial;{}\">{}</span>",
        colors, number);
}

std::string middle_row(const GuestPage& page) {
    const rules::Cube& cube = page.position.cube;
    std::string dice;
    if (const auto& roll = page.position.dice) {
        dice = tile(kMyChecker, roll->high()) + tile(kMyChecker, roll->low());
    }
    const std::string_view owner = !cube.owner                 ? "cube"
                                   : cube.owner == page.reader ? "your cube"
                                                               : "their cube";
    const std::string shown_cube =
        page.position.crawford == rules::Crawford::during
            ? "Crawford game"
            : fmt::format("{} {}", owner, tile("background:#222;color:#fff", cube.value));
    return fmt::format(
        "<tr style=\"font:13px Arial;color:{0}\">"
        "<td colspan=\"6\" align=\"center\" height=\"38\" bgcolor=\"{1}\">{2}</td><td></td>"
        "<td colspan=\"6\" align=\"center\" bgcolor=\"{1}\">{3}</td></tr>\n",
        kIvory, kFelt, shown_cube, dice);
}

std::string player_row(std::string_view colors, const std::string& name,
                       const rules::Checkers& checkers) {
    return fmt::format(
        "<tr><td>{}</td><td colspan=\"12\" style=\"font:13px/24px Arial;color:{};"
        "overflow:hidden\">{}: {}{}</td></tr>\n",
        disc(colors, "solid #2b1d10", ""), kIvory, escaped(name), count_of(checkers.pips(), "pip"),
        checkers.on(kOff) > 0 ? fmt::format(", {} off", checkers.on(kOff)) : "");
}

std::string board_table(const GuestPage& page) {
    const Board board = page.position.board_of(page.reader);
    const Board before = page.board_before.value_or(board);
    return fmt::format(
               "<table id=\"board\" width=\"100%\" cellpadding=\"0\" cellspacing=\"0\" "
               "bgcolor=\"{0}\" style=\"table-layout:fixed;border:5px solid "
               "{0};border-radius:8px\">\n",
               kFrame) +
           player_row(kTheirChecker, page.host, board.theirs) + number_row(Half::top) +
           checker_row(Half::top, board, before) + middle_row(page) +
           checker_row(Half::bottom, board, before) + number_row(Half::bottom) +
           player_row(kMyChecker, "You, moving 24 to 1", board.mine) + "</table>\n";
}

std::string text_block(std::string_view style, std::string_view text) {
    if (text.empty()) return "";
    return fmt::format("<p style=\"margin:10px 0;{}\">{}</p>\n", style, escaped(text));
}

std::string buttons(const GuestPage& page) {
    std::string html;
    for (const std::string& choice : page.choices) {
        html += fmt::format(
            "<a href=\"mailto:{}?subject={}&amp;body={}\" style=\"display:inline-block;"
            "margin:0 6px 8px 0;padding:11px 16px;border-radius:6px;background:{};"
            "color:#fff;font-weight:bold;text-decoration:none\">{}</a>\n",
            to_percent_encoded(page.reply_to),
            to_percent_encoded(fmt::format("Re: {} {}", page.subject, page.code)),
            to_percent_encoded(choice + "\r\n"), kFelt, escaped(choice));
    }
    return html.empty() ? "" : "<div>" + html + "</div>\n";
}

}  // namespace

std::string render_html(const GuestPage& page) {
    constexpr std::string_view kSmall = "font-size:13px;opacity:.75";
    std::string html =
        "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
        "<meta name=\"viewport\" content=\"width=device-width,initial-scale=1\">\n"
        "<meta name=\"color-scheme\" content=\"light dark\"></head>\n<body style=\"margin:0\">"
        "<div style=\"max-width:420px;padding:8px;font:16px/1.35 "
        "Arial,sans-serif;overflow-wrap:anywhere\">\n";
    html +=
        text_block(kSmall, page.news + '\n' + page.banner) +
        text_block(fmt::format("padding-left:10px;border-left:4px solid {}", kMark), page.opening) +
        text_block("", join(page.story, " "));
    if (!page.said.empty()) {
        html += text_block("font-style:italic",
                           fmt::format("{} says: {}", page.host, join(page.said, "\n")));
    }
    html += board_table(page) + text_block("font-size:14px", page.stakes) +
            text_block("font-size:20px;font-weight:bold", page.headline) + buttons(page) +
            text_block("", page.how);
    for (const std::string& line : page.small_print) html += text_block(kSmall, line);
    return html + text_block(kSmall, page.code) + "</div></body></html>\n";
}

}  // namespace ldb::session
