#include <fmt/core.h>

#include "base/text.h"
#include "bench/engine/gnubg.h"
#include "bench/engine/measures.h"
#include "engine/player.h"

namespace ldb::bench {
namespace {

using rules::Position;
using rules::Side;

constexpr int kMatchLength = 5;
constexpr engine::Level kLevel = engine::Level::expert;

// A game in the two columns of a Jellyfish match file.
class Sheet {
public:
    void add(Side side, const std::string& entry) {
        if (side == Side::first || lines_.empty()) lines_.emplace_back();
        lines_.back()[side] = entry;
    }
    [[nodiscard]] std::string text(Side winner, int points) const {
        std::string text;
        int number = 0;
        for (const auto& [left, right] : lines_) {
            text += fmt::format("{:3}) {:<30} {}\n", ++number, left, right);
        }
        return text + fmt::format("{:{}}Wins {}\n\n", "", winner == Side::first ? 6 : 37,
                                  count_of(points, "point"));
    }

private:
    std::vector<rules::BySide<std::string>> lines_;
};

// Returns the game as text, and leaves the position at the start of the next.
std::string play_game(Position& position, std::mt19937& random) {
    Sheet sheet;
    const auto finish = [&](int points) {
        const Side winner = position.turn;
        position = next_game(position, winner, points);
        return sheet.text(winner, points);
    };
    position.turn = rules::kSides[random() % 2];
    for (bool opens_game = true;; opens_game = false) {
        if (!opens_game && offers_double(position, kLevel)) {
            sheet.add(position.turn, fmt::format(" Doubles => {}", 2 * position.cube.value));
            const bool takes = takes_double(position, kLevel);
            sheet.add(other(position.turn), takes ? " Takes" : " Drops");
            if (!takes) return finish(position.cube.value);
            position = after_take(position);
        }
        position.dice = opens_game ? opening_roll(random) : roll(random);
        const rules::Play play = choose_play(position, kLevel);
        std::string entry = position.dice->digits() + ":";
        for (const rules::Step step : play) entry += fmt::format(" {}/{}", step.from(), step.to());
        sheet.add(position.turn, entry);
        const rules::Board board = after(position.board, play);
        if (board.is_over()) return finish(points_for(position, loss_of(board.theirs)));
        position = next_turn(position, board);
    }
}

std::string play_match(std::mt19937 random) {
    Position position{.rules = {.match_length = kMatchLength, .crawford = true}};
    std::string text = fmt::format(" {} point match\n\n", kMatchLength);
    for (int game = 1; !match_winner(position.rules, position.score); ++game) {
        text += fmt::format(" Game {}\n left : {:<27} right : {}\n", game, position.score.first,
                            position.score.second);
        text += play_game(position, random);
    }
    return text;
}

// The sum of both players' figures on the first line with this label after the heading.
double figure(std::string_view statistics, std::string_view heading, std::string_view label) {
    const std::size_t start = statistics.find(label, statistics.find(heading));
    if (start == std::string_view::npos) {
        throw std::runtime_error{fmt::format("gnubg's statistics lack \"{}\"", label)};
    }
    double sum = 0;
    bool in_brackets = false;
    const std::string_view line = split_lines(statistics.substr(start + label.size())).front();
    for (const std::string_view word : split_words(line)) {
        in_brackets = in_brackets || word.starts_with('(');
        if (!in_brackets) sum += std::abs(std::stod(std::string{word}));
        in_brackets = in_brackets && !word.ends_with(')');
    }
    return sum;
}

struct Errors {
    double decisions = 0;
    double loss = 0;

    void print(std::string_view kind) const {
        const double rate = loss / decisions;
        // GNU Backgammon's own scale.
        const char* rating = rate < 0.002   ? "supernatural"
                             : rate < 0.005 ? "world class"
                             : rate < 0.008 ? "expert"
                                            : "below expert";
        fmt::print("{:<12} {:5.0f} decisions, mean loss {:.4f}: {}\n", kind, decisions, rate,
                   rating);
    }
};

}  // namespace

void measure_rating(int matches) {
    Errors checker;
    Errors cube;
    for (int match = 0; match < matches; ++match) {
        const TemporaryFile file = required(TemporaryFile::create(
            scratch_name(), play_match(std::mt19937{static_cast<unsigned>(match)})));
        const std::string statistics =
            Gnubg{fmt::format("set analysis chequerplay evaluation plies 2\n"
                              "set analysis cubedecision evaluation plies 2\n"
                              "set analysis luck off\n"
                              "import mat \"{}\"\nanalyse match\nshow statistics match\n",
                              file.path())}
                .output();

        checker.decisions += figure(statistics, "Chequerplay statistics", "Unforced moves");
        checker.loss += figure(statistics, "Chequerplay statistics", "Error total EMG (MWC)");
        cube.decisions += figure(statistics, "Cube statistics", "Close or actual cube decisions");
        cube.loss += figure(statistics, "Cube statistics", "Error total EMG (MWC)");
    }
    checker.print("checker play");
    cube.print("cube");
}

}  // namespace ldb::bench
