// Where a table stands, as lists, screens and refusals tell it.
#pragma once

#include <optional>
#include <string>

#include "protocol/terms.h"
#include "rules/outcome.h"
#include "store/tables.h"

namespace ldb::words {

struct Situation {
    using Stage = store::Stage;

    Stage stage = Stage::my_turn;
    int cube = 1;
    int my_score = 0;
    int their_score = 0;
    // Only of a resignation.
    std::optional<rules::Win> offered;
    // Only of an invitation.
    std::optional<protocol::Terms> terms;

    [[nodiscard]] bool is_resignation() const {
        return stage == Stage::they_offer_to_resign || stage == Stage::i_offer_to_resign;
    }
    [[nodiscard]] bool is_invitation() const {
        return stage == Stage::they_invite || stage == Stage::i_invite ||
               stage == Stage::director_proposes;
    }
};

// In a few words: "your turn", "you won 7-3". Scripts see them as the field `status`.
std::string describe(const Situation& situation);

}  // namespace ldb::words
