#include "render/mail/guest_html.h"

#include <algorithm>

#include "base/encodings.h"
#include "base/format.h"
#include "base/text.h"
#include "render/mail/html_text.h"

namespace ldb::render {
namespace {

// Gmail hides what comes after about 100 KB. This leaves room for encoding and the plain text.
constexpr std::size_t kMostHtmlBytes = 73'000;
constexpr std::string_view kSmall = "font-size:13px;opacity:.75";

// Each link repeats its style, the address and the subject, so a long list may have to do with
// less.
enum class Links { whole, lean, lean_without_variants };

class PageWriter {
public:
    PageWriter(const GuestPage& page, Links links)
        : page_{page},
          is_lean_{links != Links::whole},
          has_variants_{links != Links::lean_without_variants},
          href_{href_with(page.code)} {}

    [[nodiscard]] std::string write() const {
        std::string html =
            "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
            "<meta name=\"viewport\" content=\"width=device-width,initial-scale=1\">\n"
            "<meta name=\"color-scheme\" content=\"light dark\"></head>\n<body style=\"margin:0\">"
            "<div style=\"max-width:420px;padding:8px;font:16px/1.35 "
            "Arial,sans-serif;overflow-wrap:anywhere\">\n";
        const std::string headline = text_block("font-size:20px;font-weight:bold", page_.headline);
        html += text_block(kSmall, page_.news + '\n' + page_.banner);
        html += sender_question();
        // Beside a board, it stands next to the answers.
        html += page_.board ? news() + board_html(*page_.board, page_.host) +
                                  text_block("font-size:14px", page_.stakes) + headline
                            : headline + news();
        html += rows() + buttons(page_.buttons) + text_block("", page_.how);
        if (has_variants_) html += text_block(kSmall, page_.about_variants);
        for (const ButtonGroup& group : page_.groups) html += list(group);
        html += small_buttons();
        for (const std::string& line : page_.small_print) html += text_block(kSmall, line);
        return html + text_block(kSmall, page_.code) + "</div></body></html>\n";
    }

private:
    [[nodiscard]] std::string href_with(const std::string& code) const {
        return fmt::format(
            "mailto:{}?subject={}&amp;body=", to_percent_encoded(page_.reply_to),
            to_percent_encoded(is_lean_ ? code : fmt::format("Re: {} {}", page_.subject, code)));
    }

    [[nodiscard]] std::string sender_question() const {
        if (!page_.sender_question) return "";
        PageWriter writer{*this};
        writer.href_ = href_with(page_.sender_question->code);
        return text_block("", page_.sender_question->text) +
               writer.buttons(page_.sender_question->buttons) +
               text_block(kSmall, page_.sender_question->code);
    }

    [[nodiscard]] std::string news() const {
        const std::string said =
            page_.said.empty() ? ""
                               : fmt::format("{} says: {}", page_.host, join(page_.said, "\n"));
        return text_block(fmt::format("padding-left:10px;border-left:4px solid {}", kMarkColor),
                          page_.opening) +
               text_block("", join(page_.story, " ")) + text_block("font-style:italic", said);
    }

    [[nodiscard]] std::string rows() const {
        std::string html;
        for (const std::vector<std::string>& row : page_.rows) {
            html += html.empty() ? "<tr style=\"font-weight:bold\">" : "<tr>";
            for (const std::string& cell : row) html += "<td>" + escaped(cell) + "</td>";
            html += "</tr>\n";
        }
        return html.empty() ? ""
                            : "<table width=\"100%\" cellpadding=\"4\" "
                              "style=\"font-size:15px;overflow-wrap:break-word\">\n" +
                                  html + "</table>\n";
    }

    [[nodiscard]] std::string link(const Button& button, std::string_view style,
                                   std::string_view before = "") const {
        return fmt::format("<a href=\"{}{}\" style=\"{}\">{}{}</a>", href_,
                           to_percent_encoded(button.reply + "\r\n"), style, before,
                           escaped(button.label));
    }

    [[nodiscard]] std::string row_of(const std::vector<Button>& buttons,
                                     std::string_view style) const {
        std::string html;
        for (const Button& button : buttons) {
            html += link(button, fmt::format("display:inline-block;margin:0 4px 8px 0;"
                                             "border-radius:6px;text-decoration:none;{}",
                                             style)) +
                    '\n';
        }
        return html.empty() ? "" : "<div style=\"margin-top:12px\">" + html + "</div>\n";
    }

    [[nodiscard]] std::string buttons(const std::vector<Button>& large) const {
        return row_of(
            large,
            fmt::format("padding:11px 16px;background:{};color:#fff;font-weight:bold", kFeltColor));
    }

    [[nodiscard]] std::string small_buttons() const {
        return row_of(page_.small_buttons,
                      "padding:10px 12px;border:1px solid #888;font-size:14px;color:inherit");
    }

    [[nodiscard]] std::string lean_cells(const NumberedButton& choice) const {
        constexpr std::string_view kStyle = "display:block;color:#fff";
        std::string html = fmt::format(
            "<td>{}</td>", link(choice.button, kStyle, fmt::format("<b>{}.</b> ", choice.number)));
        if (!has_variants_ || !choice.variant) return html;
        return html + fmt::format("<td width=\"68\">{}</td>", link(*choice.variant, kStyle));
    }

    [[nodiscard]] std::string list_attributes() const {
        if (!is_lean_)
            return "cellpadding=\"0\" cellspacing=\"4\" style=\"table-layout:fixed;font:15px/20px "
                   "Arial\"";
        return fmt::format(
            "cellpadding=\"6\" rules=\"all\" bgcolor=\"{}\" "
            "style=\"table-layout:fixed;border-color:#7fa595;font:15px/32px Arial\"",
            kFeltColor);
    }

    [[nodiscard]] std::string cells(const NumberedButton& choice) const {
        if (is_lean_) return lean_cells(choice);
        std::string html = fmt::format(
            "<td bgcolor=\"{}\" style=\"border-radius:6px\">{}</td>", kFeltColor,
            link(choice.button, "display:block;padding:12px 8px;color:#fff;text-decoration:none",
                 fmt::format("<b style=\"color:{}\">{}.</b> ", kMarkColor, choice.number)));
        if (!has_variants_ || !choice.variant) return html;
        return html + fmt::format(
                          "<td width=\"80\" align=\"center\" bgcolor=\"#5b6660\" "
                          "style=\"border-radius:6px\">{}</td>",
                          link(*choice.variant,
                               "display:block;padding:12px 0;color:#fff;text-decoration:none"));
    }

    [[nodiscard]] std::string list(const ButtonGroup& group) const {
        // What half of a narrow phone holds in a line.
        constexpr std::size_t kLongestInHalf = 15;
        const bool is_wide = std::ranges::any_of(group.buttons, [&](const NumberedButton& choice) {
            return (has_variants_ && choice.variant) || choice.button.label.size() > kLongestInHalf;
        });
        const std::size_t columns = is_wide ? 1 : 2;
        std::string rows;
        for (std::size_t first = 0; first < group.buttons.size(); first += columns) {
            rows += "<tr>";
            for (std::size_t at = first; at < first + columns; ++at) {
                rows += at < group.buttons.size() ? cells(group.buttons[at]) : "<td></td>";
            }
            rows += "</tr>\n";
        }
        return text_block("margin:12px 4px 0;font-size:14px;font-weight:bold", group.heading) +
               fmt::format("<table width=\"100%\" {}>\n{}</table>\n", list_attributes(), rows);
    }

    const GuestPage& page_;
    bool is_lean_;
    bool has_variants_;
    std::string href_;
};

}  // namespace

std::string render_html(const GuestPage& page) {
    std::string html;
    for (const Links links : {Links::whole, Links::lean, Links::lean_without_variants}) {
        html = PageWriter{page, links}.write();
        if (html.size() <= kMostHtmlBytes) break;
    }
    return html;
}

}  // namespace ldb::render
