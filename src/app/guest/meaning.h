// What a guest's command means. It is worked out once for each line.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "rules/command.h"

namespace ldb::app {

inline constexpr std::string_view kAskWhenClose = "ask me when it is close";
inline constexpr std::string_view kAskOnce = "ask me before my next roll";

// What a guest can want besides a move.
enum class Intent {
    none,
    stop,
    rematch,
    // At a table.
    help,
    board,
    last,
    away,
    ask_once,
    ask_always,
    ask_when_close,
    ask_never,
    // In an event.
    withdraw,
    standings,
    challenge,
};

// To an invitation, where "I'm in" and "no" are as good as the verbs.
enum class Answer { none, accept, decline };

struct Meaning {
    // In lower case, and ready for the command language, or else a choice's number: "12" or "#12".
    // It may well be no command.
    std::string command;
    Intent intent = Intent::none;
    Answer answer = Answer::none;
    // As the command language reads it.
    std::optional<rules::Command> parsed;
    std::optional<int> number;
    // In seconds, if the intent is `away` and the time is allowed.
    std::optional<std::int64_t> time_away;
    // It is notation, with a / or a - in it.
    bool is_play = false;
    // A verb that is cut short may be an initial, a title or another word: "P", "Dr.", "Ta".
    bool is_fragment = false;
    // A play, or a verb in full.
    bool is_spelled_out = false;
    bool says_yes = false;

    [[nodiscard]] bool says_stop() const { return intent == Intent::stop; }
    // It asks for something other than a move at a table.
    [[nodiscard]] bool is_request() const;
    [[nodiscard]] bool is_about_event() const;
    // A verb, a play or a number.
    [[nodiscard]] bool is_move() const;
    // It is a command in full, which no signature or footer would be by chance.
    [[nodiscard]] bool is_unmistakable() const;
};

Meaning meaning_of(std::string command);

bool is_notation(const std::string& text);
std::optional<int> choice_number(std::string_view command);
bool cannot_be_undone(std::string_view command);

// These take what `as_typed` returns.
bool hesitates(std::string_view text);
bool is_about_mail(std::string_view text);

}  // namespace ldb::app
