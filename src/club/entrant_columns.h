// Which columns of a sheet hold people's addresses and names.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "club/sheet.h"

namespace ldb::club {

// Where a list has several columns, the first that is filled in counts for a row.
struct EntrantColumns {
    // The rows before this one are the header, and any title above it. It is 0 with no header.
    std::size_t first_row = 0;
    // Empty if the header and the cells show that there are none.
    std::vector<std::size_t> addresses;
    // A column that holds other addresses, and is just as likely to be the one that is meant.
    std::optional<std::size_t> rival;
    std::vector<std::size_t> names;
    std::vector<std::size_t> first_names;
    std::vector<std::size_t> last_names;
    // For a row that has none of those.
    std::vector<std::size_t> other_names;
};

// By the header if there is one, and otherwise by what the cells look like.
EntrantColumns find_columns(std::span<const SheetRow> rows);

// Both are empty if the row gives none.
std::string_view address_in(const SheetRow& row, const EntrantColumns& columns);
std::string name_in(const SheetRow& row, const EntrantColumns& columns);

}  // namespace ldb::club
