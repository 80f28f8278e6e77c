#include "app/history.h"

#include <fmt/core.h>

#include "base/text.h"
#include "record/narration.h"
#include "rules/notation.h"

namespace ldb::app {
namespace {

using protocol::Entry;
using protocol::Packet;
using record::Action;
using rules::Position;
using rules::Side;

std::optional<Action> action_of(const Packet& packet) {
    if (packet.as<protocol::Play>() != nullptr) return Action::play;
    if (packet.as<protocol::Double>() != nullptr) return Action::offer_double;
    if (packet.as<protocol::Take>() != nullptr) return Action::take;
    if (packet.as<protocol::Pass>() != nullptr) return Action::pass;
    if (packet.as<protocol::Resign>() != nullptr) return Action::resign;
    if (packet.as<protocol::Agree>() != nullptr) return Action::agree;
    if (packet.as<protocol::Refuse>() != nullptr) return Action::refuse;
    return std::nullopt;
}

std::optional<record::Move> move_of(const Entry& entry) {
    const auto action = action_of(entry.packet);
    if (!action) return std::nullopt;
    const Position& faced = entry.event.faced;
    record::Move move{.side = entry.event.side,
                      .action = *action,
                      .before = faced,
                      .board_after = faced.board,
                      .cube_after = faced.cube};
    if (const auto* play = entry.packet.as<protocol::Play>()) {
        move.play = play->steps;
        move.board_after = after(faced.board, play->steps);
    }
    if (const auto* resign = entry.packet.as<protocol::Resign>()) move.level = resign->level;
    if (*action == Action::take) move.cube_after = rules::after_take(faced).cube;
    return move;
}

record::Game game_from(Position start) {
    start.dice.reset();
    return {.start = start};
}

std::optional<GameResult> forfeit_of(const Table& table) {
    const auto loser = deserter(table);
    if (!loser) return std::nullopt;
    const Position& position = table.state().position;
    const bool is_match = position.rules.match_length > 0;
    const protocol::Event& last = table.log.entries().back().event;
    // Between two games, or two matches, of a series there is nothing to forfeit.
    if (last.outcome && (last.ends_match || !is_match)) return std::nullopt;
    const rules::Win loss = rules::worst_loss_of(position.board_of(*loser).mine);
    return GameResult{{other(*loser), rules::Ending::forfeited, rules::counted(position, loss),
                       rules::points_for(position, loss)},
                      is_match,
                      table.log.size()};
}

std::string subject_for(const Table& table, Side side, Side reader) {
    return side == reader ? "You" : table.name_of(side);
}

std::string narrate_move(const record::Move& move, const std::string& who, Plays plays) {
    if (plays == Plays::written || move.play.empty()) return record::narrate(move, who);
    const auto hit = std::ssize(rules::hits(move.before.board, move.board_after));
    const int off = move.board_after.mine.on(rules::kOff) - move.before.board.mine.on(rules::kOff);
    return fmt::format("{} rolled {}{}{}.", who, move.before.dice.value().spoken(),
                       hit > 0 ? " and hit " + count_of(hit, "blot") : "",
                       off > 0 ? " and bore off " + count_of(off, "checker") : "");
}

void narrate_entry(const Table& table, const Entry& entry, Side reader, Plays plays,
                   std::vector<std::string>& lines) {
    const std::string who = subject_for(table, entry.event.side, reader);
    if (const auto move = move_of(entry)) {
        const bool is_recalled =
            plays == Plays::only_readers && move->side == reader && !move->play.empty();
        // Not "You rolled", which the mail goes on to say of the dice that are to be played now.
        lines.push_back(is_recalled ? fmt::format("With your {} you played {}.",
                                                  move->before.dice.value().spoken(),
                                                  notation(move->before.board, move->play))
                                    : narrate_move(*move, who, plays));
    }
    if (entry.packet.as<protocol::Accept>() != nullptr) {
        lines.push_back(who + " accepted the invitation.");
    }
    if (entry.packet.as<protocol::Open>() != nullptr) {
        lines.push_back(subject_for(table, other(entry.event.side), reader) +
                        " won the opening roll.");
    }
    if (entry.packet->remarks.last && table.terms().permanent) {
        lines.push_back(who + " asked that this be the last of the series.");
    }
    if (const auto& outcome = entry.event.outcome) {
        const std::string winner = subject_for(table, outcome->winner, reader);
        lines.push_back(record::narrate(*outcome, winner));
        if (entry.event.ends_match) lines.push_back(winner + " won the match.");
        const bool is_ending = entry.packet->seq + 1 == table.log.size() &&
                               table.state().phase == protocol::Phase::over;
        if (plays == Plays::only_readers && !is_ending) lines.emplace_back("A new game has begun.");
    }
}

// Builds the record move by move. A remark with no move of its own joins the move before it, or
// the first move if there is none yet.
class Chronicle {
public:
    explicit Chronicle(const Table& table)
        : match_{.rules = table.terms().rules,
                 .players = {table.name_of(Side::first), table.name_of(Side::second)},
                 .event = table.row.title} {}

    void add(const Entry& entry) {
        if (auto move = move_of(entry)) {
            current_game(entry.event.faced).add(std::move(*move));
            last_move()->comments = std::exchange(early_, {});
        }
        remark(entry.event.side, entry.packet->remarks.say);
        if (entry.event.outcome) match_.games.back().outcome = *entry.event.outcome;
    }

    void remark(Side author, const std::string& text) {
        if (text.empty()) return;
        (match_.games.empty() ? early_ : last_move()->comments).push_back({author, text});
    }

    record::Game& current_game(const Position& start) {
        if (match_.games.empty() || match_.games.back().outcome) {
            match_.games.push_back(game_from(start));
        }
        return match_.games.back();
    }

    record::Match finish() && { return std::move(match_); }

private:
    record::Move* last_move() { return &match_.games.back().moves.back(); }

    record::Match match_;
    std::vector<record::Comment> early_;
};

}  // namespace

std::vector<GameResult> results_of(const Table& table) {
    std::vector<GameResult> results;
    for (const auto& [packet, event] : table.log.entries()) {
        if (event.outcome) results.push_back({*event.outcome, event.ends_match, packet->seq + 1});
    }
    if (const auto forfeit = forfeit_of(table)) results.push_back(*forfeit);
    return results;
}

Position position_of(const Table& table) {
    const protocol::State& state = table.state();
    Position position = state.position;
    const Entry& last = table.log.entries().back();
    if (state.phase == protocol::Phase::over && last.event.outcome) {
        position = record::position_after(move_of(last).value());
        position.score = state.position.score;
    } else if (state.phase == protocol::Phase::opening && state.terms.start.empty()) {
        position.turn = state.writer();
    }
    if (const auto forfeit = forfeit_of(table)) {
        position.score =
            rules::next_game(position, forfeit->outcome.winner, forfeit->outcome.points).score;
    }
    return position;
}

record::Match match_of(const Table& table) {
    std::multimap<int, const Packet*> chats;
    for (const Packet& note : table.notes) {
        if (note.as<protocol::Chat>() != nullptr) {
            chats.emplace(std::min(note->seq, table.log.size()) - 1, &note);
        }
    }
    Chronicle chronicle{table};
    for (const Entry& entry : table.log.entries()) {
        chronicle.add(entry);
        const auto [first, end] = chats.equal_range(entry.packet->seq);
        for (auto chat = first; chat != end; ++chat) {
            if (const auto author = table.author_of(*chat->second)) {
                chronicle.remark(*author, chat->second->as<protocol::Chat>()->text);
            }
        }
    }
    if (const auto forfeit = forfeit_of(table)) {
        chronicle.current_game(table.state().position).outcome = forfeit->outcome;
    }
    return std::move(chronicle).finish();
}

std::vector<std::string> narrate(const Table& table, int first_seq, Side reader, Plays plays) {
    std::vector<std::string> lines;
    for (int seq = std::max(first_seq, 0); seq < table.log.size(); ++seq) {
        narrate_entry(table, table.log.entries()[static_cast<std::size_t>(seq)], reader, plays,
                      lines);
    }
    if (const auto loser = deserter(table)) {
        lines.push_back(subject_for(table, *loser, reader) + " left the table.");
    }
    if (const auto forfeit = forfeit_of(table)) {
        lines.push_back(
            record::narrate(forfeit->outcome, subject_for(table, forfeit->outcome.winner, reader)));
    }
    return lines;
}

std::vector<std::string> said_since(const Table& table, int first_seq, Side speaker) {
    std::multimap<int, std::string> said;
    for (const auto& [packet, event] : table.log.entries()) {
        if (packet->seq >= first_seq && event.side == speaker && !packet->remarks.say.empty()) {
            said.emplace(packet->seq + 1, packet->remarks.say);
        }
    }
    for (const Packet& note : table.notes) {
        const auto* chat = note.as<protocol::Chat>();
        if (chat != nullptr && note->seq >= first_seq && table.author_of(note) == speaker) {
            said.emplace(note->seq, chat->text);
        }
    }
    std::vector<std::string> texts;
    texts.reserve(said.size());
    for (auto& [seq, text] : said) texts.push_back(std::move(text));
    return texts;
}

std::optional<record::Move> last_play(const Table& table, Side side) {
    const auto& entries = table.log.entries();
    const bool shows_ending = table.state().phase == protocol::Phase::over;
    for (auto entry = entries.rbegin(); entry != entries.rend(); ++entry) {
        if (entry->event.outcome && !(shows_ending && entry == entries.rbegin())) break;
        if (entry->event.side == side && entry->packet.as<protocol::Play>() != nullptr) {
            return move_of(*entry);
        }
    }
    return std::nullopt;
}

}  // namespace ldb::app
