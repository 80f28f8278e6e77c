#include "app/guest/spoken_play.h"

#include <algorithm>
#include <array>
#include <vector>

#include "app/guest/typing.h"
#include "base/format.h"
#include "rules/notation.h"

namespace ldb::app {
namespace {

using rules::kBar;
using rules::kOff;

std::optional<int> number_in(std::string_view word) {
    constexpr std::array<std::string_view, 20> kNames{
        "one",     "two",     "three",     "four",     "five",     "six",      "seven",
        "eight",   "nine",    "ten",       "eleven",   "twelve",   "thirteen", "fourteen",
        "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty"};
    const auto* const name = std::ranges::find(kNames, word);
    if (name != kNames.end()) return static_cast<int>(name - kNames.begin()) + 1;
    return parse_int(word, 1, kBar - 1);
}

bool is_filler(std::string_view word) {
    return is_one_of(
        word,
        {"i",    "i'll", "i'm",   "will",   "am",   "please",  "thanks", "ok",    "okay",
         "so",   "move", "moves", "moving", "play", "playing", "bring",  "run",   "go",
         "goes", "put",  "take",  "bear",   "come", "a",       "the",    "my",    "is",
         "of",   "it",   "also",  "more",   "up",   "down",    "point",  "space", "position"});
}

// The one word that the grammar has for several that people use.
std::string usual_word(const std::string& word) {
    if (is_one_of(word, {"checker", "checkers", "chequer", "chequers", "piece", "pieces", "man",
                         "men", "stone", "stones", "counter", "counters"})) {
        return "checker";
    }
    if (is_one_of(word, {"onto", "into"})) return "to";
    if (is_one_of(word, {"on", "at"})) return "on";
    if (is_one_of(word, {"in", "enter"})) return "enter";
    return word == "other" ? "another" : word;
}

std::vector<std::string> telling_words(std::string_view text) {
    std::string spelled{text};
    for (const char* unit : {"one", "two", "three", "four"}) {
        const std::string digits = std::to_string(20 + number_in(unit).value_or(0));
        for (const char gap : {'-', ' '}) {
            spelled = replace_all(spelled, fmt::format("twenty{}{}", gap, unit), digits);
        }
    }
    for (const char* link : {"->", "/", "-"}) spelled = replace_all(spelled, link, " to ");
    std::vector<std::string> words;
    for (const std::string& word : bare_words(replace_all(spelled, ",", " and "))) {
        if (!is_filler(word)) words.push_back(usual_word(word));
    }
    return words;
}

class SpokenPlayReader {
public:
    explicit SpokenPlayReader(std::string_view text) : words_{telling_words(text)} {}

    std::optional<std::string> read() && {
        for (skip_joints(); at_ < words_.size(); skip_joints()) {
            if (!read_move()) return std::nullopt;
        }
        return hops_.empty() ? std::nullopt : std::optional{join(hops_, " ")};
    }

private:
    [[nodiscard]] std::string_view ahead(std::size_t count = 0) const {
        return at_ + count < words_.size() ? std::string_view{words_[at_ + count]} : "";
    }

    bool take(std::string_view word) {
        if (ahead() != word) return false;
        ++at_;
        return true;
    }

    void skip_joints() {
        while (is_one_of(ahead(), {"and", "then"})) ++at_;
    }

    std::optional<int> take_point() {
        if (take("bar")) return kBar;
        const auto point = number_in(ahead());
        if (point) ++at_;
        return point;
    }

    // A number counts checkers only where it cannot be a point: "two from 13", but "two to one".
    std::optional<int> take_count() {
        std::optional<int> count;
        if (take("both")) {
            count = 2;
        } else if (take("another")) {
            count = 1;
        }
        const auto number = number_in(ahead());
        const bool counts = is_one_of(ahead(1), {"from", "checker"}) ||
                            (ahead(1) == "off" && ahead(2) == "from") ||
                            (count && ahead() == "one");
        if (number && *number <= rules::Play::kMostSteps && counts) {
            count = number;
            ++at_;
        }
        take("checker");
        return count;
    }

    std::optional<int> take_landing() {
        const std::size_t start = at_;
        skip_joints();
        // In "6 to 1 and off from 5" it is a second checker that comes off.
        if (at_ == start || words_[at_ - 1] == "then") {
            const bool is_linked = take("to") || (take("on") && take("to"));
            if (take("off")) return kOff;
            if (const auto point = is_linked ? take_point() : std::nullopt) return point;
        }
        at_ = start;
        return std::nullopt;
    }

    // "Two off" does not say from where.
    [[nodiscard]] bool may_be_count() const { return is_one_of(ahead(), {"two", "three", "four"}); }

    // "(bear) off one from 6", "off 6 and 5"
    bool read_bearing_off(int count) {
        count = take_count().value_or(count);
        if (!take("from") && may_be_count()) return false;
        const auto point = take_point();
        return point && add({*point, kOff}, count);
    }

    // "enter on 22", "come in from the bar on 22"
    std::vector<int> take_entry() {
        take("from");
        take("bar");
        take("enter");
        if (!take("on")) take("to");
        const auto point = take_point();
        return point ? std::vector{kBar, *point} : std::vector<int>{};
    }

    bool read_move() {
        const bool is_another = ahead() == "another";
        const int count = take_count().value_or(1);
        const bool lists_on = is_bearing_off_ && !is_one_of(ahead(1), {"to", "off"}) &&
                              !is_one_of(ahead(2), {"to", "off"});
        is_bearing_off_ = take("off") || lists_on;
        if (is_bearing_off_) return read_bearing_off(count);
        std::vector<int> route;
        if (is_another && ahead() == "to" && last_start_ != kOff) {
            route = {last_start_};
        } else if (take("enter") || ahead() == "bar" || (ahead() == "from" && ahead(1) == "bar")) {
            route = take_entry();
        } else {
            if (!take("from") && !take("on") && may_be_count() && ahead(1) == "off") return false;
            if (const auto start = take_point()) route = {*start};
        }
        if (route.empty()) return false;
        while (const auto landing = take_landing()) route.push_back(*landing);
        return route.size() > 1 && add(route, count);
    }

    bool add(const std::vector<int>& route, int count) {
        if (take("twice")) count *= 2;
        std::vector<std::string> names;
        names.reserve(route.size());
        for (const int point : route) names.push_back(rules::point_name(point));
        hops_.insert(hops_.end(), static_cast<std::size_t>(count), join(names, "/"));
        last_start_ = route.front();
        return std::ssize(hops_) <= rules::Play::kMostSteps;
    }

    std::vector<std::string> words_;
    std::size_t at_ = 0;
    std::vector<std::string> hops_;
    int last_start_ = kOff;
    bool is_bearing_off_ = false;
};

}  // namespace

std::optional<std::string> spoken_play(std::string_view text) {
    // The words alone would not show a question, a count in brackets or a foreign letter.
    if (text.find_first_of("?(") != std::string_view::npos) return std::nullopt;
    return SpokenPlayReader{text}.read();
}

}  // namespace ldb::app
