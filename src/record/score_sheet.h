// What a match file says, in any format, before anything is checked.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/result.h"
#include "record/match.h"

namespace ldb::record {

struct SheetEntry {
    enum class Kind {
        // Dice and what was played, which may be nothing.
        play,
        // Dice for which the file gives no play.
        roll,
        // Dice, and the board that they led to instead of a play.
        illegal_play,
        // Also a beaver or a raccoon, when it answers a double.
        offer_double,
        take,
        pass,
        // The board or the cube, put so by hand.
        setup,
        // `text` is the reason.
        unreadable,
    };

    Kind kind = Kind::play;
    rules::Side side = rules::Side::first;
    // The line's number, or 0 if the format has none.
    int number = 0;
    std::optional<rules::Dice> dice;
    std::string text;
    // From the first player's side; for an illegal play, from either.
    std::optional<rules::Board> board;
    std::optional<rules::Cube> cube;
    // What a double says it doubles to, or 0.
    int stake = 0;
    std::vector<Comment> comments;
    // A setup also puts `side` on roll.
    bool gives_turn = false;
    // A checker that moves by several dice at once has hit nothing on its way.
    bool hits_only_on_landing = false;
};

// The result as the file gives it.
struct StatedResult {
    rules::Side winner = rules::Side::first;
    // 0 if it does not say.
    int points = 0;
    bool ends_match = false;
    // What was resigned, for a claim that gives no points.
    rules::Win level = rules::Win::single;
};

struct SheetGame {
    std::optional<rules::Score> score;
    // A .mat file does not say.
    std::optional<bool> is_crawford;
    std::vector<SheetEntry> entries;
    std::optional<StatedResult> claim;
    bool is_forfeit = false;
    // Of a forfeit.
    bool is_on_time = false;
};

struct ScoreSheet {
    rules::Rules rules;
    bool states_jacoby = false;
    // Nothing if the file names no variation.
    std::optional<rules::Board> opening;
    // What it names instead. That may be only another word for backgammon.
    std::string unknown_variation;
    rules::BySide<std::string> players;
    std::string event;
    std::string date;
    std::vector<SheetGame> games;
    // It is one decision rather than a match.
    bool is_position = false;
};

// The most points, or the highest score, that a file may state.
inline constexpr int kMostPointsRead = 1'000'000'000;

// For a reader to call as it goes, so that it stops at a limit.
Status check_size(std::size_t games, std::size_t moves);
Error match_too_long();
Error hypergammon();

// Printable, trimmed and of a length that suits a name or a title.
std::string as_label(std::string_view text);
// Nothing unless `value` is a power of two that a cube can show.
std::optional<int> cube_value(std::string_view value);
// "Backgammon" or "Nackgammon", in any case.
std::optional<rules::Board> opening_named(std::string_view variation);

}  // namespace ldb::record
