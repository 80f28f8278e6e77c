// Which columns of a sheet hold people's addresses and names.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>

#include "club/sheet.h"

namespace ldb::club {

struct EntrantColumns {
    // The rows before this one are the header, and any title above it. It is 0 with no header.
    std::size_t first_row = 0;
    std::size_t address = 0;
    std::optional<std::size_t> name;
    std::optional<std::size_t> first_name;
    std::optional<std::size_t> last_name;
};

// By the header if there is one, and otherwise by what the cells look like.
EntrantColumns find_columns(std::span<const SheetRow> rows);

// Empty if the row gives none.
std::string name_in(const SheetRow& row, const EntrantColumns& columns);

}  // namespace ldb::club
