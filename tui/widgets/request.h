// What a screen asks its owner to do.
#pragma once

#include <string>

#include "rules/command.h"

namespace ldb::tui {

struct Request {
    enum class Kind {
        // `command`, with `text` as its comment.
        command,
        next_game,
        list,
        quit,
        replay,
        help,
        statistics,
        details,
        hint,
        take_back,
        tutor,
        // For the finished games.
        errors,
        drill,
        page,
        // Each with `text`.
        chat,
        play_again,
        save,
        rename,
    };

    Kind kind = Kind::command;
    rules::Command command;
    std::string text;
    // The tutor has had its say.
    bool is_insisted = false;
};

}  // namespace ldb::tui
