#include "record/referee.h"

#include <algorithm>
#include <span>

#include "base/format.h"
#include "base/printable.h"
#include "base/text.h"
#include "record/written_play.h"

namespace ldb::record {
namespace {

using namespace rules;
using Kind = SheetEntry::Kind;

int distance(const Board& one, const Board& another) {
    int checkers = 0;
    for (int point = kOff; point <= kBar; ++point) {
        checkers += std::abs(one.mine.on(point) - another.mine.on(point)) +
                    std::abs(one.theirs.on(point) - another.theirs.on(point));
    }
    return checkers;
}

class GameReferee {
public:
    GameReferee(const Position& start, Reading& reading)
        : position_{start}, game_{.start = start}, reading_{reading} {}

    // `next_score` is what the following game starts from, if there is one that says.
    Game judge(const SheetGame& sheet, std::optional<Score> next_score) && {
        // With room for a resignation and its answer.
        game_.moves.reserve(sheet.entries.size() + 2);
        for (const SheetEntry& entry : sheet.entries) {
            is_last_ = &entry == &sheet.entries.back();
            follow(entry);
        }
        const auto implied = next_score ? implied_by(*next_score) : std::nullopt;
        if (game_.outcome) {
            if (sheet.claim) check_claim(*sheet.claim, *game_.outcome);
        } else if (sheet.claim) {
            concede(corrected(*sheet.claim, implied), sheet);
        } else if (implied) {
            concede(*implied, sheet);
        }
        return std::move(game_);
    }

private:
    [[nodiscard]] const std::string& name(Side side) const { return reading_.match.players[side]; }

    void report(int move, std::string reason) {
        const int game = static_cast<int>(reading_.match.games.size()) + 1;
        reading_.problems.push_back({game, move, std::move(reason)});
    }
    // For the move that was last added.
    void report(std::string reason) {
        report(game_.moves.empty() ? 0 : game_.moves.back().number, std::move(reason));
    }
    void report_left_out(const SheetEntry& entry, std::string_view reason) {
        const int last = game_.moves.empty() ? 0 : game_.moves.back().number;
        report(entry.number > 0 ? entry.number : last, fmt::format("{}; it is left out", reason));
    }

    [[nodiscard]] Move move_by(Side side, Action action) const {
        return {.side = side,
                .action = action,
                .before = position_,
                .board_after = position_.board,
                .cube_after = position_.cube};
    }

    void add(Move move, const SheetEntry& entry) {
        move.comments = entry.comments;
        position_ = position_after(move);
        game_.add(std::move(move));
        if (entry.number > 0) game_.moves.back().number = entry.number;
    }

    void follow(const SheetEntry& entry) {
        if (game_.outcome && entry.kind != Kind::unreadable) {
            return report_left_out(entry, name(entry.side) + " moves after the game is over");
        }
        switch (entry.kind) {
            case Kind::play:
            case Kind::roll:
            case Kind::illegal_play: return follow_roll(entry);
            case Kind::offer_double: return follow_double(entry);
            case Kind::take:
            case Kind::pass: return follow_answer(entry);
            case Kind::setup: return follow_setup(entry);
            case Kind::unreadable: return report(entry.number, entry.text);
        }
    }

    void follow_setup(const SheetEntry& entry) {
        if (entry.gives_turn && entry.side != position_.turn)
            position_ = next_turn(position_, position_.board);
        if (entry.board) {
            position_.board = position_.turn == Side::first ? *entry.board : entry.board->flipped();
        }
        if (entry.cube) position_.cube = *entry.cube;
        if (game_.moves.empty()) game_.start = position_;
        may_either_move_ = true;
    }

    // Puts the entry's player on roll. Returns what had to be assumed to do so.
    std::optional<std::string> give_turn(const SheetEntry& entry) {
        std::optional<std::string> assumed;
        if (position_.doubled) {
            assumed = "the double before this has no answer, and counts as taken";
            position_ = after_take(position_);
        }
        position_.dice.reset();
        if (entry.side != position_.turn) {
            if (!may_either_move_) assumed = "a turn of " + name(position_.turn) + " is missing";
            position_ = next_turn(position_, position_.board);
        }
        if (game_.moves.empty()) game_.start = position_;
        may_either_move_ = false;
        return assumed;
    }

    [[nodiscard]] WrittenPlay play_of(const SheetEntry& entry, Dice dice) const {
        const Board& board = position_.board;
        if (!entry.board)
            return (entry.hits_only_on_landing ? follow_landings : follow_play)(board, dice,
                                                                                entry.text);
        // Programs disagree on whose side such a board is seen from.
        const Board flipped = entry.board->flipped();
        const bool is_mine = distance(board, *entry.board) < distance(board, flipped);
        return {.after = is_mine ? *entry.board : flipped, .fault = "the file marks it as illegal"};
    }

    void follow_roll(const SheetEntry& entry) {
        const auto assumed = give_turn(entry);
        const Dice dice = entry.dice.value();
        position_.dice = dice;
        const WrittenPlay written = play_of(entry, dice);
        const bool is_bare = entry.kind == Kind::play && entry.text.empty() && written.fault;
        const bool ends_here = is_last_ && (entry.kind == Kind::roll || is_bare);
        Move move = move_by(entry.side, ends_here ? Action::roll : Action::play);
        if (!ends_here) {
            move.play = written.play;
            move.board_after = written.after;
        }
        if (!ends_here && written.fault) {
            move.illegal = entry.board ? describe_change(position_.board, written.after)
                                       : clipped(printable(entry.text), 60);
        }
        add(move, entry);
        if (assumed) report(*assumed);
        if (move.illegal && written.fault) {
            const std::string as_written = move.illegal->empty() ? "no play" : *move.illegal;
            report(fmt::format("illegal play by {} ({}: {}): {}", name(entry.side), dice.digits(),
                               as_written, *written.fault));
        }
        if (!ends_here && written.after.mine.all_off()) {
            end(entry.side, Ending::borne_off, loss_of(written.after.theirs));
        }
    }

    [[nodiscard]] bool follows_beaver() const {
        return !game_.moves.empty() && game_.moves.back().action == Action::beaver;
    }

    static int twice(int value) { return std::min(2 * value, kHighestCube); }

    void follow_double(const SheetEntry& entry) {
        const bool is_beaver = position_.doubled && entry.side != position_.turn;
        const bool is_raccoon = follows_beaver() && entry.side != game_.moves.back().side;
        if (is_beaver || is_raccoon) {
            Move move = move_by(entry.side, Action::beaver);
            const int taken = is_beaver ? twice(position_.cube.value) : position_.cube.value;
            move.cube_after = {twice(taken), other(position_.turn)};
            add(move, entry);
            if (position_.rules.match_length > 0) report("a beaver is not allowed in a match");
            return;
        }
        if (position_.doubled) return report_left_out(entry, "the double is written twice");
        if (position_.cube.value >= kHighestCube) {
            return report_left_out(entry, "the cube is already at its highest value");
        }
        const auto assumed = give_turn(entry);
        add(move_by(entry.side, Action::offer_double), entry);
        if (assumed) report(*assumed);
        check_offer(entry);
    }

    // A double with a dead cube is pointless, but people make it and no rule forbids it.
    void check_offer(const SheetEntry& entry) {
        if (position_.cube.owner == other(entry.side)) {
            report(name(entry.side) + " doubles without owning the cube");
        } else if (position_.crawford == Crawford::during) {
            report(name(entry.side) + " doubles in the Crawford game");
        } else if (entry.stake != 0 && entry.stake != 2 * position_.cube.value) {
            report(fmt::format("the cube is at {}, so a double is to {}, not {}",
                               position_.cube.value, 2 * position_.cube.value, entry.stake));
        }
    }

    void follow_answer(const SheetEntry& entry) {
        if (follows_beaver()) {
            if (entry.kind == Kind::take) return;
            const Side winner = game_.moves.back().side;
            position_.cube.value /= 2;
            add(move_by(other(winner), Action::pass), entry);
            return end(winner, Ending::passed, Win::single);
        }
        if (!position_.doubled) return report_left_out(entry, "there is no double to answer");
        Move move =
            move_by(other(position_.turn), entry.kind == Kind::take ? Action::take : Action::pass);
        if (entry.kind == Kind::take) move.cube_after = after_take(position_).cube;
        add(move, entry);
        if (entry.kind == Kind::pass) end(position_.turn, Ending::passed, Win::single);
    }

    void end(Side winner, Ending ending, Win win) {
        game_.outcome = {winner, ending, counted(position_, win), points_for(position_, win)};
    }

    [[nodiscard]] bool wins_match(Side side, int points) const {
        const int length = position_.rules.match_length;
        return length > 0 && points >= length - position_.score[side];
    }

    void check_claim(const StatedResult& claim, const Outcome& outcome) {
        // Some programs cut the last game's points to fit the match.
        const bool agrees = claim.points == 0 || claim.points == outcome.points ||
                            (wins_match(outcome.winner, claim.points) &&
                             wins_match(outcome.winner, outcome.points));
        if (claim.winner != outcome.winner) {
            report(fmt::format("the file gives the game to {}, but {} won it", name(claim.winner),
                               name(outcome.winner)));
        } else if (!agrees) {
            report(fmt::format("the file gives {} {}, but the game was worth {}",
                               name(claim.winner), count_of(claim.points, "point"),
                               outcome.points));
        }
    }

    [[nodiscard]] std::optional<StatedResult> implied_by(const Score& next) const {
        for (const Side side : kSides) {
            const int gained = next[side] - position_.score[side];
            if (gained > 0 && next[other(side)] == position_.score[other(side)]) {
                return StatedResult{side, gained};
            }
        }
        return std::nullopt;
    }

    // After a resignation only the column says who won, and columns go astray.
    [[nodiscard]] StatedResult corrected(StatedResult claim,
                                         const std::optional<StatedResult>& implied) const {
        if (implied && (claim.points == 0 || claim.points == implied->points)) return *implied;
        if (claim.points == 0) claim.points = points_for(position_, claim.level);
        if (claim.ends_match && !wins_match(claim.winner, claim.points) &&
            wins_match(other(claim.winner), claim.points)) {
            claim.winner = other(claim.winner);
        }
        return claim;
    }

    void concede(const StatedResult& claim, const SheetGame& sheet) {
        const int cube = position_.cube.value;
        const int multiple = std::min((claim.points - 1) / cube + 1, 3);
        const auto win = static_cast<Win>(multiple);
        const bool is_exact = claim.points == multiple * cube;
        const bool ends_match = wins_match(claim.winner, claim.points);
        const bool is_forfeit = sheet.is_forfeit || (ends_match && claim.points > 3 * cube);
        // Points that were cut to fit the match are restored, or other programs would round them
        // down.
        game_.outcome = {claim.winner,
                         !is_forfeit        ? Ending::resigned
                         : sheet.is_on_time ? Ending::timed_out
                                            : Ending::forfeited,
                         win, ends_match && !is_forfeit ? multiple * cube : claim.points};
        if (is_forfeit) return;
        if (!is_exact && !ends_match) {
            report(fmt::format("the file gives {} {}, which cannot be won with the cube at {}",
                               name(claim.winner), count_of(claim.points, "point"), cube));
        }
        // Only the player on roll can be shown resigning.
        if (game_.moves.empty() && position_.turn == claim.winner) {
            game_.start = position_ = next_turn(position_, position_.board);
        }
        if (position_.turn == claim.winner || position_.doubled) return;
        Move resignation = move_by(position_.turn, Action::resign);
        resignation.level = win;
        const SheetEntry line{.number = game_.moves.empty() ? 0 : game_.moves.back().number};
        add(resignation, line);
        add(move_by(claim.winner, Action::agree), line);
    }

    Position position_;
    Game game_;
    Reading& reading_;
    bool may_either_move_ = true;
    bool is_last_ = false;
};

bool has_double(const SheetGame& game) {
    return std::ranges::any_of(game.entries,
                               [](const auto& entry) { return entry.kind == Kind::offer_double; });
}

Crawford crawford_in(const SheetGame& game, const Position& start, const Game* previous) {
    const Crawford by_score = crawford_at(start.rules, start.score);
    if (game.is_crawford == true && start.rules.crawford) return Crawford::during;
    if (previous != nullptr && previous->start.crawford != Crawford::before) {
        // A game that was abandoned and played again is still the Crawford game.
        return previous->start.score == start.score ? previous->start.crawford : Crawford::after;
    }
    if (by_score != Crawford::during || previous != nullptr) return by_score;
    // A record that starts at match point may start after the Crawford game.
    return game.is_crawford == false || has_double(game) ? Crawford::after : Crawford::during;
}

Score after_win(const Position& start, Side winner, int points) {
    return next_game(start, winner, points).score;
}

// The score that a game starts from. The file's own word stands, even when it does not add up.
Score starting_score(std::span<const SheetGame> sheets, Reading& reading) {
    const std::vector<Game>& games = reading.match.games;
    const std::optional<Score>& stated = sheets[games.size()].score;
    if (games.empty()) return stated.value_or(Score{});
    const Game& last = games.back();
    const Score earned = last.outcome
                             ? after_win(last.start, last.outcome->winner, last.outcome->points)
                             : last.start.score;
    // A wrong claim has been reported already.
    const std::optional<StatedResult>& claim = sheets[games.size() - 1].claim;
    const bool follows_claim =
        claim && stated == after_win(last.start, claim->winner, claim->points);
    const auto report = [&](std::string reason) {
        reading.problems.push_back({static_cast<int>(games.size()) + 1, 0, std::move(reason)});
    };
    if (stated && *stated != earned && !follows_claim) {
        report(fmt::format("the score is given as {}-{}, but the games before make it {}-{}",
                           stated->first, stated->second, earned.first, earned.second));
    } else if (!last.outcome) {
        report("the game before this one has no result");
    }
    const Score score = stated.value_or(earned);
    if (match_winner(reading.match.rules, score)) {
        report(fmt::format("this game is played after the match was won, at {}-{}", score.first,
                           score.second));
    }
    return score;
}

}  // namespace

Reading referee(const ScoreSheet& sheet) {
    Reading reading{{sheet.rules, sheet.players, sheet.event, sheet.date}};
    std::vector<Game>& games = reading.match.games;
    for (const SheetGame& game : sheet.games) {
        Position start{.rules = sheet.rules,
                       .score = starting_score(sheet.games, reading),
                       .board = sheet.opening.value_or(Board::opening())};
        start.crawford = crawford_in(game, start, games.empty() ? nullptr : &games.back());
        const std::size_t next = games.size() + 1;
        games.push_back(GameReferee{start, reading}.judge(
            game, next < sheet.games.size() ? sheet.games[next].score : std::nullopt));
    }
    return reading;
}

}  // namespace ldb::record
