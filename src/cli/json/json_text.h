// What every writer of JSON uses.
#pragma once

#include <nlohmann/json.hpp>

#include <string>

namespace ldb::cli {

using Json = nlohmann::ordered_json;

// On one line. Bytes that are not UTF-8 are replaced.
inline std::string dumped(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace ldb::cli
