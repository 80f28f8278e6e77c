// Why a command, or a guest's reply, was not carried out.
#pragma once

#include <string>
#include <tuple>

#include "words/game/situation.h"

namespace ldb::words {

struct Refusal {
    // The numbers are stored. A comment names what `subject` and `other` then hold.
    enum class Reason {
        // The protocol's own words, for a fault that the turn's verbs should have ruled out.
        worded = 0,

        table_closed = 1,
        table_held_up = 2,
        not_your_turn = 3,
        awaits_dice = 4,
        // The verb, and those that are possible, between spaces.
        not_possible_now = 5,
        only_for_host = 6,
        no_plain_acceptance = 7,
        no_beavers = 8,
        guest_has_not_accepted = 9,
        not_a_series = 10,

        // The position's ID.
        cube_not_usable = 11,
        double_given_up = 12,
        double_after_roll = 13,
        // The dice.
        already_rolled = 14,
        roll_first = 15,
        opening_roll_first = 16,
        // The highest that was refused.
        resignation_refused = 17,

        no_words = 18,
        // The line, and the possible verbs.
        not_understood = 19,
        // The line, and the one that may reverse it.
        in_doubt = 20,
        // The play as it was read, and the position's ID.
        bad_play = 21,
        // The number.
        no_such_number = 22,
        // The two plays.
        ambiguous_play = 23,

        // The time as it was read.
        bad_time_away = 24,
        days_away_used_up = 25,
        too_late_to_go_away = 26,
        no_clock = 27,
        not_in_event = 28,
    };

    Reason reason = Reason::worded;
    std::string subject;
    std::string other;
    // Of a table that is closed or held up.
    Situation situation;

    auto fields() {
        return std::tie(reason, subject, other, situation.stage, situation.my_score,
                        situation.their_score);
    }
};

// A clause, such as "roll first".
std::string describe(const Refusal& refusal);

}  // namespace ldb::words
