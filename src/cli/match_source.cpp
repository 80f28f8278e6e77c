#include "cli/match_source.h"

#include "app/history.h"
#include "app/listing.h"
#include "app/practice.h"
#include "base/files.h"
#include "base/text.h"
#include "cli/console.h"

namespace ldb::cli {
namespace {

void add_notes(store::Database& database, const app::Table& table, record::Match& match) {
    for (const store::Annotation& note : store::annotations_of(database, table.row.id)) {
        if (note.is_private || note.game >= std::ssize(match.games)) continue;
        auto& moves = match.games[static_cast<std::size_t>(note.game)].moves;
        if (note.move < std::ssize(moves)) {
            moves[static_cast<std::size_t>(note.move)].comments.push_back(
                {std::nullopt, note.text});
        }
    }
}

bool names_table(const std::string& name) {
    const auto settings = load_settings_quietly();
    if (!settings) return false;
    auto database = open_for_reading(*settings);
    return database && app::find_game(*database, name);
}

}  // namespace

bool names_file(const std::string& name) {
    if (status_of(name) && !is_folder(name)) return true;
    // If it is neither, the error should be about what the user seems to mean.
    const bool looks_like_path =
        is_folder(name) || (name.find_first_of("./") != std::string::npos && !contains(name, "@"));
    return looks_like_path && !names_table(name);
}

Result<MatchSource> load_match(const std::string& name) {
    MatchSource source;
    if (names_file(name)) {
        auto reading = record::read_match_file(name);
        if (!reading) return reading.error();
        source.open_to_advice = reading->match.games.size();
        source.reading = std::move(*reading);
        return source;
    }
    const Status loaded = with_client([&](app::Client& client) -> Status {
        const store::Transaction reading{client.database, store::Transaction::Purpose::read};
        const auto id = app::find_game(client.database, name);
        if (!id) return id.error();
        const app::Table table = load_table(client, *id);
        record::Match match = match_of(table);
        if (match.games.empty()) return Error{"no move has been made at that table"};
        add_notes(client.database, table, match);
        source.open_to_advice = games_open_to_advice(client, table, match);
        source.reading.match = std::move(match);
        source.me = table.me();
        source.is_permanent = table.terms().permanent;
        return {};
    });
    if (!loaded) return loaded.error();
    return source;
}

}  // namespace ldb::cli
