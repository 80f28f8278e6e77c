#include "words/game/refusal.h"

#include "base/duration.h"
#include "base/format.h"
#include "base/printable.h"
#include "base/text.h"
#include "protocol/pauses.h"
#include "rules/command.h"
#include "rules/ids.h"

namespace ldb::words {
namespace {

std::string quoted(std::string_view line) {
    return '"' + clipped(printable(line), 40) + '"';
}

std::vector<std::string> verbs_in(std::string_view list) {
    const auto verbs = split_words(list);
    return {verbs.begin(), verbs.end()};
}

// The rules say what is wrong with a play or a double, as they do on the screen and of a file.

std::string fault_in_play(const std::string& play, const std::string& id) {
    const auto command = rules::parse_command(play);
    if (!command) return command.error().message;
    const auto position = rules::parse_position(id);
    if (position && position->dice) {
        const auto legal = resolve_hops(position->board, *position->dice, command->hops);
        if (!legal) return legal.error().message;
    }
    return "that is not a legal play";
}

std::string fault_in_double(const std::string& id) {
    const auto position = rules::parse_position(id);
    const Status allowed = position ? check_double(*position) : Status{};
    return allowed ? "you cannot double now" : allowed.error().message;
}

std::string fault_in_time_away(const std::string& time) {
    const auto duration = parse_duration(time, 0, protocol::kMostTimeAway);
    return duration ? "that is no time to be away"
                    : "for the time away, " + duration.error().message;
}

}  // namespace

std::string describe(const Refusal& refusal) {
    using enum Refusal::Reason;
    const auto& [reason, subject, other, situation] = refusal;
    switch (reason) {
        case worded: return subject;
        case table_closed: return "the table is closed: " + describe(situation);
        case table_held_up: return "the table is " + describe(situation);
        case not_your_turn: return "it is not your turn";
        case awaits_dice:
            return "your dice have not come yet; they come when your opponent's ldb reads its mail";
        case not_possible_now:
            return fmt::format("{} is not possible now; say {}", quoted(subject),
                               join_choices(verbs_in(other)));
        case only_for_host: return "only your host can do that";
        case no_plain_acceptance:
            return "guest is for an invitation of yours that has been accepted by a plain reply";
        case no_beavers: return "this table was started without beavers";
        case guest_has_not_accepted:
            return "nothing more is sent to a guest until they accept; if the invitation did not "
                   "reach them, leave this table and invite them again";
        case not_a_series: return "this table is not a permanent series";
        case cube_not_usable: return fault_in_double(subject);
        case double_given_up:
            return "autoroll has given up this double; after autoroll off, you have the cube again "
                   "from your next turn";
        case double_after_roll: return "you can double only before you roll";
        case already_rolled: return "you have already rolled " + subject;
        case roll_first: return "roll first";
        case opening_roll_first: return "play the opening roll before you resign";
        case resignation_refused:
            return subject == name_of(rules::Win::backgammon)
                       ? "even a backgammon has been refused; play on"
                       : fmt::format("a {} has been refused this turn; offer more, or play on",
                                     subject);
        case no_words:
            return "no words of yours were found; please type them at the very top, and send them "
                   "as plain text";
        case not_understood:
            return fmt::format(
                "{} was not understood; say {}, or help", quoted(subject),
                replace_all(join(verbs_in(other), ", "), "move", "a play or its number"));
        case in_doubt:
            return fmt::format(
                "{} was followed by {}, so it may not be what you meant; tap your answer, or send "
                "it alone",
                quoted(subject), quoted(other));
        case bad_play: return fault_in_play(subject, other);
        case no_such_number: return "no play has the number " + subject;
        case ambiguous_play:
            return fmt::format("that could mean {} or {}; tap the one you want, or write it out",
                               subject, other);
        case bad_time_away: return fault_in_time_away(subject);
        case days_away_used_up: return "the year's 30 days away are used up";
        case too_late_to_go_away: return "it is too late to stop the clock, so move now";
        case no_clock: return "this table has no clock to stop, so take the time that you need";
        case not_in_event:
            return "standings, challenge and withdraw are for events, and this table is in none";
    }
    throw store::Damaged{"a letter has a refusal of no known kind"};
}

}  // namespace ldb::words
