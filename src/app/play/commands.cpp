#include "app/play/commands.h"

#include <algorithm>
#include <array>
#include <utility>

#include "app/outbox/to_opponent.h"
#include "app/play/acceptance.h"
#include "app/play/time_commands.h"
#include "app/table/ending.h"
#include "app/table/signing.h"
#include "app/table/turn.h"
#include "base/format.h"
#include "engine/search/cube_nearness.h"

namespace ldb::app {
namespace {

using rules::Command;
using rules::Side;
using rules::Verb;

void leave(Client& client, Table& table, Side side, const std::string& say) {
    const bool declines = table.log.size() == 1 && side == Side::second;
    const std::string name =
        table.name_of(side).empty() ? client.settings.my_name : table.name_of(side);
    Draft draft{purpose::Farewell{name, declines}, {}, Cause::user};
    // With my last move, so that both sides close the table at the same point.
    if (table.state().writer() != side && table.log.size() > 1) {
        draft.packets.push_back(table.log.at(table.log.size() - 1));
    }
    if (!say.empty()) draft.packets.push_back(add_note(client, table, side, protocol::Chat{say}));
    draft.packets.push_back(add_note(client, table, side, protocol::Quit{}));
    if (withdraw_invitation(client, table)) return;
    // Declining is the user's consent to this one mail. For a proposal, `conclude` sends it.
    if (!table.person && declines) return enqueue(client, table.opponent_address(), draft);
    post_to_opponent(client, table, std::move(draft));
}

// Only another ldb could look at the roll. A seat that is held here sees it once it has rolled.
bool should_hold_link(const Table& table, const rules::Position& faced, const rules::Play& play) {
    const rules::Position next = next_turn(faced, after(faced.board, play));
    return table.seats[next.turn].exchanges_packets() && may_hold_link(table.state(), next) &&
           can_cube_matter(next, engine::CubeConcern::peeking);
}

Result<protocol::Content> content_for(const Table& table, const Turn& turn,
                                      const Command& command) {
    using protocol::Content;
    switch (command.verb) {
        case Verb::roll: return Content{protocol::Roll{}};
        case Verb::offer_double: return Content{protocol::Double{}};
        case Verb::take: return Content{protocol::Take{}};
        case Verb::pass: return Content{protocol::Pass{}};
        case Verb::beaver: return Content{protocol::Beaver{}};
        case Verb::agree: return Content{protocol::Agree{}};
        case Verb::refuse: return Content{protocol::Refuse{}};
        case Verb::resign:
            return Content{protocol::Resign{command.level.value_or(least_resignation(table))}};
        case Verb::move: {
            const auto play = resolve_hops(turn.position.board, *turn.position.dice, command.hops);
            if (!play) return play.error();
            return Content{protocol::Play{*play, should_hold_link(table, turn.position, *play)}};
        }
        case Verb::accept:
        case Verb::decline:
        case Verb::resend:
        case Verb::last:
        case Verb::claim:
        case Verb::abandon:
        case Verb::guest:
        case Verb::extend:
        case Verb::greedy:
        case Verb::autoroll:
        case Verb::leave: break;
    }
    return Error{fmt::format("{} is not a move", name_of(command.verb))};
}

Status take_turn(Client& client, Table& table, const Turn& turn, const Command& command,
                 protocol::Remarks remarks, Cause cause) {
    const Side side = table.state().writer();
    if (command.verb == Verb::roll) {
        // Stored before the dice are shown, so that starting again does not give the cube back.
        table.row.rolled = table.state().roll;
        if (table.state().phase != protocol::Phase::decide) {
            say_aside(client, table, side, remarks.say);
            return {};
        }
    }
    auto content = content_for(table, turn, command);
    if (!content) return content.error();
    remarks.last = (side == table.me() || table.seats[side].plays_by_reply()) &&
                   table.row.wants_last && !table.state().is_last;
    if (Status added = append_packet(client, table, std::move(*content), remarks); !added) {
        return added;
    }
    post_move(client, table, cause);
    return {};
}

Status set_greedy(Client& client, Table& table, bool turns_off) {
    const int game = turns_off ? 0 : static_cast<int>(table.log.results().size()) + 1;
    if (!turns_off && (table.log.size() == 1 || table.state().position.board.has_contact())) {
        return Error{"greedy is for a race, and a hit is still possible"};
    }
    if (std::exchange(table.row.greedy_game, game) == game) return {};
    // A guest would get a mail for it, and sees it with each play.
    if (table.their_seat().exchanges_packets()) {
        say_aside(client, table, table.me(),
                  turns_off ? "(greedy is off)"
                            : "(greedy is on: ldb plays my checkers for the rest of this game)");
    }
    return {};
}

Status manage_table(Client& client, Table& table, rules::Side side, const Command& command,
                    const std::string& say, Cause cause) {
    if (command.verb == Verb::last && !table.terms().permanent)
        return Error{words::describe(words::Refusal{words::Refusal::Reason::not_a_series})};
    say_aside(client, table, side, say);
    if (command.verb == Verb::extend) return extend_time(client, table, command.seconds);
    if (command.verb == Verb::greedy) return set_greedy(client, table, command.turns_off);
    if (command.verb == Verb::resend) remind(client, table, cause);
    if (command.verb == Verb::claim) claim_on_time(client, table);
    if (command.verb == Verb::abandon) abandon_table(client, table);
    if (command.verb == Verb::last) table.row.wants_last = true;
    if (command.verb == Verb::autoroll) table.row.autoroll = !command.turns_off;
    return {};
}

// The commands that are about the table, and so need not be among the turn's verbs.
bool is_always_allowed(const Client& client, const Table& table, Verb verb) {
    if (closure_of(client, table) == Closure::open) {
        return verb == Verb::leave || verb == Verb::last || verb == Verb::extend ||
               verb == Verb::greedy || verb == Verb::autoroll;
    }
    // The mail that closed a table can be lost like any other.
    return verb == Verb::resend && table.their_seat().exchanges_packets() && table.person &&
           (table.state().phase == protocol::Phase::over || table.quit_of(table.me()) != nullptr ||
            ending_of(table).stopped_at > 0);
}

}  // namespace

Status act(Client& client, Table& table, Side side, const Command& command,
           protocol::Remarks remarks, Cause cause) {
    const Turn turn = turn_at(client, table, side);
    const Verb verb = command.verb;
    if (!turn.allows(verb) && !is_always_allowed(client, table, verb)) {
        return explain_refusal(client, table, turn, verb);
    }
    if (verb == Verb::accept) return accept_invitation(client, table, side, {remarks, cause});
    if (verb == Verb::decline || verb == Verb::leave) {
        leave(client, table, side, remarks.say);
        return {};
    }
    constexpr std::array kAboutTheTable{Verb::resend, Verb::last,   Verb::claim,   Verb::abandon,
                                        Verb::extend, Verb::greedy, Verb::autoroll};
    if (std::ranges::count(kAboutTheTable, verb) > 0)
        return manage_table(client, table, side, command, remarks.say, cause);
    return take_turn(client, table, turn, command, std::move(remarks), cause);
}

void say_aside(Client& client, Table& table, Side side, const std::string& text) {
    if (text.empty()) return;
    const protocol::Packet note = add_note(client, table, side, protocol::Chat{text});
    post_to_opponent(client, table, {purpose::Chat{table.name_of(side)}, {note}, Cause::user});
}

}  // namespace ldb::app
