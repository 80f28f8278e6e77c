#include <csignal>
#include <cstdio>
#include <exception>

#include "cli/program/program.h"

int main(int count, char** words) {
    // A dropped connection or a file-size limit is then an error that we can report.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    try {
        return ldb::cli::run({words + 1, words + count});
    } catch (const std::exception& failure) {
        std::fprintf(stderr, "ldb: %s\n", failure.what());
        return ldb::cli::kRefused;
    }
}
