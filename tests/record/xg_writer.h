// Writes eXtreme Gammon's files, for the tests, the fuzzer and the benchmark.
#pragma once

#include <string>

#include "record/match.h"
#include "record/xg/xg_archive.h"

namespace ldb::test {

inline constexpr std::size_t kXgRecord = 2560;

// Noise stands where the analysis would. Comments must be RTF or plain ASCII.
record::XgContents xg_contents(const record::Match& match);
// As an .xgp holds it.
record::XgContents xg_contents(const rules::Position& position, const std::string& comment = "");
std::string xg_file(const record::XgContents& contents);

void put_number(std::string& bytes, std::size_t at, std::int64_t number);

}  // namespace ldb::test
