// The `name=value` lines of .ldbrc and the people file, however an editor has saved them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ldb::app {

struct ConfigLine {
    enum class Kind { blank, comment, setting, malformed };

    Kind kind = Kind::blank;
    int line = 0;
    // In lower case. Of a malformed line, its first word.
    std::string name;
    std::string value;
    std::string whole;
};

std::vector<ConfigLine> parse_config_lines(std::string_view bytes);

// Without the quotation marks that people put round a name or a path out of habit.
std::string_view unquoted(std::string_view value);
// The same, and without a "# remark" after it, for values that cannot hold a '#'.
std::string_view bare_word(std::string_view value);

// The same for a name, which may hold a '#': in quotation marks, within a word, or as in "No. #1".
std::string_view bare_name(std::string_view value);

}  // namespace ldb::app
