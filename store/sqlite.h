// SQLite with owners for its handles, bound values only, and failures as exceptions.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

struct sqlite3;
struct sqlite3_stmt;

namespace ldb::store {

// The file is ours, but what it holds cannot be right.
class Damaged : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

// Bytes rather than text.
struct Blob {
    std::string bytes;
};

class Database;

// One run of a statement.
class Query {
public:
    Query(Query&&) = default;
    Query& operator=(Query&&) = delete;

    void bind(std::int64_t number);
    void bind(std::string_view text);
    void bind(const Blob& blob);
    template <class Enum>
    requires std::is_enum_v<Enum>
    void bind(Enum value) { bind(static_cast<std::int64_t>(value)); }

    // Moves to the next row; false when there is none.
    bool next();

    // Each takes the row's next column.
    void read(std::int64_t& number);
    void read(std::string& text);
    void read(Blob& blob) { read(blob.bytes); }
    template <class Narrow>
    requires std::is_enum_v<Narrow> || std::is_same_v<Narrow, int> || std::is_same_v<Narrow, bool>
    void read(Narrow& value) {
        std::int64_t number = 0;
        read(number);
        value = static_cast<Narrow>(number);
    }

private:
    friend class Database;
    struct Reset {
        void operator()(sqlite3_stmt* statement) const;
    };
    Query(const Database& database, sqlite3_stmt* statement)
        : database_{database}, statement_{statement} {}

    const Database& database_;
    std::unique_ptr<sqlite3_stmt, Reset> statement_;
    int bound_ = 0;
    int column_ = 0;
};

class Database {
public:
    // ":memory:" names a database that is never on disk.
    explicit Database(std::string path);
    // A read-only database from the bytes of a file that someone else made.
    static Database from_untrusted(std::string name, std::string_view bytes);

    [[nodiscard]] const std::string& path() const { return path_; }

    template <class... Values>
    Query query(std::string_view sql, const Values&... values) {
        Query prepared = prepare(sql);
        (prepared.bind(values), ...);
        return prepared;
    }
    // Returns how many rows it changed.
    template <class... Values>
    int run(std::string_view sql, const Values&... values) {
        query(sql, values...).next();
        return changes();
    }
    // The first column of every row.
    template <class T, class... Values>
    std::vector<T> column(std::string_view sql, const Values&... values) {
        std::vector<T> found;
        for (Query rows = query(sql, values...); rows.next();) rows.read(found.emplace_back());
        return found;
    }
    // The first column of the first row, or zero or empty when there is none.
    template <class T, class... Values>
    T value(std::string_view sql, const Values&... values) {
        T found{};
        if (Query rows = query(sql, values...); rows.next()) rows.read(found);
        return found;
    }
    void run_script(const std::string& sql);
    [[nodiscard]] std::int64_t last_row() const;

    // Replaces all that `target` holds with a consistent copy of this.
    void copy_to(Database& target);

private:
    friend class Query;
    friend class Transaction;
    struct Close {
        void operator()(sqlite3* handle) const;
        void operator()(sqlite3_stmt* statement) const;
    };

    Query prepare(std::string_view sql);
    [[nodiscard]] int changes() const;
    void check(int code) const;

    std::string path_;
    std::unique_ptr<sqlite3, Close> handle_;
    std::map<std::string, std::unique_ptr<sqlite3_stmt, Close>, std::less<>> statements_;
};

// Rolls back unless it is committed. Inside another transaction it is a part that can fail alone.
class Transaction {
public:
    enum class Purpose { read, write };

    // Writers queue here, so what one reads stays true until it commits.
    explicit Transaction(Database& database, Purpose purpose = Purpose::write);
    Transaction(const Transaction&) = delete;
    Transaction& operator=(const Transaction&) = delete;
    ~Transaction();

    void commit();

private:
    Database& database_;
    bool is_nested_;
    bool is_open_ = true;
};

}  // namespace ldb::store
