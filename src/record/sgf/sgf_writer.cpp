#include <vector>

#include "base/format.h"
#include "base/printable.h"
#include "base/text.h"
#include "record/file_writers.h"
#include "record/sgf/sgf_tree.h"

namespace ldb::record {
namespace {

using namespace rules;

char color_of(Side side) {
    return side == Side::first ? 'W' : 'B';
}

char letter_for(int point, Side side) {
    if (point == kBar) return 'y';
    if (point == kOff) return 'z';
    return static_cast<char>('a' - 1 + (side == Side::first ? point : opposite(point)));
}

// Nothing if the text is empty.
std::string property(std::string_view name, std::string_view text) {
    return text.empty() ? "" : fmt::format("{}[{}]", name, sgf_escaped(text));
}

std::string rules_of(const Match& match, const Game& game) {
    std::vector<std::string> names;
    if (match.rules.crawford && match.rules.match_length > 0) names.emplace_back("Crawford");
    if (game.start.crawford == Crawford::during) names.emplace_back("CrawfordGame");
    if (match.rules.jacoby) names.emplace_back("Jacoby");
    if (is_nackgammon(match)) names.emplace_back("Nackgammon");
    if (match.rules.european) names.emplace_back("European");
    if (match.rules.beavers) names.emplace_back("Beavers");
    return join(names, ":");
}

std::string root_node(const Match& match, std::size_t index) {
    const Game& game = match.games[index];
    std::string text = fmt::format(
        ";FF[4]GM[6]CA[UTF-8]AP[ldb:2]MI[length:{}][game:{}][ws:{}][bs:{}]",
        match.rules.match_length, index, game.start.score.first, game.start.score.second);
    text += property("PW", printable(match.players.first));
    text += property("PB", printable(match.players.second));
    if (index == 0) {
        text += property("EV", printable(match.event)) + property("DT", printable(match.date));
    }
    text += property("RU", rules_of(match, game));
    if (const auto& outcome = game.outcome) {
        // GNU Backgammon scores an unplayed ending only if it is marked R, so FO marks a forfeit.
        const bool is_unplayed = outcome->ending == rules::Ending::resigned ||
                                 outcome->ending == rules::Ending::foregone || is_forfeit(game);
        text += fmt::format("RE[{}+{}{}]{}", color_of(outcome->winner), outcome->points,
                            is_unplayed ? "R" : "",
                            is_on_time(game)   ? "FO[time]"
                            : is_forfeit(game) ? "FO[1]"
                                               : "");
    }
    return text;
}

std::string board_node(const Position& position) {
    std::string text = fmt::format(";PL[{}]AE[a:y]", color_of(position.turn));
    for (const Side side : kSides) {
        const Checkers checkers = position.board_of(side).mine;
        if (!checkers.all_off()) text += {'A', color_of(side)};
        for (int point = 1; point <= kBar; ++point) {
            for (int count = checkers.on(point); count > 0; --count) {
                text += {'[', letter_for(point, side), ']'};
            }
        }
    }
    return text;
}

class GameTree {
public:
    GameTree(const Match& match, std::size_t index)
        : match_{match}, game_{match.games[index]}, nodes_{root_node(match, index)} {}

    std::string text() && {
        if (game_.start.board != usual_opening(match_)) nodes_.push_back(board_node(game_.start));
        if (game_.start.cube != Cube{}) add_cube(game_.start.cube);
        for (std::size_t index = 0; index < game_.moves.size(); ++index) add_move(index);
        end_node();
        return '(' + join(nodes_, "\n") + ")\n";
    }

private:
    void add_cube(const Cube& cube) {
        add_node(fmt::format(";CV[{}]", cube.value));
        add_node(fmt::format(";CP[{}]", cube.owner ? lower(color_of(*cube.owner)) : 'c'));
    }

    void add_action(Side side, std::string_view value) {
        add_node(fmt::format(";{}[{}]", color_of(side), value));
    }

    void add_roll(const Move& move) {
        add_node(
            fmt::format(";PL[{}]DI[{}]", color_of(move.side), move.before.dice.value().digits()));
    }

    void add_play(const Move& move) {
        if (move.illegal) {
            add_roll(move);
            return add_node(board_node(position_after(move)));
        }
        std::string value = move.before.dice.value().digits();
        for (const Step step : move.play) {
            value += {letter_for(step.from(), move.side), letter_for(step.to(), move.side)};
        }
        add_action(move.side, value);
    }

    void add_move(std::size_t index) {
        const Move& move = game_.moves[index];
        if (follows_edit(game_, index)) {
            add_node(board_node(move.before));
            add_cube(move.before.cube);
        }
        if (index > 0 && game_.moves[index - 1].action == Action::beaver &&
            move.action != Action::beaver && move.action != Action::pass) {
            add_action(other(game_.moves[index - 1].side), "take");
        }
        if (stands_for_roll(game_, index)) add_roll(move);
        switch (move.action) {
            case Action::play: add_play(move); break;
            case Action::offer_double:
            case Action::beaver: add_action(move.side, "double"); break;
            case Action::take: add_action(move.side, "take"); break;
            case Action::pass: add_action(move.side, "drop"); break;
            // What was said with these joins the node before.
            case Action::roll:
            case Action::resign:
            case Action::agree:
            case Action::refuse: break;
        }
        for (const auto& [author, words] : move.comments) {
            const std::string name = author ? printable(match_.players[*author]) + ": " : "";
            paragraphs_.push_back(name + printable_lines(words));
        }
    }

    void add_node(std::string node) {
        end_node();
        nodes_.push_back(std::move(node));
    }

    void end_node() {
        nodes_.back() += property("C", join(paragraphs_, "\n\n"));
        paragraphs_.clear();
    }

    const Match& match_;
    const Game& game_;
    std::vector<std::string> nodes_;
    // The comments on the last node.
    std::vector<std::string> paragraphs_;
};

}  // namespace

std::string write_sgf(const Match& match) {
    std::string text;
    for (std::size_t index = 0; index < match.games.size(); ++index) {
        text += GameTree{match, index}.text();
    }
    return text;
}

}  // namespace ldb::record
