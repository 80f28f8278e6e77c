// The output of -json. Scripts rely on these fields: add to them, and never rename or remove one.
#pragma once

#include <string>
#include <vector>

#include "record/reading.h"
#include "session/tables/reports.h"

namespace ldb::cli {

std::string to_json(const std::vector<app::Listed>& tables);
std::string to_json(const session::Snapshot& snapshot);
std::string to_json(const app::Standings& standings);
std::string to_json(const rules::Position& position);
std::string to_json(const record::Reading& reading);

}  // namespace ldb::cli
