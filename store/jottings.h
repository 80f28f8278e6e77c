// The small things: named facts, marks of what has been done, notices, and notes on moves.
#pragma once

#include <string>
#include <vector>

#include "store/sqlite.h"

namespace ldb::store {

// Empty when it was never set.
std::string fact(Database& database, const std::string& name);
void set_fact(Database& database, const std::string& name, const std::string& value);

// True the first time only.
bool set_mark(Database& database, const std::string& mark, const std::string& value = "set");
// Empty when it was never set.
std::string marked(Database& database, const std::string& mark);

// Something to tell the user, kept until a run that has a user takes it.
struct Notice {
    // News is what a look at the table would show anyway. The numbers are stored.
    enum class Kind { news = 0, warning = 1, message = 2 };

    std::int64_t id = 0;
    Kind kind = Kind::news;
    std::string text;

    static void columns(auto& row, auto each) {
        each("id", row.id);
        each("kind", row.kind);
        each("text", row.text);
    }
};

void add_notice(Database& database, Notice::Kind kind, const std::string& text);
std::vector<Notice> notices_after(Database& database, std::int64_t id);
void remove_notice(Database& database, std::int64_t id);

// The user's note on a move of one of their tables.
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
