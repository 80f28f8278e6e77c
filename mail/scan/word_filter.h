// Decides whether a message mentions one of the words that a scan looks for.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "mail/message/header.h"
#include "mail/message/message.h"
#include "mail/message/mime.h"

namespace ldb::mail {

// Keeps a buffer between calls, so each thread needs its own.
class WordFilter {
public:
    // The words are in lower case and start with "ldb".
    explicit WordFilter(std::vector<std::string> words) : words_{std::move(words)} {}

    // A quick look that errs toward yes, as it does for a message past a limit. It relies on no
    // HTML tag or entity standing within the first three letters of a word.
    bool may_want(const Entity& message);
    [[nodiscard]] bool wants(const Message& message) const;
    [[nodiscard]] const std::vector<std::string>& words() const { return words_; }

private:
    bool may_want(const Part& part);
    [[nodiscard]] bool may_start_word(std::string_view text) const;
    [[nodiscard]] bool may_hold_word(std::string_view text) const;
    bool may_hold_quoted_word(std::string_view encoded);

    std::vector<std::string> words_;
    std::string buffer_;
};

}  // namespace ldb::mail
