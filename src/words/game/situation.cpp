#include "words/game/situation.h"

#include "base/format.h"
#include "words/game/terms.h"

namespace ldb::words {
namespace {

std::string describe_score(int mine, int theirs) {
    const std::string_view result = mine == theirs  ? "level at"
                                    : mine > theirs ? "you won"
                                                    : "you lost";
    return fmt::format("{} {}-{}", result, mine, theirs);
}

}  // namespace

std::string describe(const Situation& situation) {
    using store::Stage;
    const std::string terms = situation.terms ? describe(*situation.terms) : "";
    const std::string_view offered = name_of(situation.offered.value_or(rules::Win::single));
    switch (situation.stage) {
        case Stage::my_turn: return "your turn";
        case Stage::their_turn: return "their turn";
        case Stage::they_doubled: return fmt::format("doubles to {}", 2 * situation.cube);
        case Stage::i_doubled: return fmt::format("you doubled to {}", 2 * situation.cube);
        case Stage::they_offer_to_resign: return fmt::format("offers to resign a {}", offered);
        case Stage::i_offer_to_resign: return fmt::format("you offered to resign a {}", offered);
        case Stage::dice_asked_for: return "waiting for your dice";
        case Stage::catching_up: return "catching up: some moves are missing here";
        case Stage::disputed: return "disputed: the two logs differ, and both were played on";
        case Stage::they_invite: return "invites you: " + terms;
        case Stage::i_invite: return "invited: " + terms;
        case Stage::director_proposes: return "a director proposes: " + terms;
        case Stage::finished: return describe_score(situation.my_score, situation.their_score);
        case Stage::out_of_rolls: return "ended when its dice ran out";
        case Stage::expired: return "the invitation expired";
        case Stage::their_key_lost: return "cannot go on without their earlier key";
        case Stage::my_key_lost: return "cannot go on without your earlier key";
        case Stage::i_left: return "you left";
        case Stage::they_left: return "they left";
        case Stage::declined: return "declined";
        case Stage::called_off: return "called off";
        case Stage::they_beavered: return fmt::format("beavers to {}", 2 * situation.cube);
        case Stage::i_beavered: return fmt::format("you beavered to {}", 2 * situation.cube);
        case Stage::abandoned: return "abandoned";
        case Stage::won_on_time: return "you won on time";
        case Stage::lost_on_time: return "you lost on time";
        case Stage::contested: return "contested: they claim it on time";
        case Stage::accepted_by_reply: return "accepted by a plain reply: say guest to play";
        case Stage::entered: return "you have entered the event";
        case Stage::awarded_to_me: return "the director gave it to you";
        case Stage::awarded_to_them: return "the director gave it to them";
        case Stage::unreachable: return "their turn, but your mail to them comes back";
        case Stage::they_claim: return "your turn: they claim it on time";
    }
    throw store::Damaged{"a table is at no known stage"};
}

}  // namespace ldb::words
