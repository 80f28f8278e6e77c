// Why a server would not take a mail, from its reply or from the words of a bounce.
#pragma once

#include <string_view>

namespace ldb::mail {

enum class Cause {
    // No such user or domain, or a mailbox that is closed. Only this is final.
    address,
    // The account or the machine that sent it, so that all its mail fares alike.
    sender,
    // A full mailbox, a policy, or a server in trouble.
    passing,
    unknown,
};

// What the server was refusing. When it is the recipient, a bare 550 says enough.
enum class Refused { recipient, mail };

Cause cause_of(std::string_view words, Refused refused);

}  // namespace ldb::mail
