// One row of the table of options.
#pragma once

#include <string_view>
#include <variant>

#include "cli/options/options.h"

namespace ldb::cli {

using Handler = Status (*)(const Options&);

struct Option {
    std::string_view name;
    // Those in brackets may be left out.
    std::string_view operands;
    std::string_view meaning;
    // An action's handler; or the actions that a modifier goes with, "plain" being none.
    std::variant<Handler, std::string_view> role;
    Status (*check)(std::string_view) = nullptr;

    // Empty for an action.
    [[nodiscard]] std::string_view goes_with() const {
        return role.index() == 0 ? "" : std::get<std::string_view>(role);
    }
};

inline constexpr std::string_view kAnyTerms = "start remotestart event";
// As in 1993 these may stand in a shell alias, whether or not a table is started.
inline constexpr std::string_view kAnyRun = "any";

}  // namespace ldb::cli
