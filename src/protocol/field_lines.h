// A packet's fields as lines of "name value". codec.cpp lists the fields of each kind once, and
// runs that list with either of these.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "base/format.h"
#include "base/printable.h"
#include "base/text.h"
#include "protocol/body.h"

namespace ldb::protocol {

using Names = std::initializer_list<std::string_view>;

enum class Presence { optional, required };
enum class Lines { one, several };

// Writes each field that is not empty, zero or false.
class FieldWriter {
public:
    template <class Number>
    void number(std::string_view name, Number value, Number /*least*/, Number /*most*/) {
        if (value != 0) put(name, std::to_string(value));
    }
    void flag(std::string_view name, bool value) { put(name, value ? "yes" : ""); }
    template <class Enum>
    void choice(std::string_view name, Enum value, Names names) {
        put(name, std::data(names)[static_cast<std::size_t>(value)]);
    }
    template <class Tag>
    void hex(std::string_view name, const Bytes32<Tag>& value, Presence /*presence*/) {
        if (!value.empty()) put(name, value.hex());
    }
    void id(std::string_view name, const std::string& hex) { put(name, hex); }
    void address(std::string_view name, const Address& value, Presence /*presence*/) {
        put(name, value.text());
    }
    // Printable text has no tabs, so one can stand for a line end.
    void text(std::string_view name, const std::string& value, std::size_t /*most*/, Lines /*l*/) {
        put(name, replace_all(value, "\n", "\t"));
    }
    void steps(std::string_view name, const rules::Play& play) {
        std::vector<std::string> words;
        for (const rules::Step step : play) {
            words.push_back(fmt::format("{}:{}", step.from(), step.die()));
        }
        put(name, join(words, " "));
    }
    // Each item begins with a field of that name.
    template <class Item>
    void list(std::string_view /*name*/, const std::vector<Item>& items, std::size_t /*most*/,
              auto fields) {
        for (const Item& item : items) fields(item);
    }
    void put(std::string_view name, std::string_view value) {
        if (!value.empty()) written.append(name).append(" ").append(value).append("\n");
    }

    std::string written;
};

// Reads the fields in the same order, and remembers the first one that is wrong.
class FieldReader {
public:
    explicit FieldReader(std::string_view lines) : rest_{lines} {}

    template <class Number>
    void number(std::string_view name, Number& value, Number least, Number most) {
        const std::string_view digits = take(name);
        const auto parsed = parse_int64(digits.empty() ? "0" : digits, least, most);
        require(name, parsed.has_value());
        value = static_cast<Number>(parsed.value_or(least));
    }
    void flag(std::string_view name, bool& value) { value = !take(name).empty(); }
    template <class Enum>
    void choice(std::string_view name, Enum& value, Names names) {
        const std::string_view word = take(name);
        const auto* found = std::ranges::find(names, word);
        require(name, found != names.end() && word != "-");
        if (found != names.end()) value = static_cast<Enum>(found - names.begin());
    }
    template <class Tag>
    void hex(std::string_view name, Bytes32<Tag>& value, Presence presence) {
        value = Bytes32<Tag>::parse(take(name)).value_or(Bytes32<Tag>{});
        require(name, presence == Presence::optional || !value.empty());
    }
    // An optional one, which is kept in hexadecimal.
    void id(std::string_view name, std::string& hex) {
        const Id value = Id::parse(take(name)).value_or(Id{});
        hex = value.empty() ? "" : value.hex();
    }
    void address(std::string_view name, Address& value, Presence presence) {
        const std::string_view text = take(name);
        if (text.empty() && presence == Presence::optional) return;
        const auto parsed = Address::parse(text);
        require(name, static_cast<bool>(parsed));
        if (parsed) value = *parsed;
    }
    void text(std::string_view name, std::string& value, std::size_t most, Lines lines) {
        value = replace_all(take(name), "\t", "\n");
        require(name,
                value.size() <= most &&
                    value == (lines == Lines::one ? printable(value) : printable_lines(value)));
    }
    void steps(std::string_view name, rules::Play& play) {
        for (const std::string_view word : split_words(take(name))) {
            const auto parts = split(word, ':');
            const auto from = parse_int(parts.front(), 1, rules::kBar);
            const auto die = parse_int(parts.back(), 1, 6);
            if (!from || !die || play.size() == rules::Play::kMostSteps) {
                return require(name, false);
            }
            play = play.then({*from, *die});
        }
    }
    template <class Item>
    void list(std::string_view name, std::vector<Item>& items, std::size_t most, auto fields) {
        known_names.push_back(name);
        while (items.size() < most && wrong_field.empty() &&
               rest_.starts_with(std::string{name} + ' '))
            fields(items.emplace_back());
    }
    std::string_view take(std::string_view name) {
        known_names.push_back(name);
        const std::size_t end = rest_.find('\n');
        if (end == std::string_view::npos || !rest_.starts_with(name) ||
            rest_[name.size()] != ' ') {
            return {};
        }
        const std::string_view value = rest_.substr(name.size() + 1, end - name.size() - 1);
        rest_.remove_prefix(end + 1);
        return value;
    }

    [[nodiscard]] std::string_view rest() const { return rest_; }

    std::string_view wrong_field;
    std::vector<std::string_view> known_names;

private:
    void require(std::string_view name, bool holds) {
        if (!holds && wrong_field.empty()) wrong_field = name;
    }

    std::string_view rest_;
};

}  // namespace ldb::protocol
