#include "words/letters/guest_news.h"

#include "app/table/ending.h"
#include "app/table/history.h"
#include "base/duration.h"
#include "base/format.h"
#include "words/game/moves.h"

namespace ldb::words {

std::string latest_win(const app::Table& table, int first_seq, rules::Side reader) {
    const auto who = [&](rules::Side side) { return side == reader ? "You" : table.name_of(side); };
    const bool is_match = table.terms().rules.match_length > 0;
    const char* whole = is_match ? "match" : "game";
    const auto& pairing = table.pairing;
    if (pairing && pairing->struck_at != 0) return "The director has cancelled this table";
    if (const app::TableEnding ending = ending_of(table); ending.closure == app::Closure::ruled) {
        const bool is_recorded = pairing && pairing->decision == club::Decision::recorded;
        return fmt::format(
            "{} won the {}{}", who(other(ending.loser.value())), whole,
            ending.is_on_time ? " on time"
            : is_recorded
                ? fmt::format(", {}-{}", std::max(pairing->first_score, pairing->second_score),
                              std::min(pairing->first_score, pairing->second_score))
                : "");
    }
    const std::vector<app::GameResult> results = results_of(table);
    if (results.empty()) return "";
    const auto& [outcome, ends_match, length] = results.back();
    if (length <= first_seq && !outcome.is_forfeit()) return "";
    if (!is_match || !ends_match) {
        std::string news = narrate(outcome, who(outcome.winner));
        news.pop_back();
        return news;
    }
    if (outcome.is_forfeit())
        return fmt::format("{} won the match {}", who(outcome.winner),
                           outcome.ending == rules::Ending::timed_out ? "on time" : "by forfeit");
    const rules::Score before = table.log.entry(length - 1).effect.faced.score;
    return fmt::format("{} won the match, {}-{}", who(outcome.winner),
                       before[outcome.winner] + outcome.points, before[other(outcome.winner)]);
}

std::string about_clock(const protocol::TimeControl& clock) {
    if (!clock) return "";
    return fmt::format(
        "There is a clock, which runs only while it is your turn. You start with {}{}. If your "
        "time runs out you get a final notice, and if you still do not move you lose on time.",
        describe_duration(clock.reserve),
        clock.increment > 0
            ? fmt::format(", and each turn adds {}", describe_duration(clock.increment))
            : "");
}

}  // namespace ldb::words
