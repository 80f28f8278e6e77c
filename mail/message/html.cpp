#include "mail/message/html.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>
#include <utility>
#include <vector>

#include "base/charset.h"
#include "base/text.h"
#include "mail/limits.h"
#include "mail/message/search.h"

namespace ldb::mail {
namespace {

constexpr char32_t kNoBreakSpace = 0xA0;
constexpr char32_t kSoftHyphen = 0xAD;

// Returns 0 for a name that is not known.
char32_t named_character(std::string_view name) {
    // The names of U+00A0 to U+00FF, in order.
    static const std::vector<std::string_view> latin1 = split_words(
        "nbsp iexcl cent pound curren yen brvbar sect uml copy ordf laquo not shy reg macr deg "
        "plusmn sup2 sup3 acute micro para middot cedil sup1 ordm raquo frac14 frac12 frac34 "
        "iquest Agrave Aacute Acirc Atilde Auml Aring AElig Ccedil Egrave Eacute Ecirc Euml Igrave "
        "Iacute Icirc Iuml ETH Ntilde Ograve Oacute Ocirc Otilde Ouml times Oslash Ugrave Uacute "
        "Ucirc Uuml Yacute THORN szlig agrave aacute acirc atilde auml aring aelig ccedil egrave "
        "eacute ecirc euml igrave iacute icirc iuml eth ntilde ograve oacute ocirc otilde ouml "
        "divide oslash ugrave uacute ucirc uuml yacute thorn yuml");
    static constexpr auto kOthers = std::to_array<std::pair<std::string_view, char32_t>>(
        {{"amp", U'&'},    {"lt", U'<'},     {"gt", U'>'},     {"quot", U'"'},  {"apos", U'\''},
         {"ndash", U'–'},  {"mdash", U'—'},  {"minus", U'−'},  {"lsquo", U'‘'}, {"rsquo", U'’'},
         {"ldquo", U'“'},  {"rdquo", U'”'},  {"hellip", U'…'}, {"bull", U'•'},  {"euro", U'€'},
         {"frasl", U'⁄'},  {"sol", U'/'},    {"ast", U'*'},    {"rarr", U'→'},  {"frac13", U'⅓'},
         {"frac23", U'⅔'}, {"frac56", U'⅚'}, {"ensp", U' '},   {"emsp", U' '},  {"thinsp", U' '},
         {"zwnj", 0x200C}, {"zwj", 0x200D},  {"lrm", 0x200E},  {"rlm", 0x200F}});
    for (const auto& [known, character] : kOthers) {
        if (known == name) return character;
    }
    const auto found = std::ranges::find(latin1, name);
    return found == latin1.end() ? 0
                                 : kNoBreakSpace + static_cast<char32_t>(found - latin1.begin());
}

char32_t numbered_character(std::string_view digits) {
    const bool is_hex = starts_with_any_case(digits, "x");
    if (is_hex) digits.remove_prefix(1);
    std::uint32_t number = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), number, is_hex ? 16 : 10);
    const bool is_character = number <= 0x10FFFF && (number < 0xD800 || number > 0xDFFF);
    return is_character ? number : kReplacementCharacter;
}

// Removes and returns one character, which may be written as an entity.
char32_t take_html_character(std::string_view& html) {
    constexpr std::size_t kLongestEntity = 12;
    const std::size_t end = html.starts_with('&') ? html.substr(0, kLongestEntity).find(';') : 0;
    if (end != 0 && end != kNowhere) {
        const std::string_view name = html.substr(1, end - 1);
        const char32_t character =
            name.starts_with('#') ? numbered_character(name.substr(1)) : named_character(name);
        if (character != 0) {
            html.remove_prefix(end + 1);
            return character;
        }
    }
    return take_character(html);
}

// In lower case. The name of an end tag starts with '/'.
struct Tag {
    std::string name;
    std::string attributes;

    [[nodiscard]] bool mentions(Phrases marks) const { return contains_any(attributes, marks); }
};

bool starts_tag(std::string_view html) {
    return html.size() > 1 && html[0] == '<' &&
           (is_letter(html[1]) || html[1] == '/' || html[1] == '!' || html[1] == '?');
}

Tag take_tag(std::string_view& html) {
    std::size_t name_end = 2;
    while (name_end < html.size() && (is_alphanumeric(html[name_end]) || html[name_end] == ':')) {
        ++name_end;
    }
    std::size_t end = name_end;
    for (; end < html.size() && html[end] != '>'; ++end) {
        if (html[end - 1] == '=' && (html[end] == '"' || html[end] == '\'')) {
            const std::size_t closing = html.find(html[end], end + 1);
            if (closing != kNowhere) end = closing;
        }
    }
    Tag tag{lower(html.substr(1, name_end - 1)), lower(html.substr(name_end, end - name_end))};
    html.remove_prefix(std::min(end + 1, html.size()));
    return tag;
}

void skip_to(std::string_view& html, std::string_view ending) {
    while (!html.empty() && !starts_with_any_case(html, ending)) html.remove_prefix(1);
}

class Page {
public:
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

    void obey(const Tag& tag) {
        const bool is_end = tag.name.starts_with('/');
        const std::string_view name = std::string_view{tag.name}.substr(is_end ? 1 : 0);
        if (name == "br") {
            end_line();
        } else if (name == "td" || name == "th") {
            owes_space_ = !line_.empty();
        } else if (is_one_of(name, {"p", "tr", "li", "table", "ul", "ol", "dt", "dd", "hr", "h1",
                                    "h2", "h3", "h4", "h5", "h6", "center", "section"})) {
            end_block();
        } else if (is_one_of(name, {"div", "blockquote", "pre"})) {
            end_block();
            is_end ? close(name) : open(tag);
        }
        // Outlook marks where the old message starts, and not where it ends, just as in plain text.
        if (tag.mentions({"divrplyfwdmsg", "olk_src_body_section", "stopspelling"})) {
            end_block();
            line_ = kOutlookRule;
            end_line();
        }
    }

    std::string finish() {
        end_block();
        return std::move(text_);
    }

private:
    struct Container {
        std::string name;
        bool is_quote = false;
        bool keeps_spaces = false;
        // Gmail's wrapper also holds whatever is typed below the blockquote inside it.
        bool is_quote_until_blockquote_ends = false;
    };

    [[nodiscard]] const Container& current() const { return open_.back(); }

    void open(const Tag& tag) {
        if (open_.size() > kDeepestHtml) return;
        const bool quotes =
            tag.name == "blockquote" ||
            tag.mentions({"gmail_quote", "yahoo_quoted", "protonmail_quote", "zmail_extra",
                          "moz-forward-container", "mail-editor-reference-message-container"});
        if (tag.mentions({"\"gmail_signature\"", "\"composer_signature\""}) &&
            !text_.ends_with("--\n")) {
            line_ = "--";
            end_line();
        }
        open_.push_back({.name = tag.name,
                         .is_quote = quotes || current().is_quote,
                         .keeps_spaces = tag.name == "pre" || current().keeps_spaces ||
                                         tag.mentions({"white-space:pre", "white-space: pre"}),
                         .is_quote_until_blockquote_ends = tag.name == "div" &&
                                                           tag.mentions({"gmail_quote"}) &&
                                                           !current().is_quote});
    }

    void close(std::string_view name) {
        // A stray </div> must not end a quotation, but </blockquote> ends all that is inside it.
        if (name == "blockquote") {
            while (open_.size() > 1 && current().name != name) open_.pop_back();
        }
        if (current().name != name) return;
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
};

}  // namespace

std::string html_to_text(std::string_view html) {
    Page page;
    while (!html.empty()) {
        if (html.starts_with("<!--")) {
            const std::size_t end = html.find("-->", 2);
            html.remove_prefix(end == kNowhere ? html.size() : end + 3);
        } else if (starts_tag(html)) {
            const Tag tag = take_tag(html);
            const bool is_unseen = is_one_of(tag.name, {"style", "script", "title"});
            if (is_unseen && !tag.attributes.ends_with('/')) skip_to(html, "</" + tag.name);
            page.obey(tag);
        } else {
            page.add(take_html_character(html));
        }
    }
    return page.finish();
}

}  // namespace ldb::mail
