// A moment in the life of a table, so that it can be put into words later as it then was.
#pragma once

#include <string>
#include <tuple>

namespace ldb::app {

struct Bookmark {
    std::string table;
    int length = 0;
    // In hexadecimal. Without it in its place, the log has since taken another branch.
    std::string head;
    int notes = 0;
    // The last roll that had been shown.
    int rolled = 0;

    auto fields() { return std::tie(table, length, head, notes, rolled); }
    bool operator==(const Bookmark&) const = default;
};

}  // namespace ldb::app
