// The user's notes on the moves of their own tables.
#pragma once

#include <string>
#include <vector>

#include "store/sqlite.h"

namespace ldb::store {

struct Annotation {
    std::string table;
    int game = 0;
    int move = 0;
    bool is_private = false;
    std::string text;

    static void columns(auto& row, auto each) {
        each("table_id", row.table);
        each("game", row.game);
        each("move", row.move);
        each("private", row.is_private);
        each("text", row.text);
    }
};

// Empty text removes the note.
void put_annotation(Database& database, const Annotation& annotation);
std::vector<Annotation> annotations_of(Database& database, const std::string& table);

}  // namespace ldb::store
