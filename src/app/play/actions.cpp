#include "app/play/actions.h"

#include "app/outbox/to_guest.h"
#include "app/play/acceptance.h"
#include "app/play/commands.h"
#include "app/play/engine_turns.h"
#include "app/play/invitations.h"
#include "app/play/time_commands.h"
#include "app/table/signing.h"
#include "app/table/turn.h"

namespace ldb::app {

using rules::Command;
using rules::Verb;

namespace {

Status check_is_users(const Table& table) {
    if (table.is_users()) return {};
    return Error{
        "you hold that table for others, and do not play at it; see ldb -event for award, extend "
        "and -say"};
}

}  // namespace

Status perform(Client& client, const std::string& id, const Command& command, const Extras& extras,
               std::optional<int> expected_length) {
    const auto say = clean_text(extras.say, protocol::kLongestComment);
    if (!say) return say.error();
    store::Transaction transaction{client.database};
    Table table = load_table(client, id);
    if (Status mine = check_is_users(table); !mine) return mine;
    if (expected_length && expected_length != table.log.size()) {
        return Error{"the game has moved on since you saw it; look again"};
    }
    if (command.verb == Verb::claim && !extras.force &&
        turn_at(client, table, table.me()).allows(Verb::claim)) {
        if (Status read = check_all_is_read(client, table); !read) return read;
    }
    const bool insists = extras.strict && command.verb == Verb::accept &&
                         turn_at(client, table, table.me()).allows(Verb::accept);
    if (insists && table.proposal() != nullptr && !table.terms().strict) {
        auto redrawn = redraw_as_strict(client, table);
        if (!redrawn) return redrawn.error();
        table = std::move(*redrawn);
    }
    if (command.verb == Verb::guest && turn_at(client, table, table.me()).allows(Verb::guest)) {
        auto seated = carry_on_with_guest(client, std::move(table));
        if (!seated) return seated.error();
        table = std::move(*seated);
        say_aside(client, table, table.me(), *say);
    } else if (Status done = insists ? accept_invitation(client, table, table.me(),
                                                         {{*say}, Cause::user, DiceWish::strict})
                                     : act(client, table, table.me(), command, {*say}, Cause::user);
               !done) {
        return done;
    }
    conclude(client, table, SeenBy::user);
    transaction.commit();
    play_engine_turns(client, table, SeenBy::user);
    return {};
}

Status chat(Client& client, const std::string& id, const std::string& text) {
    const auto words = clean_text(text, protocol::kLongestChat);
    if (!words) return words.error();
    if (words->empty()) return Error{"there is nothing to say"};
    store::Transaction transaction{client.database};
    Table table = load_table(client, id);
    if (Status mine = check_is_users(table); !mine) return mine;
    if (table.state().phase == protocol::Phase::invited) {
        return Error{"the invitation must be accepted first"};
    }
    say_aside(client, table, table.me(), *words);
    // First, since it holds back the letters of a table whose key is lost.
    conclude(client, table, SeenBy::user);
    if (table.their_seat().plays_by_reply() &&
        !write_to_guest(client, table, Occasion::message, *words)) {
        return Error{"the guest has asked for no more mail"};
    }
    transaction.commit();
    return {};
}

void mark_seen(Client& client, const std::string& id) {
    const auto summary = store::find_summary(client.database, id);
    if (!summary || !summary->unseen) return;
    store::Transaction transaction{client.database};
    Table table = load_table(client, id);
    conclude(client, table, SeenBy::user);
    transaction.commit();
}

}  // namespace ldb::app
