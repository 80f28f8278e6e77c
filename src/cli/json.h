// The output of -json. Scripts rely on these fields: add to them, and never rename or remove one.
#pragma once

#include <string>
#include <vector>

#include "app/listing.h"
#include "record/reader.h"
#include "tui/table_view.h"

namespace ldb::cli {

std::string to_json(const std::vector<app::Listed>& tables);
std::string to_json(const app::Listed& table, const tui::TableView& view);
std::string to_json(const app::Standings& standings);
std::string to_json(const rules::Position& position);
std::string to_json(const record::Reading& reading);

}  // namespace ldb::cli
