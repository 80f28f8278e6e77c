// What a line of a mail looks like, whatever its language. Lines are trimmed.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace ldb::mail {

using Lines = std::span<const std::string>;

// From the first line that is not empty.
Lines skip_blanks(Lines lines);
// Up to the first line that is empty or quoted.
Lines first_paragraph(Lines lines, std::size_t most);
std::string joined(Lines lines);

bool is_quoted(std::string_view line);
// "------" or "=*=*=*"
bool is_rule(std::string_view line);

// A move can look like neither.
bool has_year(std::string_view written);
bool has_time(std::string_view written);
bool has_address(std::string_view line);

// "Sent: Friday" or "*Sent:* Friday". The label is empty for any other line.
struct Labelled {
    std::string_view label;
    std::string_view value;
};
Labelled split_label(std::string_view line);

// "Ann Lee": two to four words, each with a capital.
bool is_name(std::string_view text);
// "AVISO LEGAL"
bool is_shouted(std::string_view text);
bool ends_sentence(std::string_view line);
// It says "I" or "my", which no company's notice does.
bool is_personal(std::string_view text);

}  // namespace ldb::mail
