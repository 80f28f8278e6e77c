#include "tui/table/messages.h"

#include <algorithm>

#include "base/printable.h"
#include "base/text.h"

namespace ldb::tui {
namespace {

constexpr int kLabelColumns = 5;
constexpr int kSpeakerColumns = 14;

// The latest matter most, so it is the earliest that give way.
void write_latest(Canvas& canvas, const Area& area, std::vector<std::string> texts,
                  std::string_view separator, Style style) {
    while (texts.size() > 1 &&
           std::ssize(wrapped(join(texts, separator), area.columns)) > area.rows) {
        texts.erase(texts.begin());
    }
    canvas.write_wrapped(area, join(texts, separator), style);
}

std::vector<std::string> lines_of(const std::string& text) {
    const std::vector<std::string_view> lines = split_lines(text);
    return {lines.begin(), lines.end()};
}

void draw_sent_and_received(Canvas& canvas, const Area& area, const session::TableView& view) {
    const Area sent = comment_area(canvas, area);
    write_latest(canvas, {area.row, 0, sent.row - area.row, area.columns}, view.events, " ", {});
    if (!view.sent.empty()) canvas.write(sent.row, 0, "Sent", kFaint);
    write_latest(canvas, sent, lines_of(view.sent), " / ", kFaint);
    const Area received{sent.row + kCommentRows, sent.column, kCommentRows,
                        area.columns - kLabelColumns};
    if (!view.received.empty()) canvas.write(received.row, 0, "Rcvd", kFaint);
    write_latest(canvas, received, lines_of(view.received), " / ", kAccent);
}

struct Remark {
    std::string text;
    Style style;
};

// The latest first, and no more than that.
std::vector<Remark> latest_remarks(const session::TableView& view, int most) {
    std::vector<Remark> remarks;
    const auto add = [&](rules::Side side, const std::string& text) {
        const bool is_new = side != view.me && contains(view.received, text);
        remarks.push_back(
            {(side == view.me ? "You" : clipped(view.names[side], kSpeakerColumns)) + ": " + text,
             is_new ? kBold : kFaint});
    };
    for (auto said = view.conversation.rbegin();
         said != view.conversation.rend() && std::ssize(remarks) < most; ++said) {
        add(said->author.value(), said->text);
    }
    return remarks;
}

// The events take the rows that they need, but leave some for whatever has been said.
void draw_conversation(Canvas& canvas, const Area& area, const session::TableView& view,
                       const std::string& unsent) {
    std::vector<Remark> remarks = latest_remarks(view, area.rows);
    if (!unsent.empty()) remarks.insert(remarks.begin(), {"With your move: " + unsent, {}});
    const auto rows_of = [&](const std::string& text) {
        return static_cast<int>(wrapped(text, area.columns).size());
    };
    const int event_rows =
        std::clamp(rows_of(join(view.events, " ")), 1, remarks.empty() ? area.rows : area.rows / 2);
    write_latest(canvas, {area.row, area.column, event_rows, area.columns}, view.events, " ", {});
    const int top = area.row + event_rows + (area.rows > 6 ? 1 : 0);
    int room = area.bottom() + 1 - top;
    std::size_t count = 0;
    while (count < remarks.size() && (count == 0 || rows_of(remarks[count].text) <= room)) {
        room -= rows_of(remarks[count++].text);
    }
    for (int row = top; count > 0;) {
        const Remark& remark = remarks[--count];
        row += canvas.write_wrapped({row, area.column, area.bottom() + 1 - row, area.columns},
                                    remark.text, remark.style);
    }
}

}  // namespace

bool repeats_message(const session::TableView& view, const std::string& notice) {
    return std::ranges::any_of(split_lines(view.received), [&](std::string_view line) {
        return !line.empty() && notice.ends_with(line);
    });
}

Area comment_area(const Canvas& canvas, const Area& messages) {
    if (canvas.is_standard()) {
        return {messages.bottom() + 1 - kCommentRows, messages.column + kLabelColumns, kCommentRows,
                messages.columns - kLabelColumns};
    }
    return {messages.bottom() + 1 - 2 * kCommentRows, kLabelColumns, kCommentRows, kCommentColumns};
}

void draw_messages(Canvas& canvas, const Area& area, const session::TableView& view,
                   const std::string& unsent) {
    canvas.is_standard() ? draw_conversation(canvas, area, view, unsent)
                         : draw_sent_and_received(canvas, area, view);
}

}  // namespace ldb::tui
