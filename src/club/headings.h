// What a column of a sheet holds, by its heading: a word, or a form's question, in many languages.
#pragma once

#include <string_view>

namespace ldb::club {

// Those from `contact` on may head the addresses, and a later one is the likelier to.
enum class Heading {
    other,
    // "Player" or "Nickname", which serves where there is nothing better.
    about_name,
    name,
    first_name,
    last_name,
    // "Address" or "Alias"
    contact,
    // "Partner's email"
    about_mail,
    // "Username", under which Google Forms gives the address of whoever answered.
    account,
    mail,
};

Heading heading_of(std::string_view cell);

}  // namespace ldb::club
