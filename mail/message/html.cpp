#include "mail/message/html.h"

#include <libxml/HTMLparser.h>

#include <algorithm>
#include <memory>
#include <mutex>
#include <new>
#include <utility>
#include <vector>

#include "base/charset.h"
#include "base/text.h"
#include "mail/limits.h"

namespace ldb::mail {
namespace {

constexpr char32_t kNoBreakSpace = 0xA0;
constexpr char32_t kSoftHyphen = 0xAD;

// In lower case.
struct Tag {
    std::string_view name;
    // Each as name="value".
    std::string attributes;

    [[nodiscard]] bool mentions(Phrases marks) const { return contains_any(attributes, marks); }
};

class Page {
public:
    void add(std::string_view text) {
        while (!text.empty() && unseen_depth_ == 0) add(take_character(text));
    }

    void start(const Tag& tag) {
        if (is_unseen(tag.name)) ++unseen_depth_;
        if (tag.name == "br") end_line();
        set_apart(tag.name);
        if (is_container(tag.name)) open(tag);
        // Outlook marks where the old message starts, and not where it ends, just as in plain text.
        if (tag.mentions({"divrplyfwdmsg", "olk_src_body_section", "stopspelling"})) {
            end_block();
            line_ = kOutlookRule;
            end_line();
        }
    }

    void end(std::string_view name) {
        if (is_unseen(name) && unseen_depth_ > 0) --unseen_depth_;
        set_apart(name);
        if (is_container(name)) close(name);
    }

    std::string finish() {
        end_block();
        return std::move(text_);
    }

private:
    struct Container {
        bool is_quote = false;
        bool keeps_spaces = false;
        // Gmail's wrapper also holds whatever is typed below the blockquote inside it.
        bool is_quote_until_blockquote_ends = false;
    };

    static bool is_container(std::string_view name) {
        return is_one_of(name, {"div", "blockquote", "pre"});
    }

    static bool is_unseen(std::string_view name) {
        return is_one_of(name, {"style", "script", "title"});
    }

    [[nodiscard]] const Container& current() const { return open_.back(); }

    void add(char32_t character) {
        const bool is_white = character < 0x80 && is_space(static_cast<char>(character));
        if (character == '\n' && current().keeps_spaces) return end_line();
        if (character == '\r' || character == kSoftHyphen) return;
        if (is_white && !current().keeps_spaces) {
            owes_space_ = !line_.empty();
            return;
        }
        if (std::exchange(owes_space_, false)) line_ += ' ';
        append_character(line_, character == kNoBreakSpace ? U' ' : character);
    }

    void set_apart(std::string_view name) {
        if (name == "td" || name == "th") {
            owes_space_ = !line_.empty();
        } else if (is_container(name) ||
                   is_one_of(name, {"p", "tr", "li", "table", "ul", "ol", "dt", "dd", "hr", "h1",
                                    "h2", "h3", "h4", "h5", "h6", "center", "section"})) {
            end_block();
        }
    }

    void open(const Tag& tag) {
        const bool quotes =
            tag.name == "blockquote" ||
            tag.mentions({"gmail_quote", "yahoo_quoted", "protonmail_quote", "zmail_extra",
                          "moz-forward-container", "mail-editor-reference-message-container"});
        if (tag.mentions({"\"gmail_signature\"", "\"composer_signature\""}) &&
            !text_.ends_with("--\n")) {
            line_ = "--";
            end_line();
        }
        open_.push_back({.is_quote = quotes || current().is_quote,
                         .keeps_spaces = tag.name == "pre" || current().keeps_spaces ||
                                         tag.mentions({"white-space:pre", "white-space: pre"}),
                         .is_quote_until_blockquote_ends = tag.name == "div" &&
                                                           tag.mentions({"gmail_quote"}) &&
                                                           !current().is_quote});
    }

    void close(std::string_view name) {
        if (open_.size() == 1) return;
        open_.pop_back();
        if (name == "blockquote" && current().is_quote_until_blockquote_ends) {
            open_.back().is_quote = false;
        }
    }

    void end_line() {
        if (current().is_quote) text_ += "> ";
        text_.append(line_) += '\n';
        line_.clear();
        owes_space_ = false;
    }

    void end_block() {
        if (!line_.empty()) end_line();
    }

    std::vector<Container> open_{1};
    std::string text_;
    std::string line_;
    bool owes_space_ = false;
    int unseen_depth_ = 0;
};

const char* as_chars(const xmlChar* text) {
    return text == nullptr ? "" : reinterpret_cast<const char*>(text);
}

void on_start(void* page, const xmlChar* name, const xmlChar** attributes) {
    Tag tag{.name = as_chars(name)};
    for (; attributes != nullptr && attributes[0] != nullptr; attributes += 2) {
        tag.attributes.append(as_chars(attributes[0])) +=
            "=\"" + lower(as_chars(attributes[1])) + "\" ";
    }
    static_cast<Page*>(page)->start(tag);
}

void on_end(void* page, const xmlChar* name) {
    static_cast<Page*>(page)->end(as_chars(name));
}

void on_text(void* page, const xmlChar* text, int size) {
    static_cast<Page*>(page)->add({as_chars(text), static_cast<std::size_t>(size)});
}

// libxml2 compares each name with those of the open tags, or of the tag's other attributes, so its
// time grows with the square of the markup. It reads only a name's first 100 bytes, and so the
// rest of a word, such as an inline picture, is free.
std::string_view affordable_part(std::string_view html) {
    constexpr int kLongestName = 100;
    constexpr int kBytesPerWord = 8;
    int words = 0;
    int length = 0;
    for (std::size_t at = 0; at < html.size(); ++at) {
        const auto c = static_cast<unsigned char>(html[at]);
        const bool is_between = c <= ' ' || c == '<' || c == '&' || c == '"' || c == '\'';
        length = is_between ? 0 : length + 1;
        if (length < kLongestName && length % kBytesPerWord == 1 && ++words > kMostHtmlWords) {
            return html.substr(0, html[at - 1] == '<' ? at - 1 : at);
        }
    }
    return html;
}

// Before 2.14, libxml2 knows only HTML 4. It would show Word's <![if ...]> as text.
std::string in_html4(std::string html) {
    for (const auto& [newer, older] : {std::pair{"<![", "<?if "},
                                       {"</br>", "<br>"},
                                       {"&sol;", "/"},
                                       {"&ast;", "*"},
                                       {"&frac13;", "⅓"},
                                       {"&frac23;", "⅔"},
                                       {"&frac56;", "⅚"}}) {
        html = replace_all(html, newer, older);
    }
    return html;
}

}  // namespace

std::string html_to_text(std::string_view html) {
    static std::once_flag started;
    std::call_once(started, xmlInitParser);
    const std::unique_ptr<htmlParserCtxt, decltype(&htmlFreeParserCtxt)> parser{htmlNewParserCtxt(),
                                                                                htmlFreeParserCtxt};
    if (!parser) throw std::bad_alloc{};
    Page page;
    parser->userData = &page;
    *parser->sax = {.startElement = on_start,
                    .endElement = on_end,
                    .characters = on_text,
                    .ignorableWhitespace = on_text};
    const std::string source = in_html4(std::string{affordable_part(html)});
    // With these handlers it builds no document, and so returns none.
    htmlCtxtReadMemory(parser.get(), source.data(), static_cast<int>(source.size()), nullptr,
                       "UTF-8",
                       HTML_PARSE_NONET | HTML_PARSE_IGNORE_ENC | HTML_PARSE_NOERROR |
                           HTML_PARSE_NOWARNING | int{XML_PARSE_HUGE});
    return page.finish();
}

}  // namespace ldb::mail
