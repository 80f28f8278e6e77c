#include "store/sent.h"

#include "store/fields.h"
#include "store/rows.h"

namespace ldb::store {
namespace {

// What nothing searches by.
struct Contents {
    Letter& letter;
    auto fields() {
        return std::tie(letter.sender, letter.kind, letter.details.bytes, letter.packets.bytes,
                        letter.automatic, letter.created, letter.returns);
    }
};

struct SentRow : SentLetter {
    Blob contents;

    static void columns(auto& row, auto each) {
        each("id", row.letter.id);
        each("table_id", row.letter.table);
        each("person", row.letter.person);
        each("recipient", row.letter.recipient);
        each("mail", row.mail);
        each("sent_at", row.sent_at);
        each("turn", row.letter.turn);
        each("waits_since", row.letter.waits_since);
        each("failure", row.failure);
        each("retry_at", row.retry_at);
        each("letter", row.contents);
    }
};

template <class... Values>
std::vector<SentLetter> sent_where(Database& database, const std::string& condition,
                                   const Values&... values) {
    std::vector<SentLetter> letters;
    for (SentRow& row : select_rows<SentRow>(database, "sent WHERE " + condition, values...)) {
        Contents contents{row.letter};
        read_bytes(row.contents.bytes, contents);
        letters.push_back(std::move(row));
    }
    return letters;
}

}  // namespace

void put_sent(Database& database, SentLetter sent) {
    Contents contents{sent.letter};
    Blob bytes{bytes_of(contents)};
    put_row(database, "sent", SentRow{std::move(sent), std::move(bytes)});
}

void remove_sent(Database& database, std::int64_t id) {
    database.run("DELETE FROM sent WHERE id = ?", id);
}

void remove_sent_before(Database& database, std::int64_t time) {
    // Ids rise with time, so the search ends at the first letter that is young enough.
    database.run(
        "DELETE FROM sent WHERE id < (SELECT id FROM sent WHERE sent_at >= ?1 ORDER BY id LIMIT 1) "
        "AND (failure = '' OR turn = '')",
        time);
}

std::vector<SentLetter> sent_in_mail(Database& database, const std::string& mail) {
    return sent_where(database, "mail = ? ORDER BY id", mail);
}

std::vector<SentLetter> sent_for_table(Database& database, const std::string& table) {
    return sent_where(database, "table_id = ? ORDER BY id", table);
}

std::vector<SentLetter> returned_letters(Database& database) {
    return sent_where(database, "failure != '' ORDER BY +id");
}

void remove_returned(Database& database, const std::string& prefix, const std::string& spared) {
    database.run(
        "DELETE FROM sent WHERE failure != '' AND turn >= ?1 AND turn < ?1 || '~' AND turn != ?2 "
        "AND retry_at = 0",
        prefix, spared);
}

std::optional<HeldTurn> held_turn(Database& database, const std::string& turn) {
    std::optional<HeldTurn> held;
    Query rows = database.query(
        "SELECT waits_since, 0 FROM outbox WHERE turn != '' AND turn = ?1 UNION ALL "
        "SELECT waits_since, retry_at = 0 FROM sent WHERE failure != '' AND turn = ?1",
        turn);
    for (HeldTurn one; rows.next();) {
        rows.read(one.since);
        rows.read(one.is_returned);
        held = !held ? one
                     : HeldTurn{std::min(held->since, one.since),
                                held->is_returned || one.is_returned};
    }
    return held;
}

std::vector<std::string> tables_with_held_turns(Database& database) {
    return database.column<std::string>(
        "SELECT table_id FROM outbox WHERE turn != '' UNION "
        "SELECT table_id FROM sent WHERE failure != '' AND turn != ''");
}

std::int64_t first_sent(Database& database, const std::string& turn) {
    return database.value<std::int64_t>("SELECT min(sent_at) FROM sent WHERE turn = ?", turn);
}

}  // namespace ldb::store
