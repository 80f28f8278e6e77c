// Lends the terminal to a command that has stopped to ask the user something, such as a passphrase.
#pragma once

#include <sys/types.h>
#include <termios.h>

#include "base/files.h"

namespace ldb {

class TerminalLoan {
public:
    TerminalLoan() = default;
    TerminalLoan(const TerminalLoan&) = delete;
    TerminalLoan& operator=(const TerminalLoan&) = delete;
    // Takes it back in the modes it had.
    ~TerminalLoan();

    // False if ldb is in the background, or has a screen open.
    bool lend_to(pid_t process_group);
    [[nodiscard]] bool is_lent() const { return static_cast<bool>(terminal_); }
    // For a command that was killed: half a password must not reach the shell.
    void discard_typing() const;

private:
    Descriptor terminal_;
    termios modes_{};
};

}  // namespace ldb
