#include "club/vcard.h"

#include <algorithm>
#include <utility>

#include "base/charset.h"
#include "base/quoted_printable.h"
#include "base/text.h"
#include "club/sheet.h"

namespace ldb::club {
namespace {

// The rank of an address that is not preferred. Version 4 ranks the others from 1 to 100.
constexpr int kUnranked = 101;

// "item1.EMAIL;TYPE=home,pref:ann@example.org"
struct Property {
    explicit Property(std::string_view line) {
        std::size_t colon = 0;
        for (bool is_quoted = false; colon < line.size() && (is_quoted || line[colon] != ':');
             ++colon)
            is_quoted = is_quoted != (line[colon] == '"');
        const std::string head = replace_all(lower(trim(line.substr(0, colon))), "\"", "");
        const std::size_t end = std::min(head.find(';'), head.size());
        name = head.substr(0, end);
        name.erase(0, name.rfind('.') + 1);
        parameters = replace_all(head.substr(end), ",", ";") + ';';
        value = line.substr(std::min(colon + 1, line.size()));
    }

    [[nodiscard]] bool is(std::string_view wanted, std::string_view with_value) const {
        return name == wanted && equals_any_case(trim(value), with_value);
    }

    // Version 2.1 may leave out "TYPE=" and "ENCODING=".
    [[nodiscard]] bool has(const std::string& word) const {
        return contains_any(parameters, {';' + word + ';', '=' + word + ';'});
    }

    [[nodiscard]] std::string parameter(const std::string& wanted) const {
        const std::size_t at = parameters.find(';' + wanted + '=');
        if (at == std::string::npos) return "";
        const std::size_t start = at + wanted.size() + 2;
        return parameters.substr(start, parameters.find(';', start) - start);
    }

    // Both in lower case. The name is without its group.
    std::string name;
    std::string parameters;
    std::string_view value;
};

std::string_view without_order_mark(std::string_view line) {
    constexpr std::string_view kMark = "\xEF\xBB\xBF";
    return line.substr(line.starts_with(kMark) ? kMark.size() : 0);
}

std::string with_plain_value(const std::string& line) {
    const Property property{line};
    std::string buffer;
    std::string value{property.has("quoted-printable")
                          ? from_quoted_printable(property.value, buffer)
                          : property.value};
    const std::string charset = property.parameter("charset");
    if (!charset.empty() && !is_utf8(value)) value = decode_text(value, charset);
    std::ranges::replace_if(value, is_space, ' ');
    return line.substr(0, line.size() - property.value.size()) + value;
}

// The parts between the semicolons of a value, without the backslashes that shield a character.
std::vector<std::string> parts_of_value(std::string_view value) {
    std::vector<std::string> parts(1);
    for (std::size_t at = 0; at < value.size(); ++at) {
        if (value[at] == ';') {
            parts.emplace_back();
        } else if (value[at] == '\\' && at + 1 < value.size()) {
            ++at;
            parts.back() += lower(value[at]) == 'n' ? ' ' : value[at];
        } else {
            parts.back() += value[at];
        }
    }
    return parts;
}

class CardBuilder {
public:
    explicit CardBuilder(int line) : card_{.line = line} {}

    void add(const Property& property) {
        if (property.is("kind", "group") || property.is("x-addressbookserver-kind", "group"))
            is_group_ = true;
        // Some programs give the address as the name where they know no other.
        if (property.name == "fn" && card_.name.empty() && !contains(property.value, "@"))
            card_.name = tidied(join(parts_of_value(property.value), ";"));
        if (property.name == "n" && !contains(property.value, "@")) {
            std::vector<std::string> parts = parts_of_value(property.value);
            parts.resize(2);
            name_from_parts_ = tidied(parts[1] + ' ' + parts[0]);
        }
        if (property.name == "email") add_address(property);
    }

    void finish(std::vector<Card>& cards) && {
        if (card_.name.empty()) card_.name = name_from_parts_;
        if (!is_group_) cards.push_back(std::move(card_));
    }

    [[nodiscard]] Card cut_short() const {
        return {.line = card_.line, .fault = Error{"this card is cut short: it has no END:VCARD"}};
    }

private:
    void add_address(const Property& property) {
        const int rank = parse_int(property.parameter("pref"), 1, kUnranked)
                             .value_or(property.has("pref") ? 1 : kUnranked);
        std::string address = tidied(join(parts_of_value(property.value), ";"));
        if (address.empty() || (!card_.address.empty() && rank >= rank_)) return;
        card_.address = std::move(address);
        rank_ = rank;
    }

    Card card_;
    std::string name_from_parts_;
    int rank_ = kUnranked;
    bool is_group_ = false;
};

}  // namespace

bool is_vcard(std::string_view bytes) {
    for (const std::string_view line : split_lines(without_order_mark(bytes))) {
        const std::string_view text = trim(line);
        if (!text.empty() && !text.starts_with('#'))
            return starts_with_any_case(text, "begin:vcard");
    }
    return false;
}

std::string plain_vcards(std::string_view bytes) {
    const std::vector<std::string_view> lines = split_lines(bytes);
    std::string plain;
    bool is_old = false;
    for (std::size_t first = 0, next = 1; first < lines.size(); first = next++) {
        std::string line{without_order_mark(lines[first])};
        const Property start{lines[first]};
        if (start.name == "version") is_old = trim(start.value) == "2.1";
        const bool is_encoded = start.has("quoted-printable");
        // Version 2.1 folds only at a space, which stays. An address has none.
        const std::size_t indent = is_old && start.name != "email" ? 0 : 1;
        for (; next < lines.size(); ++next) {
            if (is_encoded && line.ends_with('=')) {
                line.pop_back();
                line += lines[next];
            } else if (!line.empty() &&
                       (lines[next].starts_with(' ') || lines[next].starts_with('\t'))) {
                line += lines[next].substr(indent);
            } else {
                break;
            }
        }
        plain += with_plain_value(line) + std::string(next - first, '\n');
    }
    return plain;
}

std::vector<Card> read_vcards(std::string_view text) {
    std::vector<Card> cards;
    std::optional<CardBuilder> open;
    // In version 2.1 a card can hold the card of its owner's agent.
    bool follows_agent = false;
    int agents = 0;
    int number = 0;
    for (const std::string_view line : split_lines(text)) {
        ++number;
        if (trim(line).empty() || trim(line).starts_with('#')) continue;
        const Property property{line};
        const bool begins = property.is("begin", "vcard");
        const bool ends = property.is("end", "vcard");
        const bool begins_agent = std::exchange(follows_agent, property.is("agent", "")) && begins;
        if (begins_agent || agents > 0) {
            agents += static_cast<int>(begins) - static_cast<int>(ends);
        } else if (begins) {
            if (open) cards.push_back(open->cut_short());
            open.emplace(number);
        } else if (!open) {
            cards.push_back({.line = number, .fault = Error{"this line is outside any card"}});
        } else if (ends) {
            std::move(*open).finish(cards);
            open.reset();
        } else {
            open->add(property);
        }
    }
    if (open) cards.push_back(open->cut_short());
    return cards;
}

}  // namespace ldb::club
