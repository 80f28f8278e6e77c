// A table to show, keys to type at it, and the canvas that comes of them.
#pragma once

#include "base/charset.h"
#include "support/boards.h"
#include "support/catch.h"
#include "support/scratch.h"
#include "tui/screens/game_screen.h"

namespace ldb::tui {

using rules::Side;
using rules::Verb;
using test::roll;

inline constexpr Layout kOriginal{&kOriginalEdition};

inline record::Move their_opening() {
    const rules::Position before{.turn = Side::second, .dice = roll(6, 1)};
    const rules::Play play = rules::Play{}.then({13, 6}).then({8, 1});
    return {Side::second, record::Action::play, before, after(before.board, play), {}, play};
}

inline TableView view_to(std::vector<Verb> verbs, std::optional<rules::Dice> dice) {
    TableView view{.id = "0123456789",
                   .length = 4,
                   .opponent = "Zoë Lee <zoe@example.org>",
                   .names = {"Ann", "Zoë Lee"},
                   .position = position_after(their_opening()),
                   .verbs = std::move(verbs),
                   .dice_assurance = "all rolls checked",
                   .status = "your turn",
                   .events = {"Zoë Lee rolled 6-1 and played 13/7 8/7."},
                   .received = "Good luck!\x1b[2J",
                   .last_plays = {std::nullopt, their_opening()},
                   .match = {.games = {{.moves = {their_opening()}}}}};
    view.position.rules = {.match_length = 7, .jacoby = true, .crawford = true};
    view.position.dice = dice;
    return view;
}

template <class Screen>
auto type(Screen& screen, std::string_view keys) {
    decltype(screen.handle({})) request;
    for (const char32_t key : to_characters(keys)) {
        request = screen.handle(key == '\n'     ? Input{Key::enter}
                                : key == '\x1b' ? Input{Key::escape}
                                : key == U'→'   ? Input{Key::right}
                                : key == '\t'   ? Input{Key::tab}
                                : key == '\b'   ? Input{Key::backspace}
                                : key == U'←'   ? Input{Key::left}
                                                : Input::typed(key));
    }
    return request;
}

template <class Screen>
Canvas drawn_as(const Screen& screen, Looks looks, int rows = kLeastRows,
                int columns = kLeastColumns) {
    Canvas canvas{rows, columns, looks};
    screen.draw(canvas);
    return canvas;
}

inline void check_golden(const Canvas& canvas, const std::string& name) {
    CHECK(canvas.text() == test::contents_of(test::source_path("tests/data/" + name)));
}

inline GameScreen screen_for(TableView view, Habits habits) {
    GameScreen screen{habits};
    screen.show(std::move(view));
    return screen;
}

}  // namespace ldb::tui
