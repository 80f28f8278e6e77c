// Reads and writes structs as rows. A row type lists its columns once, in a function
// `columns(row, each)` that calls `each("name", row.member)` for every one.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "store/sqlite.h"

namespace ldb::store {

template <class Row>
std::string column_names() {
    std::string names;
    const Row row{};
    Row::columns(row, [&](const char* name, const auto&) {
        names.append(names.empty() ? "" : ", ").append(name);
    });
    return names;
}

// `from` is the statement from its FROM on.
template <class Row, class... Values>
void visit_rows(Database& database, auto visit, const std::string& from, const Values&... values) {
    static const std::string select = "SELECT " + column_names<Row>() + " FROM ";
    for (Query query = database.query(select + from, values...); query.next();) {
        Row row{};
        Row::columns(row, [&](const char*, auto& member) { query.read(member); });
        visit(std::move(row));
    }
}

template <class Row, class... Values>
std::vector<Row> select_rows(Database& database, const std::string& from, const Values&... values) {
    std::vector<Row> rows;
    visit_rows<Row>(
        database, [&](Row&& row) { rows.push_back(std::move(row)); }, from, values...);
    return rows;
}

template <class Row, class... Values>
std::optional<Row> select_row(Database& database, const std::string& from,
                              const Values&... values) {
    std::vector<Row> rows = select_rows<Row>(database, from + " LIMIT 1", values...);
    if (rows.empty()) return std::nullopt;
    return std::move(rows.front());
}

// Inserts the row, or replaces the one with its primary key.
template <class Row>
void put_row(Database& database, const std::string& table, const Row& row) {
    static const std::string names = column_names<Row>();
    std::string marks;
    Row::columns(row, [&](const char*, const auto&) { marks += marks.empty() ? "?" : ", ?"; });
    Query query =
        database.query("REPLACE INTO " + table + " (" + names + ") VALUES (" + marks + ")");
    Row::columns(row, [&](const char*, const auto& member) { query.bind(member); });
    query.next();
}

}  // namespace ldb::store
