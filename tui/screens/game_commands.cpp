#include "tui/screens/game_commands.h"

#include <algorithm>
#include <map>

#include "base/format.h"
#include "base/text.h"

namespace ldb::tui {
namespace {

using rules::Verb;
using session::TableView;

class CommandList {
public:
    void add(bool applies, std::initializer_list<BoxCommand> more) {
        if (applies) commands.insert(commands.end(), more.begin(), more.end());
    }

    std::vector<BoxCommand> commands;
};

bool has_finished_game(const TableView& view) {
    return !view.match.games.empty() && view.match.games.front().outcome;
}

std::vector<BoxCommand> original_commands(const TableView& view) {
    CommandList list;
    list.add(view.allows(Verb::move), {"Reset", "Send", "Undo"});
    list.add(view.allows(Verb::roll), {"Roll"});
    list.add(view.allows(Verb::offer_double), {"Double"});
    list.add(view.allows(Verb::accept) || view.allows(Verb::take) || view.allows(Verb::agree),
             {"Accept", "Decline"});
    list.add(view.allows(Verb::resend), {"Mail again"});
    list.add(view.may_play_again, {"Play again"});
    list.add(view.invitation.empty(), {"Board"});
    list.add(true, {"Next Game"});
    list.add(view.allows(Verb::resign), {"Concede"});
    list.add(view.is_computer && view.is_open, {"Get hint"});
    list.add(view.is_computer && view.is_open && !view.allows(Verb::take), {"Take back"});
    list.add(!view.is_open || view.allows(Verb::resend), {"View replay", "List tables"});
    list.add(!view.is_computer && view.length > 1, {"Write"});
    list.add(list.commands.size() < 8, {"Quit"});
    return list.commands;
}

std::vector<BoxCommand> standard_commands(const TableView& view) {
    const bool moves = view.allows(Verb::move);
    CommandList list;
    list.add(moves, {{"Send", {Key::enter}}, "Undo"});
    list.add(moves && !view.position.dice.value().is_double(), {"Swap dice"});
    list.add(view.allows(Verb::roll), {"Roll"});
    list.add(view.allows(Verb::offer_double), {"Double"});
    list.add(view.allows(Verb::take), {"Take", "Pass"});
    list.add(view.allows(Verb::accept) || view.allows(Verb::agree), {"Accept", "Decline"});
    list.add(view.allows(Verb::resend), {"Mail again"});
    list.add(!view.is_open && has_finished_game(view),
             {"Errors", "Drill", {"Web page", Input::typed('x')}});
    list.add(view.may_play_again, {"Play again"});
    list.add(view.is_open && view.last_plays[other(view.me)], {{"Last move", {Key::tab}}});
    list.add(view.is_computer && view.is_open,
             {{"Hint", Input::typed('g')}, {"Take back", Input::typed('z')}});
    list.add(!view.is_computer && view.length > 1, {"Write"});
    list.add(view.allows(Verb::resign), {"Concede"});
    list.add(!view.is_open || view.allows(Verb::resend), {{"Replay", Input::typed('v')}});
    list.add(!view.is_computer && view.is_open, {"Next game"});
    list.add(true, {{"Tables", Input::typed('l')}, "Quit"});
    return list.commands;
}

// 0 for a verb that has no key.
char key_of(Verb verb, Layout layout) {
    static const std::map<Verb, char> keys{
        {Verb::accept, 'a'}, {Verb::take, 'a'},         {Verb::agree, 'a'},
        {Verb::refuse, 'd'}, {Verb::decline, 'd'},      {Verb::pass, 'd'},
        {Verb::roll, 'r'},   {Verb::offer_double, 'd'}, {Verb::resend, 'm'}};
    if (layout.is_standard() && verb == Verb::take) return 't';
    if (layout.is_standard() && verb == Verb::pass) return 'p';
    const auto found = keys.find(verb);
    return found == keys.end() ? '\0' : found->second;
}

}  // namespace

std::vector<BoxCommand> commands_at(const TableView& view, Layout layout) {
    return layout.is_standard() ? standard_commands(view) : original_commands(view);
}

std::optional<Verb> verb_for(const Input& input, const TableView& view, Layout layout) {
    const char letter = layout.is_standard() && input.letter() == ' ' ? 'r' : input.letter();
    const auto found =
        std::ranges::find(view.verbs, letter, [&](Verb verb) { return key_of(verb, layout); });
    return letter == 0 || found == view.verbs.end() ? std::nullopt : std::optional{*found};
}

std::optional<Request::Kind> request_for(const Input& input, const TableView& view, Layout layout) {
    using enum Request::Kind;
    std::map<char, Request::Kind> kinds{
        {'q', quit},       {'n', next_game},  {'l', list},
        {'v', replay},     {'h', help},       {'?', help},
        {'%', statistics}, {'#', statistics}, {'i', details},
        {'g', hint},       {'!', tutor},      {layout.is_standard() ? 'z' : 't', take_back}};
    if (layout.is_standard() && has_finished_game(view)) {
        kinds.insert({{'e', errors}, {'x', page}});
        // While play goes on, that key doubles.
        if (!view.is_open) kinds.emplace('d', drill);
    }
    if (input.key == Key::f1) return help;
    const auto found = kinds.find(input.letter());
    return found == kinds.end() ? std::nullopt : std::optional{found->second};
}

std::string guidance_at(const TableView& view, Layout layout) {
    const int cube = view.position.cube.value;
    if (view.allows(Verb::take)) {
        return fmt::format("{} to play on for {}, or {} and lose {}.{}",
                           layout.is_standard() ? "Take" : "Accept", count_of(2 * cube, "point"),
                           layout.is_standard() ? "Pass" : "Decline", cube,
                           view.allows(Verb::beaver) ? " Or type :beaver" : "");
    }
    if (layout.is_standard() && view.allows(Verb::roll)) {
        return view.allows(Verb::offer_double) ? "Space or r rolls; d doubles."
                                               : "Space or r rolls.";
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
    if (view.awaits_dice && !contains(view.status, ";"))
        return "Waiting for your dice, which come when their ldb reads its mail.";
    return capitalized(view.status) + '.';
}

}  // namespace ldb::tui
