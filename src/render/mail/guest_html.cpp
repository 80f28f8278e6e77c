#include "render/mail/guest_html.h"

#include <algorithm>

#include "base/encodings.h"
#include "base/format.h"
#include "base/html_text.h"
#include "base/text.h"

namespace ldb::render {
namespace {

// Each link repeats the address and the subject, so a long list has only the code for its subject.
constexpr std::size_t kMostPlaysWithSubject = 40;
// Up to this many are shown whole, and more by their first and second move.
constexpr std::size_t kMostPlaysInRow = 8;

constexpr std::string_view kSmall = "font-size:13px;opacity:.75";
constexpr std::string_view kFilled = "background:#1f6a94;color:#fff";
constexpr std::string_view kButton =
    "display:inline-block;margin:0 4px 8px 0;border-radius:6px;text-decoration:none";

// A line end becomes a break.
std::string escaped_lines(std::string_view text) {
    std::vector<std::string> lines;
    for (const std::string_view line : split(text, '\n')) lines.push_back(escaped_html(line));
    return join(lines, "<br>");
}

std::string paragraph_html(std::string_view style, std::string_view text,
                           std::string_view end = "") {
    if (text.empty()) return "";
    return fmt::format("<p style=\"margin:10px 0;{}\">{}{}</p>\n", style, escaped_lines(text), end);
}

class PageWriter {
public:
    explicit PageWriter(const GuestPage& page)
        : page_{page},
          // Gmail folds away whatever an earlier mail of the thread had too.
          unfolder_{
              fmt::format(R"(<span aria-hidden="true" style="font-size:0;opacity:0"> {}</span>)",
                          escaped_html(page.serial))} {}

    HtmlMail write() && {
        std::string html = fmt::format(
            "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
            "<meta name=\"viewport\" content=\"width=device-width,initial-scale=1\">\n"
            "<meta name=\"color-scheme\" content=\"light dark\">\n"
            "<style>.plays a{{display:inline-block;margin:2px 0;padding:12px "
            "9px;line-height:20px;\n"
            "border-radius:6px;text-decoration:none;white-space:nowrap;{}}}</style></head>\n"
            "<body style=\"margin:0\"><div style=\"max-width:480px;padding:8px;font:16px/1.35 "
            "Arial,sans-serif;overflow-wrap:anywhere\">\n",
            kFilled);
        html += paragraph_html("margin:4px 0 0;font-size:20px;font-weight:bold", page_.news);
        html += paragraph_html(fmt::format("margin-top:0;{}", kSmall), page_.banner);
        html += news() + sender_question() + link_to_page();
        if (page_.board) html += figure(*page_.board) + block("font-size:14px", page_.stakes);
        // After a board, it is said again next to the answers.
        if (page_.board) html += block("font-size:18px;font-weight:bold", page_.headline);
        html += rows() + buttons(page_.buttons, page_.code) + block("", page_.how) + plays();
        html += row_of(page_.small_buttons, page_.code,
                       "padding:12px;border:1px solid #888;font-size:14px;color:inherit");
        html += review();
        for (const std::string& line : page_.small_print) html += block(kSmall, line);
        return {html + paragraph_html(kSmall, page_.code) + "</div></body></html>\n",
                std::move(pictures_)};
    }

private:
    [[nodiscard]] std::string block(std::string_view style, std::string_view text) const {
        return paragraph_html(style, text, unfolder_);
    }

    [[nodiscard]] std::string news() const {
        const std::string said =
            page_.said.empty() ? ""
                               : fmt::format("{} says: {}", page_.host, join(page_.said, "\n"));
        return block("padding-left:10px;border-left:4px solid #e0a800", page_.opening) +
               block("", join(page_.story, " ")) + block("font-style:italic", said);
    }

    [[nodiscard]] std::string sender_question() const {
        const auto& question = page_.sender_question;
        if (!question) return "";
        return block("", question->text) + buttons(question->buttons, question->code) +
               paragraph_html(kSmall, question->code);
    }

    [[nodiscard]] std::string link_to_page() const {
        if (!page_.link) return "";
        return fmt::format(
            "<p style=\"margin:12px 0\"><a href=\"{}\" style=\"display:block;padding:14px;"
            "border-radius:8px;text-align:center;text-decoration:none;font-size:18px;"
            "font-weight:bold;{}\">{}{}</a></p>\n",
            escaped_html(page_.link->url), kFilled, escaped_html(page_.link->label), unfolder_);
    }

    std::string figure(const Figure& figure) {
        // Some mail programs show an earlier mail's picture if it had the same name.
        pictures_.push_back({fmt::format("board-{}-{}.png", page_.serial, pictures_.size() + 1),
                             "image/png",
                             [diagram = figure.diagram] { return to_png(board_scene(diagram)); }});
        return fmt::format(
                   "<img src=\"cid:{}\" width=\"480\" alt=\"{}\" "
                   "style=\"display:block;width:100%;max-width:480px;height:auto\">\n",
                   pictures_.back().content_id(), escaped_html(figure.diagram.description)) +
               block("margin-top:6px;font-size:14px", figure.caption);
    }

    std::string review() {
        if (!page_.review) return "";
        std::string html =
            block("margin-top:20px;font-size:18px;font-weight:bold", "How you played");
        html += block("", page_.review->summary);
        for (const Figure& lesson : page_.review->lessons) html += figure(lesson);
        return html + block("", page_.review->about_record);
    }

    [[nodiscard]] std::string rows() const {
        std::string html;
        for (const std::vector<std::string>& row : page_.rows) {
            html += html.empty() ? "<tr style=\"font-weight:bold\">" : "<tr>";
            for (const std::string& cell : row) html += "<td>" + escaped_html(cell) + "</td>";
            html += "</tr>\n";
        }
        return html.empty() ? ""
                            : "<table width=\"100%\" cellpadding=\"4\" "
                              "style=\"font-size:15px;overflow-wrap:break-word\">\n" +
                                  html + "</table>\n";
    }

    // The body is one line, since phones turn a line end into "<BR>" or a space.
    [[nodiscard]] std::string href(const Button& button, const std::string& code,
                                   bool has_subject = true) const {
        return fmt::format(
            "mailto:{}?subject={}&amp;body={}", to_percent_encoded(page_.reply_to),
            to_percent_encoded(has_subject ? fmt::format("Re: {} {}", page_.subject, code) : code),
            to_percent_encoded(button.reply + ' ' + code));
    }

    [[nodiscard]] std::string row_of(const std::vector<Button>& buttons, const std::string& code,
                                     std::string_view style) const {
        std::string html;
        for (const Button& button : buttons) {
            html += fmt::format("<a href=\"{}\" style=\"{};{}\">{}</a>\n", href(button, code),
                                kButton, style, escaped_html(button.label));
        }
        return html.empty() ? ""
                            : "<div style=\"margin-top:12px\">" + html + unfolder_ + "</div>\n";
    }

    [[nodiscard]] std::string buttons(const std::vector<Button>& large,
                                      const std::string& code) const {
        return row_of(large, code, fmt::format("padding:12px 16px;font-weight:bold;{}", kFilled));
    }

    [[nodiscard]] std::string plays() const {
        std::vector<Button> all;
        for (const ButtonGroup& group : page_.groups) {
            for (const NumberedButton& choice : group.buttons) all.push_back(choice.button);
        }
        if (all.empty()) return "";
        // Those that are shown whole come first. Each other row is for one first move.
        std::string whole;
        std::string by_first_move;
        std::string_view row;
        for (const Button& play : all) {
            const std::string_view label = play.label;
            const std::size_t space = label.find(' ');
            const auto link = [&](std::string_view text) {
                return fmt::format("<a href=\"{}\">{}</a>\n",
                                   href(play, page_.code, all.size() <= kMostPlaysWithSubject),
                                   escaped_html(text));
            };
            if (all.size() <= kMostPlaysInRow || space == std::string::npos ||
                label.ends_with("...")) {
                whole += link(label);
                continue;
            }
            if (std::exchange(row, label.substr(0, space)) != label.substr(0, space))
                by_first_move +=
                    fmt::format(R"(<tr><th nowrap width="1%" valign="top" align="left">{} +<td>)",
                                escaped_html(row));
            by_first_move += link(label.substr(space + 1));
        }
        const std::string key =
            by_first_move.empty()
                ? ""
                : block(
                      "",
                      "Find your first move on the left, then tap the rest of the play beside it.");
        return key + fmt::format(
                         "<table class=\"plays\" width=\"100%\" cellpadding=\"2\" rules=\"rows\" "
                         "style=\"font:15px/44px Arial;border-color:#888\">\n{}{}</table>\n",
                         whole.empty() ? "" : "<tr><td colspan=\"2\">" + whole, by_first_move);
    }

    const GuestPage& page_;
    std::string unfolder_;
    std::vector<Attachment> pictures_;
};

}  // namespace

HtmlMail render_html(const GuestPage& page) {
    return PageWriter{page}.write();
}

}  // namespace ldb::render
