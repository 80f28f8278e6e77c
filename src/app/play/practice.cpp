#include "app/play/practice.h"

#include "app/play/conclude.h"
#include "app/table/ending.h"
#include "app/table/history.h"
#include "app/table/people.h"
#include "base/format.h"
#include "base/text.h"
#include "rules/legal_plays.h"
#include "store/annotations.h"

namespace ldb::app {
namespace {

// A move that autosend would at once make again is no place to go back to.
bool was_a_decision(const Client& client, const protocol::Entry& entry) {
    if (is_automatic(entry.packet->content)) return false;
    const rules::Position& faced = entry.effect.faced;
    return !client.settings.autosend || entry.packet.as<protocol::Play>() == nullptr ||
           rules::legal_plays(faced.board, faced.dice.value()).size() > 1;
}

// They would otherwise stand beside whatever is played next.
void forget_remarks_past_the_end(Client& client, Table& table) {
    std::erase_if(table.notes, [&](const protocol::Packet& note) {
        const bool is_late = note->seq > table.log.size();
        if (is_late) store::remove_packet(client.database, note.id().hex());
        return is_late;
    });
    const std::vector<record::Game> games = match_of(table).games;
    for (store::Annotation& note : store::annotations_of(client.database, table.row.id)) {
        if (note.game < std::ssize(games) &&
            note.move < std::ssize(games[static_cast<std::size_t>(note.game)].moves)) {
            continue;
        }
        note.text.clear();
        store::put_annotation(client.database, note);
    }
}

}  // namespace

Status take_back(Client& client, const std::string& id) {
    store::Transaction transaction{client.database};
    Table table = load_table(client, id);
    if (!table.is_practice()) {
        return Error{"a move can be taken back only against the computer"};
    }
    if (table.quit_of(table.me()) != nullptr) return Error{"you have left this table"};
    int seq = table.log.size() - 1;
    while (seq > 0 && (table.log.entry(seq).effect.side != table.me() ||
                       !was_a_decision(client, table.log.entry(seq)))) {
        --seq;
    }
    if (seq == 0) return Error{"you have made no move to take back"};

    const bool had_rolled = table.log.at(seq).as<protocol::Play>() != nullptr;
    for (int later = seq; later < table.log.size(); ++later) {
        store::remove_packet(client.database, table.log.at(later).id().hex());
    }
    table.log = table.log.cut_to(seq);
    forget_remarks_past_the_end(client, table);
    table.row.rolled = had_rolled ? table.state().roll : 0;
    conclude(client, table, SeenBy::user);
    transaction.commit();
    return {};
}

Status save_as(Client& client, const std::string& id, const std::string& title) {
    store::Transaction transaction{client.database};
    Table table = load_table(client, id);
    if (Status named = set_title(client, table, title); !named) return named;
    conclude(client, table, SeenBy::user);
    transaction.commit();
    return {};
}

Status set_title(Client& client, Table& table, const std::string& title) {
    if (!table.person) return Error{"answer the invitation first"};
    if (trim(title) != title || !check_alias(replace_all(title, " ", "_"))) {
        return Error{"a game's name is a few short words with no @, other than computer"};
    }
    const auto holders = store::tables_titled(client.database, title);
    if ((!holders.empty() && holders.front() != table.row.id) ||
        store::person_with_alias(client.database, title)) {
        return Error{fmt::format("the name \"{}\" is taken", title)};
    }
    table.row.title = title;
    return {};
}

std::size_t games_open_to_advice(const Client& client, const Table& table,
                                 const record::Match& match) {
    const bool is_in_play = !table.is_practice() && closure_of(client, table) == Closure::open &&
                            !match.games.empty() && !match.games.back().outcome;
    return match.games.size() - (is_in_play ? 1 : 0);
}

}  // namespace ldb::app
