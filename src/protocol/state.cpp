#include "protocol/state.h"

#include "base/format.h"
#include "rules/foregone.h"
#include "rules/ids.h"
#include "rules/legal_plays.h"

namespace ldb::protocol {
namespace {

using rules::Ending;
using rules::Position;
using rules::Side;
using rules::Win;

// No packet in turn shows a link further than this beyond its author's last.
constexpr int kLongestStride = 4;

// Whether the game stands at a position that the terms set up, with no opening roll.
bool is_set_up(const State& state) {
    return state.roll == 1 && !state.terms.start.empty();
}

Position with_roll(const State& state, const Link& writers_link) {
    Position position = state.position;
    if (position.dice) return position;
    rules::BySide<Link> links;
    links[state.writer()] = writers_link;
    links[other(state.writer())] = state.seats[other(state.writer())].link;
    if (state.phase != Phase::opening) {
        position.dice = roll_of(state.table, state.roll, links);
    } else if (!is_set_up(state)) {
        const Opening opening = opening_of(state.table, state.roll, links);
        position.turn = opening.winner;
        position.dice = opening.dice;
        if (position.rules.match_length == 0) {
            position.cube.value <<= std::min(opening.ties, state.terms.autodouble);
        }
    }
    return position;
}

// Whether the player on roll has to choose between doubling and rolling.
bool has_cube_decision(const State& state, const Position& position) {
    return !position.dice && rules::may_double(position) &&
           !state.seats[position.turn].gives_up_double;
}

rules::Outcome outcome_of(const Position& position, Side winner, Ending ending, Win win) {
    return {winner, ending, rules::counted(position, win), rules::points_for(position, win)};
}

// Of the game, once a play has left the position as `next`.
std::optional<rules::Outcome> outcome_before(const State& state, const Position& next) {
    if (next.board.is_over()) {
        return outcome_of(next, other(next.turn), Ending::borne_off,
                          rules::loss_of(next.board.mine));
    }
    return state.version >= 3 ? rules::foregone_outcome(next) : std::nullopt;
}

// The rules of the phase table. Each operator() handles one kind of packet.
class Referee {
public:
    // `link` is the writer's link for the roll in play, when the packet shows it.
    Referee(const State& before, const Body& body, const std::optional<Link>& link)
        : before_{before}, link_{link}, after_{before}, effect_{before.writer(), before.position} {
        after_.is_last |= body.remarks.last;
        effect_.answers_beaver = before.phase == Phase::beavered;
    }

    Status operator()(const Accept& accept) {
        if (before_.phase != Phase::invited) return out_of_place();
        after_.terms.strict |= accept.strict;
        after_.terms.autodouble = std::min(after_.terms.autodouble, accept.autodouble);
        after_.roll = link_due_ = 1;
        after_.phase = before_.terms.event.is_entry ? Phase::over : Phase::opening;
        if (is_set_up(after_) && after_.position.turn == Side::first) begin_turn();
        return {};
    }

    Status operator()(const Open& /*open*/) {
        if (before_.phase != Phase::opening || !link_) return out_of_place();
        after_.position = with_roll(before_, *link_);
        if (after_.position.turn == effect_.side)
            return Error{"the opening roll is theirs to play"};
        link_due_ = before_.roll;
        begin_turn();
        return {};
    }

    Status operator()(const Play& play) {
        if (!is_in({Phase::opening, Phase::turn, Phase::play}) || !link_) return out_of_place();
        const Position& faced = effect_.faced = with_roll(before_, *link_);
        if (faced.turn != effect_.side) return Error{"the opening roll is not theirs to play"};
        const auto board = rules::check_play(faced.board, faced.dice.value(), play.steps);
        if (!board) return board.error();
        after_.position = rules::next_turn(faced, *board);
        if (play.holds_link && !may_hold_link(before_, after_.position))
            return Error{"it holds back a dice link that is due"};
        if (const auto outcome = outcome_before(before_, after_.position)) {
            end_game(*outcome);
            return {};
        }
        begin_turn();
        if (play.holds_link) after_.phase = Phase::decide;
        next_roll();
        // The opponent gets the new roll only after deciding not to double.
        if (after_.phase == Phase::decide) link_due_ = before_.roll;
        return {};
    }

    Status operator()(const Double& /*offer*/) {
        if (Status allowed = rules::check_double(before_.position); !allowed) return allowed;
        if (!is_in({Phase::turn, Phase::decide})) return out_of_place();
        after_.position.doubled = true;
        after_.phase = Phase::doubled;
        return {};
    }

    Status operator()(const Roll& /*roll*/) {
        if (before_.phase != Phase::decide) return out_of_place();
        after_.phase = Phase::asked;
        return {};
    }

    Status operator()(const GiveDice& /*dice*/) { return release_roll(Phase::asked); }

    // The roll stays the same, or a doubler who had looked at it could buy another.
    Status operator()(const Take& /*take*/) {
        if (!is_in({Phase::doubled, Phase::beavered})) return out_of_place();
        after_.position = rules::after_take(before_.position);
        if (before_.phase == Phase::doubled) return release_roll(Phase::doubled);
        // The doubler plays next, so the other's half of the dice comes in between.
        after_.phase = Phase::asked;
        return {};
    }

    Status operator()(const Beaver& /*beaver*/) {
        if (before_.phase != Phase::doubled || !may_beaver(before_.position)) return out_of_place();
        after_.position = rules::after_take(before_.position);
        after_.phase = Phase::beavered;
        return {};
    }

    Status operator()(const Pass& /*pass*/) {
        if (!is_in({Phase::doubled, Phase::beavered})) return out_of_place();
        end_game(outcome_of(effect_.faced, other(effect_.side), Ending::passed, Win::single));
        return {};
    }

    Status operator()(const Resign& resign) {
        if (!is_in({Phase::turn, Phase::decide, Phase::play})) return out_of_place();
        if (before_.refused && resign.level <= *before_.refused) {
            return Error{fmt::format("a {} has been refused this turn; offer more, or play on",
                                     name_of(*before_.refused))};
        }
        after_.position.resignation = resign.level;
        after_.interrupted = before_.phase;
        after_.phase = Phase::resigned;
        return {};
    }

    Status operator()(const Agree& /*agree*/) {
        if (before_.phase != Phase::resigned) return out_of_place();
        end_game(outcome_of(effect_.faced, effect_.side, Ending::resigned,
                            before_.position.resignation.value()));
        return {};
    }

    Status operator()(const Refuse& /*refuse*/) {
        if (before_.phase != Phase::resigned) return out_of_place();
        after_.refused = std::exchange(after_.position.resignation, std::nullopt);
        after_.phase = before_.interrupted;
        return {};
    }

    // An invitation or a note.
    template <class Other>
    Status operator()(const Other& /*other*/) {
        return out_of_place();
    }

    // The index of the link that the packet must show, or 0 for none.
    [[nodiscard]] int link_due() const { return link_due_; }
    Transition transition() && { return {std::move(after_), effect_}; }

private:
    static Error out_of_place() { return Error{"it is not allowed at this point of the game"}; }

    [[nodiscard]] bool is_in(std::initializer_list<Phase> phases) const {
        return std::ranges::find(phases, before_.phase) != phases.end();
    }

    Status release_roll(Phase from) {
        if (before_.phase != from) return out_of_place();
        link_due_ = before_.roll;
        after_.phase = Phase::play;
        return {};
    }

    void begin_turn() {
        after_.phase = !has_cube_decision(after_, after_.position) ? Phase::play
                       : after_.terms.strict                       ? Phase::decide
                                                                   : Phase::turn;
    }

    void next_roll() {
        after_.refused.reset();
        if (before_.roll < before_.terms.chain_length) {
            ++after_.roll;
        } else if (after_.phase != Phase::over) {
            after_.phase = Phase::over;
            after_.out_of_rolls = true;
        }
        link_due_ = after_.roll;
    }

    // The packet that ends a game also opens the next, with a roll that a doubler cannot have seen.
    void end_game(const rules::Outcome& outcome) {
        const Position& faced = effect_.faced;
        effect_.outcome = outcome;
        after_.position = rules::next_game(faced, outcome.winner, outcome.points);
        effect_.ends_match = rules::match_winner(faced.rules, after_.position.score).has_value();
        const bool is_decided = effect_.ends_match || faced.rules.match_length == 0;
        const bool goes_on = !is_decided || (after_.terms.permanent && !after_.is_last);
        if (effect_.ends_match && goes_on) after_.position = Position{.rules = faced.rules};
        after_.position.board = opening_board(after_.terms);
        after_.phase = goes_on ? Phase::opening : Phase::over;
        next_roll();
    }

    const State& before_;
    std::optional<Link> link_;
    State after_;
    Effect effect_;
    int link_due_ = 0;
};

struct Shown {
    // 0 when the packet has no link.
    int index = 0;
    std::optional<Link> for_roll;
};

// Finds a link's index by hashing it down to the last one that its owner showed.
Result<Shown> place_link(const Seat& seat, const Link& link, int roll) {
    if (link.empty()) return Shown{};
    for (int index = seat.revealed; index <= seat.revealed + kLongestStride; ++index) {
        Shown shown{index};
        Link walked = link;
        for (int at = index;; --at) {
            if (at == roll) shown.for_roll = walked;
            if (at == seat.revealed) break;
            walked = previous_link(seat.key, seat.player.nonce, at, walked);
        }
        if (walked == seat.link && index > 0) return shown;
    }
    return Error{"its dice link is not from the chain that its author committed to"};
}

Result<Seat> seat_of_writer(const State& state, const Packet& packet) {
    Seat seat = state.seats[state.writer()];
    const auto* accept = packet.as<Accept>();
    if (accept != nullptr && state.phase == Phase::invited) {
        if (seat.key.empty() && packet->key != state.seats.first.key) seat.key = packet->key;
        seat.player = accept->player;
        seat.link = accept->player.anchor;
    }
    if (packet->key != seat.key) return Error{"it is not signed by the player whose turn it is"};
    if (is_automatic(packet->content)) return seat;
    seat.is_program = packet->remarks.program;
    seat.gives_up_double = packet->remarks.gives_up_double;
    return seat;
}

}  // namespace

std::optional<Side> State::side_of(const Key& key) const {
    if (key == seats.first.key) return Side::first;
    if (key == seats.second.key) return Side::second;
    return std::nullopt;
}

Result<State> start_table(const Packet& invite) {
    const auto* content = invite.as<Invite>();
    if (content == nullptr || !invite->link.empty() || content->invitee == invite->key) {
        return Error{"a table must begin with an invitation to another player"};
    }
    const Terms& terms = content->terms;
    if (const Status valid = check_terms(terms); !valid) return valid.error();
    State state{.table = invite.id(),
                .version = invite->version,
                .terms = terms,
                .seq = 1,
                .head = invite.id()};
    state.seats.first = {invite->key, content->player,         content->player.anchor,
                         0,           invite->remarks.program, invite->remarks.gives_up_double};
    state.seats.second.key = content->invitee;
    state.is_last = invite->remarks.last;
    state.position = {.rules = terms.rules,
                      .score = terms.score,
                      .crawford = terms.crawford,
                      .board = opening_board(terms)};
    if (!terms.start.empty()) {
        const Position start = *rules::parse_position(terms.start);
        state.position.turn = start.turn;
        state.position.board = start.board;
        state.position.cube = start.cube;
        state.position.dice = start.dice;
    }
    return state;
}

Result<Transition> apply(const State& state, const Packet& packet) {
    if (packet->table != state.table || packet->seq != state.seq || packet->prev != state.head) {
        return Error{"it belongs to another place in the game"};
    }
    if (packet->version != state.version) return Error{"it is of another version than the table"};
    auto seat = seat_of_writer(state, packet);
    if (!seat) return seat.error();
    const auto shown = place_link(*seat, packet->link, state.roll);
    if (!shown) return shown.error();

    Referee referee{state, packet.body(), shown->for_roll};
    if (const Status allowed = std::visit(referee, packet->content); !allowed) {
        return allowed.error();
    }
    if (shown->index != referee.link_due()) {
        return Error{"it does not show the dice link that is due"};
    }
    if (shown->index > 0) {
        seat->link = packet->link;
        seat->revealed = shown->index;
    }
    Transition transition = std::move(referee).transition();
    transition.after.seats[state.writer()] = std::move(*seat);
    transition.after.head = packet.id();
    ++transition.after.seq;
    return transition;
}

bool may_hold_link(const State& state, const Position& next) {
    return state.version >= 3 && !state.terms.strict && has_cube_decision(state, next) &&
           !outcome_before(state, next);
}

Position rolled(const State& state, const Chain& writers_chain) {
    return with_roll(state, writers_chain.link(state.roll));
}

Result<Packet> write_packet(const State& state, const Identity& author, const Chain& chain,
                            Content content, Remarks remarks, Time time, Time waited) {
    Body body{.table = state.table,
              .seq = state.seq,
              .prev = state.head,
              .content = std::move(content),
              .time = state.terms.clock ? time : 0,
              .version = state.version};
    if (!is_automatic(body.content)) {
        body.remarks = std::move(remarks);
        body.remarks.gives_up_double &= state.version >= 3;
    }
    if (state.version >= 3 || !is_automatic(body.content)) body.waited = waited;
    Referee referee{state, body, chain.link(state.roll)};
    if (const Status allowed = std::visit(referee, body.content); !allowed) return allowed.error();
    if (referee.link_due() > 0) body.link = chain.link(referee.link_due());
    return Packet::sign(std::move(body), author);
}

Packet write_note(const State& state, const Identity& author, Content content, Time time,
                  int least_version) {
    const int version = std::max(state.version, least_version);
    return Packet::sign({.table = state.table,
                         .seq = state.seq,
                         .prev = state.head,
                         .content = std::move(content),
                         .time = time,
                         .version = version},
                        author);
}

}  // namespace ldb::protocol
