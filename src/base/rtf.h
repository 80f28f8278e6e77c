// Reads the text of a document in the Rich Text Format, as Outlook and eXtreme Gammon write it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace ldb {

inline constexpr std::uint32_t kWesternCodePage = 1252;

// UTF-8, from a character set as Windows numbers them.
std::string in_code_page(std::string_view bytes, std::uint32_t code_page);

// In UTF-8, without fonts, pictures and the targets of links.
std::string rtf_to_text(std::string_view rtf);

}  // namespace ldb
