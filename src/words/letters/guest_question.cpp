#include "words/letters/guest_question.h"

#include <algorithm>

#include "app/guest/choices.h"
#include "app/guest/rematch_wish.h"
#include "app/table/ending.h"
#include "base/format.h"
#include "base/text.h"

namespace ldb::words {
namespace {

using rules::Verb;
using store::Asking;

render::Button button_for(const std::string& command) {
    return {command, app::as_tapped(command)};
}

std::vector<render::Button> buttons_for(const std::vector<std::string>& commands) {
    std::vector<render::Button> buttons;
    buttons.reserve(commands.size());
    for (const std::string& command : commands) buttons.push_back(button_for(command));
    return buttons;
}

void add_to_group(std::vector<render::ButtonGroup>& groups, int from,
                  render::NumberedButton button) {
    const std::string heading = from == rules::kBar ? "From the bar" : fmt::format("From {}", from);
    if (groups.empty() || groups.back().heading != heading) groups.push_back({heading});
    groups.back().buttons.push_back(std::move(button));
}

// Only of the signs that the list has. The examples must not read as advice, so they never change.
std::string about_notation(const std::vector<app::NumberedPlay>& plays) {
    const auto any_has = [&](std::string_view sign) {
        return std::ranges::any_of(
            plays, [&](const app::NumberedPlay& play) { return contains(play.notation, sign); });
    };
    std::string text = "Tap a play and send, or reply with it. 13/8 moves a checker from 13 to 8.";
    if (any_has("(")) text += " (2) moves two.";
    if (any_has("*")) text += " A * is a hit.";
    if (any_has("*/")) text += " In 8/5*/2 one checker hits on 5, and goes on to 2.";
    return text;
}

void offer_shortlists(Question& question, const app::PlayChoices& choices) {
    question.how = fmt::format(
        "There are {} ways to play this, so choose in two steps. Tap where the farthest back of "
        "the checkers that you move starts, and send; the next mail lists those plays. You can "
        "also reply with a whole play, written like 24/18 13/11.",
        choices.plays.size());
    render::ButtonGroup group{"Your play begins with"};
    for (const app::Shortlist& list : choices.shortlists) {
        group.buttons.push_back(
            {list.number, {list.beginning, fmt::format("number {}", list.number)}});
    }
    question.groups.push_back(std::move(group));
}

Question cube_question(const std::string& host, const app::Turn& turn) {
    const int cube = turn.position.cube.value;
    Question question{
        fmt::format("{} {} to {}", host, turn.position.doubled ? "doubles" : "beavers", 2 * cube),
        fmt::format("Reply with take to play on for {}, or pass to give up {}.",
                    count_of(2 * cube, "point"), count_of(cube, "point")),
        buttons_for(names_of(turn.verbs))};
    question.meaning = fmt::format("Take, and the game is for {}. Pass, and you lose {} now.",
                                   count_of(2 * cube, "point"), count_of(cube, "point"));
    if (turn.allows(Verb::beaver)) {
        const std::string beaver = fmt::format(
            " With beaver you take, raise the stake to {} and keep the cube.", 4 * cube);
        question.how += beaver;
        question.meaning += beaver;
    }
    return question;
}

Question invitation_question(const app::Table& table, const std::string& host) {
    return {host + " invites you to backgammon",
            "Reply with accept or decline on the first line. " + about_asking(table),
            buttons_for({"accept", fmt::format("accept, and {}", app::kRollForMe), "decline"})};
}

Question turn_question(const app::Turn& turn, Asking asking, int shortlist) {
    Question question{"Your turn: roll or double?", "Reply with roll or double on the first line.",
                      buttons_for({"roll", "double"})};
    if (turn.allows(Verb::move)) {
        question = play_question(turn.position, asking, shortlist);
    } else if (asking != Asking::never) {
        question.how += " To skip this question from now on, say always roll for me.";
        question.small_buttons.push_back(button_for("always roll for me"));
        if (asking == Asking::always)
            question.small_buttons.push_back(button_for(std::string{app::kAskWhenClose}));
    }
    if (asking != Asking::always) question.small_buttons.push_back(button_for("always ask me"));
    if (turn.allows(Verb::resign)) question.small_buttons.push_back(button_for("resign"));
    question.small_buttons.push_back(button_for("help"));
    return question;
}

}  // namespace

std::string about_asking(const app::Table& invitation) {
    return fmt::format(
        "{} With \"accept, and {}\" you are never asked, and so never double.",
        invitation.state().version < 3
            ? "Before each roll you are asked whether to double."
            : "Before a roll you are asked whether to double only if a double is worth a thought; "
              "you can say \"always ask me\" later.",
        app::kRollForMe);
}

bool may_miss_double(rules::Position position, Asking asking) {
    position.dice.reset();
    return asking == Asking::never && rules::may_double(position);
}

Question play_question(const rules::Position& position, Asking asking, int shortlist) {
    const rules::Dice dice = position.dice.value();
    const app::PlayChoices choices = app::choices_for(position.board, dice);
    Question question{fmt::format("You rolled {}: your move", dice.spoken()),
                      about_notation(choices.plays)};
    const app::Shortlist* chosen = choices.shortlist(shortlist);
    if (chosen == nullptr && !choices.shortlists.empty()) {
        offer_shortlists(question, choices);
        return question;
    }
    if (chosen != nullptr) question.small_buttons.push_back({"other plays", "board"});
    if (may_miss_double(position, asking))
        question.small_buttons.push_back(button_for(std::string{app::kAskOnce}));
    for (const app::NumberedPlay& play : chosen != nullptr ? chosen->plays : choices.plays) {
        // The play and not its number, so that the sender can see what they send.
        add_to_group(question.groups, play.from, {play.number, {play.notation, play.notation}});
    }
    return question;
}

Question question_for(const app::Client& client, const app::Table& table, rules::Side reader,
                      const app::Turn& turn, int shortlist) {
    const std::string host = table.name_of(other(reader));
    const rules::Position& position = turn.position;
    if (turn.allows(Verb::accept)) return invitation_question(table, host);
    if (turn.allows(Verb::take)) return cube_question(host, turn);
    if (turn.allows(Verb::agree)) {
        const rules::Win level = position.resignation.value();
        const std::string points = count_of(rules::points_for(position, level), "point");
        return {
            .headline = fmt::format("{} offers to resign a {}", host, name_of(level)),
            .how = fmt::format("Reply with agree to win {}, or refuse to play on.", points),
            .buttons = buttons_for({"agree", "refuse"}),
            .meaning = fmt::format("Agree, and you win {}. Refuse, and the game goes on.", points)};
    }
    if (turn.allows(Verb::roll) || turn.allows(Verb::move)) {
        Question question = turn_question(turn, table.asking_of(reader), shortlist);
        // An event's tables all have one sender and one title.
        if (table.terms().event)
            question.headline.insert(question.headline.find(':'), " against " + host);
        // Whether the link is held or not, so that this is no advice.
        if (turn.allows(Verb::roll) && table.seats[other(reader)].exchanges_packets())
            question.how += fmt::format(" Your dice may have to wait for {}'s computer.", host);
        return question;
    }
    if (closure_of(client, table) == app::Closure::open) return {"It is " + host + "'s turn"};
    Question question{position.rules.match_length > 0 ? "The match is over" : "The game is over"};
    if (may_ask_for_rematch(client, table, reader)) {
        question.how = "Reply with rematch to play again.";
        question.buttons = buttons_for({"rematch"});
    }
    return question;
}

}  // namespace ldb::words
