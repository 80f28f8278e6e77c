// Facts: single values that change. Each has a name and a type; app/memory/facts.h lists them.
#pragma once

#include <string>

#include "store/fields.h"
#include "store/sqlite.h"

namespace ldb::store {

// For a fact or a mark that is only there or not.
struct Flag {};

template <class Value = Flag>
struct Fact {
    std::string name;
    // Set for one that matters only while this table is in play.
    std::string table;
};

std::string fact_bytes(Database& database, const std::string& name);
// With no bytes it is forgotten.
void put_fact(Database& database, const std::string& name, const std::string& table,
              const std::string& bytes);

template <class Value>
bool has_fact(Database& database, const Fact<Value>& which) {
    return !fact_bytes(database, which.name).empty();
}

// Zero or empty if it is not set.
template <class Value>
Value fact(Database& database, const Fact<Value>& which) {
    return value_in<Value>(fact_bytes(database, which.name));
}

template <class Value>
void set_fact(Database& database, const Fact<Value>& which, std::type_identity_t<Value> value) {
    put_fact(database, which.name, which.table, bytes_of(value));
}

inline void set_fact(Database& database, const Fact<>& which) {
    put_fact(database, which.name, which.table, "yes");
}

template <class Value>
void forget_fact(Database& database, const Fact<Value>& which) {
    put_fact(database, which.name, which.table, "");
}

// All whose names begin with this one's.
void forget_facts(Database& database, const Fact<std::string>& beginning);

}  // namespace ldb::store
