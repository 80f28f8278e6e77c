// Anything that can send a mail.
#pragma once

#include <optional>
#include <string>

#include "mail/send/outgoing.h"

namespace ldb::mail {

struct SendFailure {
    // Permanent means that the server knows no such recipient. All else may pass or be mended.
    enum class Kind { temporary, permanent };
    // Whose mail it holds up, as far as can be told.
    enum class Scope { everyone, recipient };

    Kind kind = Kind::temporary;
    std::string reason;
    Scope scope = Scope::everyone;
};

class Mailer {
public:
    Mailer() = default;
    Mailer(const Mailer&) = delete;
    Mailer& operator=(const Mailer&) = delete;
    virtual ~Mailer() = default;

    // Nothing, once the mail is in other hands.
    [[nodiscard]] virtual std::optional<SendFailure> send(const Outgoing& mail) = 0;
};

}  // namespace ldb::mail
