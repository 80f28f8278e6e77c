// What is added to every mail from someone: a server's warning above their words, and below them a
// signature, a disclaimer or an advertisement.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "mail/message/line_shapes.h"

namespace ldb::mail {

// Impersonal prose at the top of a mail.
struct Preface {
    enum class Kind {
        // Nothing says that a person did not write it.
        prose,
        // It is set off as a notice is.
        notice,
    };

    std::size_t lines = 0;
    Kind kind = Kind::prose;
    // So many of the lines warn of mail from outside, and are nobody's words whatever follows.
    std::size_t warning_lines = 0;
};
// It ends before any line that `is_answer`. No lines if there is none.
Preface preface_of(Lines lines, const std::function<bool(const std::string&)>& is_answer);

// "Sent from my iPhone"
bool is_advertisement(std::string_view line);

// Takes signatures and disclaimers off the end of `lines`, but none of the first `kept`.
void drop_footers(std::vector<std::string>& lines, std::size_t kept, std::string_view sender);

// For what stands below a whole quotation, where most text is a footer: leaves only the remarks.
void keep_remarks(std::vector<std::string>& lines);

}  // namespace ldb::mail
