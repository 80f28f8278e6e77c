#include "app/guest/line.h"

#include <map>

#include "app/guest/spoken_play.h"
#include "app/guest/typing.h"

namespace ldb::app {
namespace {

// "no. 12" and "option 12" become "#12".
std::string with_number_sign(const std::string& command) {
    for (const std::string_view sign : {"#", "number", "no.", "nr.", "nr", "option", "choice"}) {
        if (!command.starts_with(sign)) continue;
        std::string marked = '#' + std::string{trim(command.substr(sign.size()))};
        if (choice_number(marked)) return marked;
    }
    return command;
}

std::string command_in(std::string typed) {
    static const std::map<std::string, std::string> usual{
        {"accepted", "accept"},
        {"agreed", "agree"},
        {"declined", "decline"},
        {"take it", "take"},
        {"no double", "roll"},
        {"roll the dice", "roll"},
        {"redouble", "double"},
        {"i'm back", "away 0"},
        {"am back", "away 0"},
        {"help?", "help"},
        {"board?", "board"},
        {"rematch?", "rematch"},
        {"ask me when it's close", std::string{kAskWhenClose}},
        {"ask me when close", std::string{kAskWhenClose}},
        {"always ask me", "autoroll off"},
        {"always roll for me", "autoroll on"}};
    // A question, which would be a command without its courtesies.
    if (opens_with_any(typed, {"will i"})) return typed;
    if (starts_with_any_case(typed, kDeliberately)) typed.erase(0, kDeliberately.size());
    std::string command = replace_all(
        replace_all(without_courtesies(typed), "auto roll", "autoroll"), "auto-roll", "autoroll");
    if (const auto found = usual.find(command); found != usual.end()) return found->second;
    if (is_notation(command)) return command;
    return spoken_play(typed).value_or(with_number_sign(command));
}

}  // namespace

Line::Line(std::string text)
    : written{std::move(text)}, typed{as_typed(written)}, meaning{meaning_of(command_in(typed))} {}

}  // namespace ldb::app
