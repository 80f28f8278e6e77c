// Marks: records of what has been done, whose first value stands. Each has a name and a type;
// app/memory/marks.h lists them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "store/facts.h"

namespace ldb::store {

// The numbers are stored.
enum class Keeping {
    for_good = 0,
    // Pruned once its table has long been closed.
    while_in_play = 1,
    // Copied with its table to the user's other computers. It is never pruned, since the folder
    // would bring it back.
    shared = 2,
};

template <class Value, Keeping kKeeping>
struct KeptMark {
    std::string name;
};
template <class Value = Flag>
using Mark = KeptMark<Value, Keeping::for_good>;
template <class Value = Flag>
using PassingMark = KeptMark<Value, Keeping::while_in_play>;
template <class Value = Flag>
using SharedMark = KeptMark<Value, Keeping::shared>;

struct MarkRow {
    std::string name;
    std::string value;
    Keeping keeping = Keeping::for_good;
    // Empty for one that is kept for good.
    std::string table;
    bool is_copied = false;

    static void columns(auto& row, auto each) {
        each("mark", row.name);
        each("value", row.value);
        each("keeping", row.keeping);
        each("table_id", row.table);
        each("is_copied", row.is_copied);
    }
};

// False, with no change, if one of that name is there.
bool add_mark(Database& database, const MarkRow& row);
void remove_mark_named(Database& database, const std::string& name);
std::string mark_bytes(Database& database, const std::string& name);
std::vector<std::string> bytes_of_marks_starting(Database& database, const std::string& prefix);

template <class Value>
std::string bytes_of_mark(Value value) {
    return std::is_same_v<Value, Flag> ? "set" : bytes_of(value);
}

// Both return true the first time only.
template <class Value>
bool set_mark(Database& database, const Mark<Value>& mark, std::type_identity_t<Value> value = {}) {
    return add_mark(database, {mark.name, bytes_of_mark(std::move(value))});
}
template <class Value, Keeping kKeeping>
bool set_mark(Database& database, const std::string& table, const KeptMark<Value, kKeeping>& mark,
              std::type_identity_t<Value> value = {}) {
    static_assert(kKeeping != Keeping::for_good);
    return add_mark(database, {mark.name, bytes_of_mark(std::move(value)), kKeeping, table});
}

template <class Value, Keeping kKeeping>
bool has_mark(Database& database, const KeptMark<Value, kKeeping>& mark) {
    return !mark_bytes(database, mark.name).empty();
}

template <class Value, Keeping kKeeping>
std::optional<Value> marked(Database& database, const KeptMark<Value, kKeeping>& mark) {
    const std::string bytes = mark_bytes(database, mark.name);
    return bytes.empty() ? std::nullopt : std::optional{value_in<Value>(bytes)};
}

template <class Value>
void remove_mark(Database& database, const PassingMark<Value>& mark) {
    remove_mark_named(database, mark.name);
}

// Of all whose names begin with this one's.
template <class Value, Keeping kKeeping>
std::vector<Value> marked_starting(Database& database, const KeptMark<Value, kKeeping>& beginning) {
    std::vector<Value> values;
    for (const std::string& bytes : bytes_of_marks_starting(database, beginning.name))
        values.push_back(value_in<Value>(bytes));
    return values;
}

std::vector<MarkRow> marks_to_copy(Database& database, const std::string& table);
void note_mark_copied(Database& database, const std::string& name);

// Drops the passing marks and facts of the tables that closed before then, or are gone. An entry to
// an event never closes.
void prune_closed_tables(Database& database, std::int64_t before);

}  // namespace ldb::store
