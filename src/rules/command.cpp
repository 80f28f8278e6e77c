#include "rules/command.h"

#include <algorithm>
#include <array>

#include "base/duration.h"
#include "base/format.h"
#include "base/printable.h"
#include "base/text.h"

namespace ldb::rules {
namespace {

template <class T>
struct Word {
    std::string_view text;
    T meaning;
};

constexpr std::array<Word<Verb>, 21> kVerbs{
    {{"accept", Verb::accept},       {"decline", Verb::decline}, {"roll", Verb::roll},
     {"double", Verb::offer_double}, {"take", Verb::take},       {"pass", Verb::pass},
     {"drop", Verb::pass},           {"resign", Verb::resign},   {"agree", Verb::agree},
     {"refuse", Verb::refuse},       {"move", Verb::move},       {"resend", Verb::resend},
     {"last", Verb::last},           {"leave", Verb::leave},     {"beaver", Verb::beaver},
     {"claim", Verb::claim},         {"abandon", Verb::abandon}, {"guest", Verb::guest},
     {"extend", Verb::extend},       {"greedy", Verb::greedy},   {"autoroll", Verb::autoroll}}};

constexpr std::array<Word<Win>, 3> kLevels{
    {{"single", Win::single}, {"gammon", Win::gammon}, {"backgammon", Win::backgammon}}};

template <class T, std::size_t kCount>
Result<T> look_up(std::string_view typed, const std::array<Word<T>, kCount>& words) {
    std::vector<std::string> all;
    std::vector<std::string> candidates;
    T meaning{};
    for (const Word<T>& word : words) {
        all.emplace_back(word.text);
        if (!starts_with_any_case(word.text, typed)) continue;
        candidates.emplace_back(word.text);
        meaning = word.meaning;
    }
    if (candidates.size() == 1) return meaning;
    const std::string shown = clipped(printable(typed), 40);
    if (candidates.empty()) {
        return Error{fmt::format("\"{}\" is not understood; say {}", shown, join_choices(all))};
    }
    return Error{fmt::format("\"{}\" could be {}", shown, join_choices(candidates))};
}

Result<Command> parse_move(std::string_view text) {
    auto hops = parse_hops(text);
    if (!hops) return hops.error();
    return Command{.verb = Verb::move, .hops = std::move(*hops)};
}

Result<Command> parse_extension(std::string_view text) {
    constexpr std::int64_t kLongest = 365 * kSecondsInDay;
    const auto seconds = parse_duration(text, kSecondsInHour, kLongest);
    if (!seconds) return Error{"extend needs a time: " + seconds.error().message};
    return Command{.verb = Verb::extend, .seconds = *seconds};
}

Result<Command> parse_switch(Verb verb, std::string_view text) {
    if (!is_one_of(lower(text), {"", "on", "off"}))
        return Error{fmt::format("say {0} on, or {0} off", name_of(verb))};
    return Command{.verb = verb, .turns_off = lower(text) == "off"};
}

}  // namespace

std::string_view name_of(Verb verb) {
    return std::ranges::find(kVerbs, verb, &Word<Verb>::meaning)->text;
}

std::optional<Verb> verb_named(std::string_view name) {
    const auto found = std::ranges::find(kVerbs, name, &Word<Verb>::text);
    return found == kVerbs.end() ? std::nullopt : std::optional{found->meaning};
}

std::vector<std::string> names_of(const std::vector<Verb>& verbs) {
    std::vector<std::string> names;
    names.reserve(verbs.size());
    for (const Verb verb : verbs) names.emplace_back(name_of(verb));
    return names;
}

Command Command::to_play(const Play& play) {
    Command command;
    for (const Step step : play) command.hops.push_back({step.from(), step.to()});
    return command;
}

Result<Command> parse_command(std::string_view text) {
    text = trim(text);
    if (text.empty()) return Error{"the command is empty; say a verb such as roll, or a play"};
    const auto letters = std::ranges::find_if_not(text, is_letter) - text.begin();
    const std::string word = lower(text.substr(0, static_cast<std::size_t>(letters)));
    if (word.empty() || word == "b" || word == "bar") return parse_move(text);

    const auto verb = look_up(word, kVerbs);
    if (!verb) return verb.error();
    const std::string_view rest = trim(text.substr(word.size()));
    if (*verb == Verb::move) return parse_move(rest);
    if (*verb == Verb::extend) return parse_extension(rest);
    if (*verb == Verb::greedy || *verb == Verb::autoroll) return parse_switch(*verb, rest);
    if (rest.empty()) return Command{.verb = *verb};
    if (*verb != Verb::resign) {
        return Error{fmt::format("{} takes nothing after it", name_of(*verb))};
    }
    const auto level = look_up(rest, kLevels);
    if (!level) return level.error();
    return Command{.verb = *verb, .level = *level};
}

}  // namespace ldb::rules
