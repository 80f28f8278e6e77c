// Scans a Maildir: one file to a message, in the folders new/ and cur/.
#pragma once

#include <array>
#include <string>
#include <string_view>

#include "base/result.h"
#include "mail/scan/delivery.h"

namespace ldb::mail {

// In the order that a message passes through them, so that one on the move is not missed.
inline constexpr std::array<std::string_view, 2> kMaildirFolders{"/new", "/cur"};

bool is_maildir(const std::string& path);
// An error if its new/ or cur/ is there and cannot be opened.
Status check_maildir(const std::string& path);

// Takes the Maildir's part of the last cursor, and returns its part of the next.
Result<std::string> scan_maildir(const std::string& path, std::string_view mark,
                                 Delivery& delivery);

}  // namespace ldb::mail
