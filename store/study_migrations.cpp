// The formats of the study file. A released step never changes.

#include <array>

#include "store/migrations.h"

namespace ldb::store {
namespace {

constexpr const char* kToStudyFormat1 = R"(
CREATE TABLE analyses (
    game TEXT NOT NULL, method TEXT NOT NULL, engine INTEGER NOT NULL, moves BLOB NOT NULL,
    PRIMARY KEY (game, method)
) STRICT;

CREATE TABLE my_games (
    id TEXT PRIMARY KEY, match TEXT NOT NULL, table_id TEXT NOT NULL, opponent TEXT NOT NULL,
    played INTEGER NOT NULL, depth INTEGER NOT NULL, tallies BLOB NOT NULL
) STRICT;
CREATE INDEX my_games_by_table ON my_games (table_id);

CREATE TABLE problems (
    position BLOB PRIMARY KEY, game TEXT NOT NULL, kind INTEGER NOT NULL, made TEXT NOT NULL,
    best TEXT NOT NULL, loss INTEGER NOT NULL, opponent TEXT NOT NULL, played INTEGER NOT NULL,
    due INTEGER NOT NULL, pause INTEGER NOT NULL
) STRICT;
CREATE INDEX problems_in_order ON problems (due, played DESC, loss DESC, kind);
CREATE INDEX problems_by_game ON problems (game);

CREATE TABLE studied_tables (
    id TEXT PRIMARY KEY, games INTEGER NOT NULL, closed INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
)";

// Format 1 kept no moves, so the user's tables are read again. Games from files stay as they were
// counted until those files are analyzed again.
constexpr const char* kToStudyFormat2 = R"(
CREATE TABLE game_records (
    id TEXT PRIMARY KEY, match TEXT NOT NULL, number INTEGER NOT NULL, side INTEGER NOT NULL,
    sgf TEXT NOT NULL
) STRICT;
CREATE INDEX game_records_by_match ON game_records (match, number);

ALTER TABLE my_games ADD COLUMN engine INTEGER NOT NULL DEFAULT 0;
CREATE INDEX my_games_by_engine ON my_games (engine);
DELETE FROM studied_tables;

ALTER TABLE problems ADD COLUMN subject INTEGER NOT NULL DEFAULT 0;
ALTER TABLE problems ADD COLUMN is_kept INTEGER NOT NULL DEFAULT 0;
ALTER TABLE problems ADD COLUMN note TEXT NOT NULL DEFAULT '';
UPDATE problems SET subject = CASE made WHEN 'no double' THEN 1 WHEN 'double' THEN 2
    WHEN 'take' THEN 3 WHEN 'beaver' THEN 3 WHEN 'pass' THEN 4 ELSE 0 END;
DROP INDEX problems_in_order;
CREATE INDEX problems_in_order ON problems (due, played DESC, loss DESC, kind, subject);
)";

}  // namespace

std::span<const char* const> study_migrations() {
    static constexpr std::array kSteps{kToStudyFormat1, kToStudyFormat2};
    return kSteps;
}

}  // namespace ldb::store
