// What the playing screen offers in each state: the keys and the guidance.
#pragma once

#include <optional>
#include <string>
#include <variant>

#include "session/tables/table_view.h"
#include "tui/edition.h"
#include "tui/terminal/input.h"
#include "tui/widgets/request.h"

namespace ldb::tui {

// What a key does on the screen itself.
enum class Action { send_play, next_board, explain_take };
using Meaning = std::variant<rules::Verb, Request::Kind, Action>;

// A key may have several, for different states of the table.
struct Binding {
    Binding(char character, Meaning what) : letter{character}, meaning{what} {}
    Binding(Key pressed, Meaning what) : key{pressed}, meaning{what} {}

    [[nodiscard]] bool matches(const Input& input) const {
        return input.key == key && input.letter() == letter;
    }

    Key key = Key::character;
    char letter = 0;
    Meaning meaning;
};

bool has_finished_game(const session::TableView& view);

bool stands_for(const Input& input, Meaning meaning, const Edition& edition);
// The verb that a key stands for now, if any.
std::optional<rules::Verb> verb_for(const Input& input, const session::TableView& view,
                                    const Edition& edition);
// The keys that work whether or not the command box has room for them.
std::optional<Request::Kind> request_for(const Input& input, const session::TableView& view,
                                         const Edition& edition);
// When there are no dice to play.
std::string guidance_at(const session::TableView& view, const Edition::Words& words);

}  // namespace ldb::tui
