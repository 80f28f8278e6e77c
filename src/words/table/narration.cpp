#include "words/table/narration.h"

#include <algorithm>

#include "app/table/ending.h"
#include "app/table/history.h"
#include "base/format.h"
#include "base/text.h"
#include "rules/notation.h"
#include "words/game/moves.h"

namespace ldb::words {
namespace {

using app::Table;
using protocol::Entry;
using rules::Side;

std::string subject_for(const Table& table, Side side, Side reader) {
    return side == reader ? "You" : table.name_of(side);
}

// In the numbers on the reader's board, where standard notation would use the mover's.
std::string from_across(const rules::Play& play) {
    std::vector<std::string> steps;
    for (auto step = play.begin(); step != play.end();) {
        const auto next =
            std::find_if(step, play.end(), [&](rules::Step later) { return later != *step; });
        steps.push_back(fmt::format(
            "{}/{}{}",
            step->from() == rules::kBar ? "bar" : std::to_string(rules::opposite(step->from())),
            step->to() == rules::kOff ? "off" : std::to_string(rules::opposite(step->to())),
            next - step > 1 ? fmt::format("({})", next - step) : ""));
        step = next;
    }
    return join(steps, " ");
}

std::string narrate_move(const record::Move& move, const std::string& who, Plays plays) {
    if (plays == Plays::written || move.play.empty()) return words::narrate(move, who);
    const auto hit = std::ssize(rules::hits(move.before.board, move.board_after));
    if (plays == Plays::in_readers_numbers) {
        return fmt::format("{} rolled {} and played {}{}.", who, move.before.dice.value().spoken(),
                           from_across(move.play),
                           hit > 0 ? fmt::format(", hitting {} of yours", hit) : "");
    }
    const int off = move.board_after.mine.on(rules::kOff) - move.before.board.mine.on(rules::kOff);
    return fmt::format("{} rolled {}{}{}.", who, move.before.dice.value().spoken(),
                       hit > 0 ? " and hit " + count_of(hit, "blot") : "",
                       off > 0 ? " and bore off " + count_of(off, "checker") : "");
}

void narrate_entry(const Table& table, const Entry& entry, Side reader, Plays plays,
                   std::vector<std::string>& lines) {
    const std::string who = subject_for(table, entry.effect.side, reader);
    if (const auto move = app::move_of(entry)) {
        const bool is_recalled =
            plays == Plays::in_readers_numbers && move->side == reader && !move->play.empty();
        // Not "You rolled", which the mail goes on to say of the dice that are to be played now.
        lines.push_back(is_recalled ? fmt::format("With your {} you played {}.",
                                                  move->before.dice.value().spoken(),
                                                  notation(move->before.board, move->play))
                                    : narrate_move(*move, who, plays));
    }
    if (entry.effect.answers_beaver && !entry.effect.outcome)
        lines.push_back(who + " took the beaver.");
    if (entry.packet.as<protocol::Accept>() != nullptr) {
        const protocol::EventTerms& event = table.terms().event;
        lines.push_back(event && !event.is_entry
                            ? fmt::format("A table of {} has begun.", event.name)
                            : who + " accepted the invitation.");
    }
    if (entry.packet.as<protocol::Open>() != nullptr) {
        lines.push_back(subject_for(table, other(entry.effect.side), reader) +
                        " won the opening roll.");
    }
    if (entry.packet->remarks.last && table.terms().permanent) {
        lines.push_back(who + " asked that this be the last of the series.");
    }
    if (const auto& outcome = entry.effect.outcome) {
        const std::string winner = subject_for(table, outcome->winner, reader);
        lines.push_back(words::narrate(*outcome, winner));
        if (entry.effect.ends_match) lines.push_back(winner + " won the match.");
        const bool is_ending = entry.packet->seq + 1 == table.log.size() &&
                               table.state().phase == protocol::Phase::over;
        if (plays == Plays::in_readers_numbers && !is_ending)
            lines.emplace_back("A new game has begun.");
    }
}

}  // namespace

std::vector<std::string> narrate(const Table& table, int first_seq, Side reader, Plays plays) {
    std::vector<std::string> lines;
    for (int seq = std::max(first_seq, 0), end = counted_length(table); seq < end; ++seq) {
        narrate_entry(table, table.log.entry(seq), reader, plays, lines);
    }
    const app::TableEnding ending = ending_of(table);
    if (const auto loser = ending.deserter()) {
        lines.push_back(subject_for(table, *loser, reader) + " left the table.");
    }
    if (table.row.abandoned_at > 0)
        lines.emplace_back("The table was abandoned; the unfinished game does not count.");
    if (ending.closure == app::Closure::ruled) {
        lines.push_back(fmt::format("The director has ended the table. {} won it{}.",
                                    subject_for(table, other(ending.loser.value()), reader),
                                    ending.is_on_time ? " on time" : ""));
    } else if (const auto forfeit = forfeit_of(table)) {
        lines.push_back(
            words::narrate(forfeit->outcome, subject_for(table, forfeit->outcome.winner, reader)));
    }
    return lines;
}

}  // namespace ldb::words
