// The JSON of -analyze, -progress and -hint. As in json.h, fields are only ever added.
#pragma once

#include <string>
#include <vector>

#include "engine/analysis/analysis.h"
#include "study/progress.h"

namespace ldb::cli {

// One element of the array that -analyze prints.
std::string to_json(const std::string& source, const record::Match& match,
                    const engine::Analysis& analysis);
std::string to_json(const study::Progress& progress, int problems_due);

std::string to_json(const rules::Position& position, const std::vector<engine::RankedPlay>& plays);
std::string to_json(const rules::Position& position, const std::vector<engine::RolledPlay>& plays);
std::string to_json(const rules::Position& position, const engine::CubeDecision& decision);
std::string to_json(const rules::Position& position, const engine::RolledCube& rolled);

}  // namespace ldb::cli
