// The warning that a server puts above a person's words, where it would hide their answer.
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

}  // namespace ldb::mail
