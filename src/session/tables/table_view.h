// A table as its player sees it. Plain data, so that a front end needs nothing else of the client.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "record/match.h"
#include "rules/command.h"

namespace ldb::session {

// Whether my checkers move toward the board's higher numbers or its lower.
enum class Heading { up, down };

struct Remark {
    rules::Side author = rules::Side::first;
    std::string text;
    // The latest move when it was said; both count from 1, and are 0 before the first.
    int game = 0;
    int move = 0;
    // Empty if it is not known.
    std::string day;
};

struct TableView {
    std::string id;
    // The length of the log. The same id and length mean the same turn.
    int length = 0;
    std::string opponent;
    rules::Side me = rules::Side::first;
    Heading heading = Heading::up;
    rules::BySide<char> letters{'r', 'w'};
    rules::BySide<std::string> names;

    rules::Position position;
    std::vector<rules::Verb> verbs;
    rules::Win least_resignation = rules::Win::single;
    bool is_permanent = false;
    bool is_open = true;
    bool is_computer = false;
    bool may_play_again = false;
    // I have chosen to roll, and the opponent's ldb has yet to send its half of the dice.
    bool awaits_dice = false;
    // Who answers for the dice: "all rolls checked".
    std::string dice_assurance;
    // That, if it is other than usual.
    std::string dice_remark;
    // Of all my tables, this one included.
    int open_tables = 0;
    int waiting_tables = 0;
    // Those of the others that wait for me, or have ended unseen.
    int tables_ahead = 0;

    std::string status;
    // How long the turn has waited, and the time left.
    std::string timing;
    std::vector<std::string> events;
    // The one of those that says how the game before this one ended, if any does.
    std::string ending;
    // What to know before accepting, while the table waits for that.
    std::vector<std::string> invitation;
    std::string sent;
    std::string received;
    // All that either has said, oldest first.
    std::vector<Remark> conversation;
    rules::BySide<std::optional<record::Move>> last_plays;
    record::Match match;

    [[nodiscard]] bool allows(rules::Verb verb) const {
        return std::find(verbs.begin(), verbs.end(), verb) != verbs.end();
    }
};

}  // namespace ldb::session
