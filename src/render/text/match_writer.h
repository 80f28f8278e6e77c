// Writes a match for other programs, or for people.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "record/match.h"

namespace ldb::render {

enum class Format { mat, sgf, transcript };

// By the ending, in any case: .mat, .sgf or .txt.
std::optional<Format> format_for(std::string_view path);

struct Written {
    // UTF-8.
    std::string text;
    // The rules and the content that the format cannot hold.
    std::vector<std::string> warnings;
};

Written write_match(const record::Match& match, Format format);

// Whether `write_match` wrote this text, in any format and any release.
bool is_written_match(std::string_view text);

}  // namespace ldb::render
