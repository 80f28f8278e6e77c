#include "tui/screens/game_commands.h"

#include <algorithm>

#include "base/format.h"
#include "base/text.h"

namespace ldb::tui {
namespace {

using rules::Verb;
using session::TableView;
using Kind = Request::Kind;

std::vector<Binding> keys_of(const Edition& edition) {
    std::vector<Binding> keys{
        {'r', Verb::roll},       {'d', Verb::offer_double}, {'a', Verb::accept},
        {'d', Verb::decline},    {'a', Verb::agree},        {'d', Verb::refuse},
        {'m', Verb::resend},     {'q', Kind::quit},         {'n', Kind::next_game},
        {'l', Kind::list},       {'v', Kind::replay},       {'h', Kind::help},
        {'?', Kind::help},       {Key::f1, Kind::help},     {'%', Kind::statistics},
        {'#', Kind::statistics}, {'i', Kind::details},      {'g', Kind::hint},
        {'!', Kind::tutor}};
    for (const Binding& binding : edition.controls.keys()) keys.push_back(binding);
    return keys;
}

bool can_ask_for(Kind kind, const TableView& view) {
    // While play goes on, the drill's key doubles.
    if (kind == Kind::drill && view.is_open) return false;
    const bool studies = kind == Kind::errors || kind == Kind::page || kind == Kind::drill;
    return !studies || has_finished_game(view);
}

}  // namespace

bool has_finished_game(const TableView& view) {
    return !view.match.games.empty() && view.match.games.front().outcome;
}

bool stands_for(const Input& input, Meaning meaning, const Edition& edition) {
    return std::ranges::any_of(keys_of(edition), [&](const Binding& binding) {
        return binding.matches(input) && binding.meaning == meaning;
    });
}

std::optional<Verb> verb_for(const Input& input, const TableView& view, const Edition& edition) {
    for (const Verb verb : view.verbs) {
        if (stands_for(input, verb, edition)) return verb;
    }
    return std::nullopt;
}

std::optional<Kind> request_for(const Input& input, const TableView& view, const Edition& edition) {
    for (const Binding& binding : keys_of(edition)) {
        const Kind* kind = std::get_if<Kind>(&binding.meaning);
        if (kind != nullptr && binding.matches(input) && can_ask_for(*kind, view)) return *kind;
    }
    return std::nullopt;
}

std::string guidance_at(const TableView& view, const Edition::Words& words) {
    const int cube = view.position.cube.value;
    if (view.allows(Verb::take)) {
        return fmt::format("{} to play on for {}, or {} and lose {}.{}", words.take,
                           count_of(2 * cube, "point"), words.pass, cube,
                           view.allows(Verb::beaver) ? " Or type :beaver" : "");
    }
    if (view.allows(Verb::roll) && !words.how_to_roll.empty()) {
        return fmt::format("{}{}.", words.how_to_roll,
                           view.allows(Verb::offer_double) ? "; d doubles" : "");
    }
    if (view.allows(Verb::agree)) {
        const int points = rules::points_for(view.position, view.position.resignation.value());
        return fmt::format("Accept to win {}, or Decline to play on.", count_of(points, "point"));
    }
    if (view.allows(Verb::accept)) return "Accept, or Decline.";
    if (view.allows(Verb::guest))
        return "They said yes, but have no ldb. Type :guest to play them by plain mail.";
    if (view.allows(Verb::claim))
        return "Their time is up. Type :claim to win, or :extend 3 to give them 3 days.";
    if (view.allows(Verb::abandon))
        return "They have long been silent. Type :abandon to close the table with no loss.";
    const std::string next =
        view.tables_ahead > 0
            ? fmt::format(" Press n: {} for you.",
                          view.tables_ahead == 1 ? "another table waits"
                                                 : fmt::format("{} tables wait", view.tables_ahead))
        : view.open_tables > (view.is_open ? 1 : 0) ? " No other table waits for you."
                                                    : "";
    if (view.awaits_dice && !contains(view.status, ";") && view.tables_ahead == 0)
        return "Waiting for your dice, which come when their ldb reads its mail.";
    return capitalized(view.status) + '.' + next;
}

}  // namespace ldb::tui
