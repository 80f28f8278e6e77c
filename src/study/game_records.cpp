#include "study/game_records.h"

#include "record/file_writers.h"
#include "record/referee.h"
#include "record/sgf/sgf_reader.h"

namespace ldb::study {

std::string record_of(const record::Match& match, std::size_t game) {
    return record::write_sgf(
        {match.rules, match.players, match.event, match.date, {match.games.at(game)}});
}

record::Match match_in(const store::GameRecordRow& row) {
    const auto sheet = record::read_sgf(row.sgf);
    if (!sheet || sheet->games.empty() || row.side < 0 || row.side > 1)
        throw store::Damaged{"the moves of a game cannot be read"};
    return referee(*sheet).match;
}

std::optional<Source> match_around(store::Database& file, const std::string& game) {
    const auto wanted = store::find_game_record(file, game);
    if (!wanted) return std::nullopt;
    Source source{match_in(*wanted), static_cast<rules::Side>(wanted->side)};
    source.match.games.clear();
    for (const store::GameRecordRow& row : store::game_records_of(file, wanted->match)) {
        if (row.id == game) source.game = source.match.games.size();
        source.match.games.push_back(std::move(match_in(row).games.front()));
    }
    return source;
}

}  // namespace ldb::study
