// The names and mail addresses in an address book's vCards, of version 2.1, 3 or 4.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"

namespace ldb::club {

struct Card {
    // Where it begins, from 1.
    int line = 0;
    // Both are printable, and empty if it has none. The address is the preferred one, or the first.
    std::string name;
    std::string address;
    // In place of those: it is cut short, or this is text between cards.
    std::optional<Error> fault;
};

bool is_vcard(std::string_view bytes);

// With each property on one line, out of quoted-printable, and in UTF-8 if it names its character
// set. Lines keep their numbers. This works on bytes, since a fold can cut a character in two.
std::string plain_vcards(std::string_view bytes);

// Takes plain cards, as UTF-8. Those that stand for a group are left out.
std::vector<Card> read_vcards(std::string_view text);

}  // namespace ldb::club
