#include "base/terminal_loan.h"

#include <fcntl.h>
#include <pthread.h>
#include <unistd.h>

#include <csignal>

namespace ldb {
namespace {

// Using the terminal from the background would stop this process.
void as_if_in_foreground(auto work) {
    sigset_t blocked;
    sigset_t before;
    sigemptyset(&blocked);
    sigaddset(&blocked, SIGTTOU);
    pthread_sigmask(SIG_BLOCK, &blocked, &before);
    work();
    pthread_sigmask(SIG_SETMASK, &before, nullptr);
}

}  // namespace

TerminalLoan::~TerminalLoan() {
    if (!terminal_) return;
    as_if_in_foreground([this] {
        tcsetpgrp(terminal_.number(), getpgrp());
        tcsetattr(terminal_.number(), TCSANOW, &modes_);
    });
}

bool TerminalLoan::lend_to(pid_t process_group) {
    if (terminal_) return true;
    Descriptor terminal{open("/dev/tty", O_RDWR | O_CLOEXEC)};
    // A screen takes keys one by one, and not by the line.
    if (!terminal || tcgetpgrp(terminal.number()) != getpgrp() ||
        tcgetattr(terminal.number(), &modes_) != 0 || (modes_.c_lflag & ICANON) == 0 ||
        tcsetpgrp(terminal.number(), process_group) != 0) {
        return false;
    }
    terminal_ = std::move(terminal);
    return true;
}

void TerminalLoan::discard_typing() const {
    if (terminal_) as_if_in_foreground([this] { tcflush(terminal_.number(), TCIFLUSH); });
}

}  // namespace ldb
