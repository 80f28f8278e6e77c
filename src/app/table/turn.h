// What a local seat sees and may do now.
#pragma once

#include <string>
#include <vector>

#include "app/table/table.h"
#include "rules/command.h"
#include "words/game/refusal.h"

namespace ldb::app {

using store::Stage;

enum class Rolling {
    on_request,
    // Whenever there is no cube decision to make first.
    automatic,
};

struct Turn {
    // With the dice once this player has been shown them.
    rules::Position position;
    std::vector<rules::Verb> verbs;
    bool is_mine = false;

    [[nodiscard]] bool allows(rules::Verb verb) const;
};

Turn turn_at(Client& client, const Table& table, rules::Side side, Rolling rolling);
// The user's seat rolls as the settings say; the others roll automatically.
Turn turn_at(Client& client, const Table& table, rules::Side side);

// Why a verb that the turn does not allow is refused.
words::Refusal refusal_of(const Client& client, const Table& table, const Turn& turn,
                          rules::Verb verb);
// The same in words, and for the verbs that only the user has.
Error explain_refusal(const Client& client, const Table& table, const Turn& turn, rules::Verb verb);

// The lowest resignation that has not been refused this turn.
rules::Win least_resignation(const Table& table);

words::Situation situation_of(const Client& client, const Table& table, const Turn& turn);

// After a claim a guest, whose reply comes here directly, may still move for a while.
bool is_open_to(const Client& client, const Table& table, rules::Side side);

}  // namespace ldb::app
