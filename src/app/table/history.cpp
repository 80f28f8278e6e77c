#include "app/table/history.h"

#include <algorithm>
#include <map>

#include "app/table/ending.h"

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
    if (packet.as<protocol::Beaver>() != nullptr) return Action::beaver;
    if (packet.as<protocol::Pass>() != nullptr) return Action::pass;
    if (packet.as<protocol::Resign>() != nullptr) return Action::resign;
    if (packet.as<protocol::Agree>() != nullptr) return Action::agree;
    if (packet.as<protocol::Refuse>() != nullptr) return Action::refuse;
    return std::nullopt;
}

record::Game game_from(Position start) {
    start.dice.reset();
    return {.start = start};
}

Position counted_position(const Table& table) {
    const int length = counted_length(table);
    return length == table.log.size() ? table.state().position
                                      : table.log.cut_to(length).state().position;
}

// Builds the record move by move. A remark with no move of its own joins the move before it, or
// the first move if there is none yet.
class Chronicle {
public:
    explicit Chronicle(record::Match heading) : match_{std::move(heading)} {}

    void add_move(const Entry& entry) {
        if (auto move = move_of(entry)) {
            current_game(entry.effect.faced).add(std::move(*move));
            last_move()->comments = std::exchange(early_, {});
        }

        if (entry.effect.outcome) match_.games.back().outcome = *entry.effect.outcome;
    }

    void remark(Side author, const std::string& text, protocol::Time time) {
        if (text.empty()) return;
        said_.push_back({author, text, static_cast<int>(match_.games.size()),
                         match_.games.empty() ? 0 : last_move()->number, time});
        (match_.games.empty() ? early_ : last_move()->comments).push_back({author, text});
    }

    record::Game& current_game(const Position& start) {
        if (match_.games.empty() || match_.games.back().outcome) {
            match_.games.push_back(game_from(start));
        }
        return match_.games.back();
    }

    History finish() && { return {std::move(match_), std::move(said_)}; }

private:
    record::Move* last_move() { return &match_.games.back().moves.back(); }

    record::Match match_;
    std::vector<record::Comment> early_;
    std::vector<Said> said_;
};

// By the length that the log had once each was said.
std::multimap<int, record::Comment> remarks_since(const Table& table, int first_seq) {
    std::multimap<int, record::Comment> said;
    for (int seq = std::max(first_seq, 0); seq < table.log.size(); ++seq) {
        const auto& [packet, effect] = table.log.entry(seq);
        if (!packet->remarks.say.empty())
            said.insert({packet->seq + 1, {effect.side, packet->remarks.say}});
    }
    for (const Packet& note : table.notes) {
        const auto* chat = note.as<protocol::Chat>();
        if (chat != nullptr && note->seq >= first_seq && table.author_of(note)) {
            said.insert({note->seq, {table.author_of(note), chat->text}});
        }
    }
    return said;
}

}  // namespace

int counted_length(const Table& table) {
    const int stopped_at = ending_of(table).stopped_at;
    return stopped_at > 0 ? std::min(stopped_at, table.log.size()) : table.log.size();
}

std::optional<record::Move> move_of(const Entry& entry) {
    const auto action = action_of(entry.packet);
    // A record takes a beaver as taken unless it is passed.
    if (!action || (action == Action::take && entry.effect.answers_beaver)) return std::nullopt;
    const Position& faced = entry.effect.faced;
    record::Move move{.side = entry.effect.side,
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
    if (*action == Action::beaver) move.cube_after = {4 * faced.cube.value, entry.effect.side};
    return move;
}

std::optional<GameResult> forfeit_of(const Table& table) {
    const auto [closure, stopped_at, loser, is_on_time] = ending_of(table);
    // What a director awards is no game that was won.
    if (!loser || table.log.size() == 1 || (closure == Closure::ruled && !is_on_time))
        return std::nullopt;
    const Position position = counted_position(table);
    const bool is_match = position.rules.match_length > 0;
    const protocol::Effect& last = table.log.entry(counted_length(table) - 1).effect;
    // Between two games, or two matches, of a series there is nothing to forfeit.
    if (last.outcome && (last.ends_match || !is_match)) return std::nullopt;
    const rules::Win loss = rules::worst_loss_of(position.board_of(*loser).mine);
    return GameResult{
        {other(*loser), is_on_time ? rules::Ending::timed_out : rules::Ending::forfeited,
         rules::counted(position, loss), rules::points_for(position, loss)},
        is_match,
        counted_length(table)};
}

std::vector<GameResult> results_of(const Table& table) {
    std::vector<GameResult> results = table.log.results();
    std::erase_if(results, [length = counted_length(table)](const GameResult& result) {
        return result.length > length;
    });
    if (const auto forfeit = forfeit_of(table)) results.push_back(*forfeit);
    return results;
}

Position position_of(const Table& table) {
    const protocol::State& state = table.state();
    Position position = counted_position(table);
    const Entry& last = table.log.last();
    if (state.phase == protocol::Phase::over && ending_of(table).stopped_at == 0 &&
        last.effect.outcome) {
        position = record::position_after(move_of(last).value());
        position.score = state.position.score;
    } else if (state.phase == protocol::Phase::opening && state.terms.start.empty()) {
        position.turn = state.writer();
    } else if (state.phase == protocol::Phase::beavered && ending_of(table).stopped_at == 0) {
        position.redouble = rules::Redouble::beaver;
    }
    if (const auto forfeit = forfeit_of(table)) {
        position.score =
            rules::next_game(position, forfeit->outcome.winner, forfeit->outcome.points).score;
    }
    return position;
}

record::Match match_of(const Table& table) {
    return history_of(table).match;
}

History history_of(const Table& table) {
    const int length = counted_length(table);
    std::multimap<int, const Packet*> chats;
    for (const Packet& note : table.notes) {
        if (note.as<protocol::Chat>() != nullptr) {
            chats.emplace(std::clamp(note->seq, 1, length) - 1, &note);
        }
    }
    Chronicle chronicle{{.rules = table.terms().rules,
                         .players = {table.name_of(Side::first), table.name_of(Side::second)},
                         .event = table.row.title}};
    for (int seq = 0; seq < length; ++seq) {
        const Entry& entry = table.log.entry(seq);
        chronicle.add_move(entry);
        chronicle.remark(entry.effect.side, entry.packet->remarks.say, entry.packet->time);
        const auto [first, end] = chats.equal_range(seq);
        for (auto chat = first; chat != end; ++chat) {
            if (const auto author = table.author_of(*chat->second)) {
                chronicle.remark(*author, chat->second->as<protocol::Chat>()->text,
                                 (*chat->second)->time);
            }
        }
    }
    if (const auto forfeit = forfeit_of(table)) {
        chronicle.current_game(counted_position(table)).outcome = forfeit->outcome;
    }
    return std::move(chronicle).finish();
}

record::Match moves_in(const protocol::Log& log, rules::BySide<std::string> players) {
    Chronicle chronicle{{.rules = log.state().terms.rules, .players = std::move(players)}};
    for (int seq = 0; seq < log.size(); ++seq) chronicle.add_move(log.entry(seq));
    return std::move(chronicle).finish().match;
}

std::vector<std::string> said_since(const Table& table, int first_seq, Side speaker) {
    std::vector<std::string> texts;
    for (auto& [seq, comment] : remarks_since(table, first_seq)) {
        if (comment.author == speaker) texts.push_back(std::move(comment.text));
    }
    return texts;
}

bool is_played_by_program(const Table& table, Side side) {
    if (!table.state().seats[side].is_program) return false;
    int seq = table.log.size() - (table.state().writer() == side ? 2 : 1);
    while (seq > 1 && is_automatic(table.log.at(seq)->content)) seq -= 2;
    return seq < 0 || table.log.at(seq)->remarks.say != kGreedyRemark;
}

std::optional<record::Move> last_play(const Table& table, Side side) {
    const bool shows_ending = table.state().phase == protocol::Phase::over;
    for (int seq = table.log.size() - 1; seq > 0; --seq) {
        const Entry& entry = table.log.entry(seq);
        if (entry.effect.outcome && !(shows_ending && seq + 1 == table.log.size())) break;
        if (entry.effect.side == side && entry.packet.as<protocol::Play>() != nullptr)
            return move_of(entry);
    }
    return std::nullopt;
}

}  // namespace ldb::app
