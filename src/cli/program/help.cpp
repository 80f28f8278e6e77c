#include "cli/program/help.h"

#include <algorithm>
#include <array>

#include "app/club/member_commands.h"
#include "app/config/settings.h"
#include "base/format.h"
#include "base/printable.h"
#include "base/text.h"

namespace ldb::cli {
namespace {

struct Topic {
    std::string_view name;
    std::string_view title;
    std::string_view options;
};

// An option's own topic is the first that lists it.
constexpr std::array<Topic, 9> kTopics{{
    {"play", "Playing by mail", "read play game list show do say control away daemon"},
    {"start", "Starting a table",
     "start guest match crawford jacoby european nackgammon beavers clock permanent strict color "
     "direction myaddr carry"},
    {"computer", "Playing the computer", "start level position edit name demo"},
    {"study", "Studying",
     "analyze as progress drill keep replay export force check hint plies cubeless rollout "
     "truncate "
     "seed"},
    {"club", "Running a club", "event format entrants atonce publish ratings members member force"},
    {"pairing", "Pairing two players by hand", "remotestart notify results"},
    {"people", "Your opponents", "score broadcast newaddr confirm fingerprint trust"},
    {"scripts", "Scripts and screen readers", "list show game do say hold legal json"},
    {"setup", "Setting up, and mending",
     "setup signin doctor outbox dump reconstruct newkey help version"},
}};

constexpr std::string_view kEverydayUses =
    R"(Long Distance Backgammon: play by mail, or against the computer.

usage: ldb [OPTION...] [FILE...]

  ldb                          read your mail, and play the games that wait
  ldb -start computer          play the computer now
  ldb -start ADDRESS -match 7  invite a friend; add -guest if they have no ldb
  ldb -list                    a line for each table
  ldb -score                   your record against each opponent

  ldb -analyze GAME            PR, luck and the worst decisions; also of files
  ldb -replay GAME             step through a match, and stop before blunders
  ldb -drill                   your own errors, as problems on the board
  ldb -progress                your PR over time
  ldb -export GAME match.html  a page to keep or mail

  ldb -setup, ldb -doctor      set up your mail, and test it

GAME is an opponent's alias, a game's name, or the start of its id.
)";

constexpr std::string_view kManual = "The manual: man ldb, man ldbrc\n";

std::string help_line(const std::string& subject, std::string_view meaning) {
    return fmt::format("  {:<28} {}\n", subject, meaning);
}

bool lists(const Topic& topic, std::string_view option) {
    return std::ranges::count(split_words(topic.options), option) > 0;
}

const Topic* topic_of(std::string_view option) {
    const auto* found =
        std::ranges::find_if(kTopics, [&](const Topic& topic) { return lists(topic, option); });
    return found == kTopics.end() ? nullptr : found;
}

std::string topic_help(std::span<const Option> options, const Topic& topic, auto is_shown) {
    std::string text = fmt::format("{}:\n", topic.title);
    for (const std::string_view name : split_words(topic.options)) {
        const Option& option = *std::ranges::find(options, name, &Option::name);
        if (is_shown(name))
            text += help_line(fmt::format("-{} {}", name, option.operands), option.meaning);
    }
    return text + '\n';
}

std::string verbs_help(std::string_view title, const std::vector<app::VerbHelp>& verbs) {
    std::string text = fmt::format("{}:\n", title);
    for (const auto& [name, operands, meaning] : verbs)
        text += help_line(fmt::format("{} {}", name, operands), meaning);
    return text + '\n';
}

std::string club_commands_help() {
    return verbs_help("Commands, as in ldb -event spring -do \"withdraw bob\"",
                      app::event_verbs()) +
           verbs_help("Commands, as in ldb -member bob -do \"rename Bob Ray\"",
                      app::member_verbs()) +
           "The director's manual: man ldb-event\n";
}

std::string settings_help() {
    std::string text = "Settings, as name=value lines in ~/.ldbrc or the file that $LDBRC names:\n";
    for (const auto& [name, preset, meaning] : app::setting_help())
        text += help_line(fmt::format("{}={}", name, preset), meaning);
    return text + '\n';
}

std::string topic_names() {
    std::vector<std::string> names;
    names.reserve(kTopics.size() + 2);
    for (const Topic& topic : kTopics) names.emplace_back(topic.name);
    names.insert(names.end(), {"settings", "all"});
    return join_choices(names);
}

}  // namespace

Result<std::string> help_text(std::span<const Option> options, std::string_view topic) {
    const std::string name = lower(topic);
    if (name.empty()) {
        return fmt::format(
            "{}{}\n{}", kEverydayUses,
            join(wrapped("ldb -help TOPIC has more: " + topic_names() + '.', 79), "\n"), kManual);
    }
    std::string text;
    const auto* named = std::ranges::find(kTopics, name, &Topic::name);
    if (name == "all") {
        for (const Topic& each : kTopics) {
            text += topic_help(options, each,
                               [&](std::string_view option) { return topic_of(option) == &each; });
        }
    }
    if (name == "all" || name == "settings") {
        text += settings_help();
    } else if (const Topic* found = named == kTopics.end() ? topic_of(name) : named) {
        text = topic_help(options, *found, [](std::string_view) { return true; });
        if (found->name == "club") return text + club_commands_help();
    } else {
        return Error{fmt::format("-help has no topic \"{}\"; use {}", clipped(printable(topic), 40),
                                 topic_names())};
    }
    return text + std::string{kManual};
}

}  // namespace ldb::cli
