// Named facts, which change, and marks of what has been done, which do not.
#pragma once

#include <string>
#include <vector>

#include "store/sqlite.h"

namespace ldb::store {

// Empty when it was never set.
std::string fact(Database& database, const std::string& name);
void set_fact(Database& database, const std::string& name, const std::string& value);
void forget_facts(Database& database, const std::string& prefix);

// True the first time only.
bool set_mark(Database& database, const std::string& mark, const std::string& value = "set");
// Empty when it was never set.
std::string marked(Database& database, const std::string& mark);
std::vector<std::string> marked_starting(Database& database, const std::string& prefix);

}  // namespace ldb::store
