// Sends mail by running the user's `sendcmd`.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

#include "mail/send/mailer.h"

namespace ldb::mail {

// In the command, $a is the address, $s the subject, $f a file with the text and $m a file with
// the whole message. Each arrives as one literal word, however it is quoted. $$ is a dollar sign,
// and any other $name is the shell's. Every failure is temporary: exit codes do not say.
class CommandMailer : public Mailer {
public:
    // The command runs in `home`, where a relative `temp_base` also is.
    CommandMailer(std::string_view sendcmd, std::string home, std::string temp_base,
                  std::chrono::seconds limit, int cancel_descriptor = -1);

    [[nodiscard]] std::optional<SendFailure> send(const Outgoing& mail) override;

private:
    std::string script_;
    std::string home_;
    std::string temp_base_;
    std::chrono::seconds limit_;
    int cancel_descriptor_;
};

}  // namespace ldb::mail
