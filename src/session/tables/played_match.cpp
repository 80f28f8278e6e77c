#include "session/tables/played_match.h"

#include "app/play/practice.h"
#include "app/table/history.h"
#include "base/dates.h"
#include "store/annotations.h"

namespace ldb::session {

PlayedMatch load_played_match(app::Client& client, const std::string& id) {
    const app::Table table = read_table(client, id);
    PlayedMatch played{
        .match = match_of(table),
        .me = table.me(),
        .letters = {table.letter_of(rules::Side::first), table.letter_of(rules::Side::second)},
        .is_permanent = table.terms().permanent};
    played.match.date = local_day(table.row.created);
    played.open_to_advice = games_open_to_advice(client, table, played.match);
    for (store::Annotation& note : store::annotations_of(client.database, id)) {
        played.notes.push_back({note.game, note.move, note.is_private, std::move(note.text)});
    }
    return played;
}

record::Match with_notes(PlayedMatch played) {
    for (const MoveNote& note : played.notes) {
        if (note.is_private || note.game >= std::ssize(played.match.games)) continue;
        auto& moves = played.match.games[static_cast<std::size_t>(note.game)].moves;
        if (note.move >= 0 && note.move < std::ssize(moves)) {
            moves[static_cast<std::size_t>(note.move)].comments.push_back(
                {std::nullopt, note.text});
        }
    }
    return std::move(played.match);
}

void keep_notes(app::Client& client, const std::string& id, const std::vector<MoveNote>& notes) {
    store::Transaction transaction{client.database};
    for (const auto& [game, move, is_private, text] : notes) {
        store::put_annotation(client.database, {id, game, move, is_private, text});
    }
    transaction.commit();
}

}  // namespace ldb::session
