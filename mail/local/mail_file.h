// Scans files that hold any number of messages: an mbox, saved mail or bare bodies.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/files.h"
#include "base/result.h"
#include "mail/scan/delivery.h"

namespace ldb::mail {

struct MailFile {
    std::string path;
    FileStatus status;
    // This file's part of the last cursor.
    std::string_view mark;
};

// Returns each file's new mark, or why it could not be read. A file that has only grown is read
// from the start of what was its last message.
std::vector<Result<std::string>> scan_files(const std::vector<MailFile>& files, Delivery& delivery);

// Whether a part of a cursor came from `scan_files`.
bool is_mark_of_file(std::string_view mark);

// For a pipe or a device, which can be read only once.
Status scan_stream(const std::string& path, Delivery& delivery);

}  // namespace ldb::mail
