// The syntax of the Smart Game Format, which knows nothing of backgammon.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ldb::record {

struct SgfProperty {
    std::string_view name;
    // All of "[one][two]", still escaped. Analysis is most of a file, and is never taken apart.
    std::string_view bracketed;

    [[nodiscard]] std::vector<std::string> values() const;
    [[nodiscard]] std::string value() const;
};

// Steps through the main line of each game. Views point into the text.
class SgfCursor {
public:
    explicit SgfCursor(std::string_view text) : rest_{text} {}

    // Each returns false, or nothing, at the end of the file, the game or the node.
    bool next_game();
    bool next_node();
    std::optional<SgfProperty> next_property();

    // Whether the file ended inside a game.
    [[nodiscard]] bool is_cut_short() const { return rest_.empty() && depth_ > 0; }

private:
    std::string_view rest_;
    std::size_t depth_ = 0;
};

// As it goes between brackets.
std::string sgf_escaped(std::string_view text);

}  // namespace ldb::record
