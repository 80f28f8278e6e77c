#include "app/actions.h"

#include <fmt/core.h>

#include "app/catch_up.h"
#include "app/guest.h"
#include "app/invitations.h"
#include "app/turn.h"
#include "app/upkeep.h"
#include "base/charset.h"
#include "base/printable.h"
#include "base/text.h"

namespace ldb::app {
namespace {

using rules::Command;
using rules::Side;
using rules::Verb;

void say_aside(Client& client, Table& table, Side side, const std::string& text) {
    if (text.empty()) return;
    const std::string name = table.name_of(side);
    post_to_opponent(client, table,
                     {"A message from " + name,
                      quotation(name, {text}).substr(1),
                      {add_note(client, table, side, protocol::Chat{text})},
                      Cause::user});
}

void leave(Client& client, Table& table, Side side, const std::string& say) {
    const bool declines = table.log.size() == 1 && side == Side::second;
    const std::string name =
        table.name_of(side).empty() ? client.settings.my_name : table.name_of(side);
    const std::string news = name + (declines ? " declined the invitation" : " left the table");
    Draft draft = farewell(news, Cause::user);
    // With my last move, so that both sides close the table at the same point.
    if (table.state().writer() != side && table.log.size() > 1) {
        draft.packets.push_back(table.log.at(table.log.size() - 1));
    }
    if (!say.empty()) {
        draft.text += quotation(name, {say});
        draft.packets.push_back(add_note(client, table, side, protocol::Chat{say}));
    }
    draft.packets.push_back(add_note(client, table, side, protocol::Quit{}));
    // Declining is the user's consent to this one mail. A refused proposal concerns nobody else.
    if (!table.person && declines) return post_to(client, table.opponent_address(), draft);
    post_to_opponent(client, table, std::move(draft));
}

Result<protocol::Content> content_for(const Table& table, const Turn& turn,
                                      const Command& command) {
    using protocol::Content;
    switch (command.verb) {
        case Verb::roll: return Content{protocol::Roll{}};
        case Verb::offer_double: return Content{protocol::Double{}};
        case Verb::take: return Content{protocol::Take{}};
        case Verb::pass: return Content{protocol::Pass{}};
        case Verb::agree: return Content{protocol::Agree{}};
        case Verb::refuse: return Content{protocol::Refuse{}};
        case Verb::resign:
            return Content{protocol::Resign{command.level.value_or(least_resignation(table))}};
        case Verb::move: {
            const auto play = resolve_hops(turn.position.board, *turn.position.dice, command.hops);
            if (!play) return play.error();
            return Content{protocol::Play{*play}};
        }
        case Verb::accept:
        case Verb::decline:
        case Verb::resend:
        case Verb::last:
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
    remarks.last = (side == table.me() || table.row.opponent == store::Opponent::guest) &&
                   table.row.wants_last && !table.state().is_last;
    if (Status added = append_packet(client, table, std::move(*content), remarks); !added) {
        return added;
    }
    post_move(client, table, cause);
    return {};
}

// The commands that are about the table, and so need not be among the turn's verbs.
bool is_always_allowed(const Client& client, const Table& table, Verb verb) {
    if (closure_of(client, table) == Closure::open) {
        return verb == Verb::leave || verb == Verb::last;
    }
    // The mail that closed a table can be lost like any other.
    return verb == Verb::resend && table.is_by_mail() && table.person &&
           (table.state().phase == protocol::Phase::over || table.quit_of(table.me()) != nullptr);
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
    } else if (verb == Verb::resend) {
        say_aside(client, table, side, remarks.say);
        table.is_by_mail() ? resend(client, table, cause) : remind_guest(client, table);
    } else if (verb == Verb::last) {
        if (!table.terms().permanent) return Error{"this table is not a permanent series"};
        say_aside(client, table, side, remarks.say);
        table.row.wants_last = true;
    } else {
        return take_turn(client, table, turn, command, std::move(remarks), cause);
    }
    return {};
}

Status perform(Client& client, const std::string& id, const Command& command, const Extras& extras,
               std::optional<int> expected_length) {
    const auto say = clean_text(extras.say, protocol::kLongestComment);
    if (!say) return say.error();
    store::Transaction transaction{client.database};
    Table table = load_table(client, id);
    if (expected_length && expected_length != table.log.size()) {
        return Error{"the game has moved on since you saw it; look again"};
    }
    const bool insists = extras.strict && command.verb == Verb::accept &&
                         turn_at(client, table, table.me()).allows(Verb::accept);
    Status done = insists ? accept_invitation(client, table, table.me(),
                                              {{*say}, Cause::user, DiceWish::strict})
                          : act(client, table, table.me(), command, {*say}, Cause::user);
    if (!done) return done;
    conclude(client, table, Witness::user);
    transaction.commit();
    return {};
}

Status chat(Client& client, const std::string& id, const std::string& text) {
    const auto words = clean_text(text, protocol::kLongestChat);
    if (!words) return words.error();
    if (words->empty()) return Error{"there is nothing to say"};
    store::Transaction transaction{client.database};
    Table table = load_table(client, id);
    if (table.state().phase == protocol::Phase::invited) {
        return Error{"the invitation must be accepted first"};
    }
    say_aside(client, table, table.me(), *words);
    if (table.row.opponent == store::Opponent::guest && !write_to_guest(client, table, *words)) {
        return Error{"the guest has asked for no more mail"};
    }
    conclude(client, table, Witness::user);
    transaction.commit();
    return {};
}

void mark_seen(Client& client, const std::string& id) {
    const auto summary = store::find_summary(client.database, id);
    if (!summary || !summary->unseen) return;
    store::Transaction transaction{client.database};
    Table table = load_table(client, id);
    conclude(client, table, Witness::user);
    transaction.commit();
}

Result<std::string> clean_text(std::string_view text, std::size_t limit) {
    std::string cleaned{trim(printable_lines(decode_text(text)))};
    if (cleaned.size() <= limit) return cleaned;
    return Error{fmt::format("the text has {} bytes, and the limit is {}", cleaned.size(), limit)};
}

}  // namespace ldb::app
