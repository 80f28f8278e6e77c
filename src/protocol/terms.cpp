#include "protocol/terms.h"

#include "base/text.h"
#include "rules/ids.h"

namespace ldb::protocol {
namespace {

Status check_start(const std::string& id) {
    const auto start = rules::parse_position(id);
    if (!start) return start.error();
    if (start->board.is_over()) return Error{"in that position the game is already over"};
    return {};
}

}  // namespace

Result<TimeControl> parse_time_control(std::string_view text) {
    if (is_one_of(lower(trim(text)), {"none", "no", "off"})) return TimeControl{};
    const std::vector<std::string_view> parts = split(text, '+');
    if (parts.size() > 2)
        return Error{"write the days each and the days gained a turn, such as 10+1"};
    const auto reserve = parse_duration(parts.front(), kSecondsInHour, kLongestReserve);
    if (!reserve) return Error{"for each player's time, " + reserve.error().message};
    const auto increment =
        parse_duration(parts.size() == 2 ? parts.back() : "0", 0, kLongestIncrement);
    if (!increment) return Error{"for the time gained a turn, " + increment.error().message};
    return TimeControl{*reserve, *increment};
}

rules::Board opening_board(const Terms& terms) {
    return terms.nackgammon ? rules::Board::nackgammon() : rules::Board::opening();
}

Status check_colors(std::string_view colors) {
    if (colors.size() == 2 && is_letter(colors[0]) && is_letter(colors[1]) &&
        lower(colors[0]) != lower(colors[1])) {
        return {};
    }
    return Error{"use two letters that differ by more than case, such as rw"};
}

Status check_terms(const Terms& terms) {
    if (Status colors = check_colors(terms.colors); !colors) return colors;
    if (terms.rules.beavers && terms.rules.match_length > 0)
        return Error{"beavers are for games outside a match"};
    if (!terms.clock && terms.clock.increment > 0) return Error{"an increment needs a clock"};
    if (terms.event ? terms.event.name.empty() : terms.event != EventTerms{})
        return Error{"an event needs a name and a director"};
    if (terms.event && (terms.permanent || terms.score != rules::Score{} || !terms.notify.empty() ||
                        !terms.start.empty()))
        return Error{
            "an event's table is one game or match from the start, and reports to its director"};
    if (rules::match_winner(terms.rules, terms.score)) {
        return Error{"at that score the match is already won"};
    }
    const rules::Crawford by_score = rules::crawford_at(terms.rules, terms.score);
    const bool was_played =
        by_score == rules::Crawford::during && terms.crawford == rules::Crawford::after;
    if (terms.crawford != by_score && !was_played) {
        return Error{"the Crawford game does not fit the score"};
    }
    return terms.start.empty() ? Status{} : check_start(terms.start);
}

}  // namespace ldb::protocol
