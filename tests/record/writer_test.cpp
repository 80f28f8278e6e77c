#include <random>

#include "base/format.h"
#include "base/shell.h"
#include "record/files/reader.h"
#include "render/text/match_writer.h"
#include "render/text/transcript.h"
#include "rules/legal_plays.h"
#include "support/boards.h"
#include "support/catch.h"
#include "support/scratch.h"

namespace ldb::record {
namespace {

using namespace rules;

// Plays matches at random, with every kind of rule, start and ending that a table can have.
class Generator {
public:
    explicit Generator(unsigned seed) : random_{seed} {}

    Match match() {
        const int length = one_in(4) ? 0 : 1 + static_cast<int>(random_() % 7);
        Match made{.rules = {.match_length = length,
                             .jacoby = one_in(length == 0 ? 2 : 12),
                             .crawford = length > 0 && !one_in(6),
                             .european = one_in(10),
                             .beavers = length == 0},
                   .players = {"Zoë O'Neil [2]"},
                   .event = "Club \"final\"",
                   .date = "2025-03-09"};
        made.players.second = one_in(2) ? "Bob Wins" : "a player with a name longer than a column";
        Position start{.rules = made.rules};
        if (length == 0 && one_in(3)) start.score = {12, 30};
        const Board board = one_in(8)   ? Board::nackgammon()
                            : one_in(3) ? test::board_from("24 8x2 6x3 2 | bar 7 5x4 4x2 3")
                                        : Board::opening();
        do {
            start.board = board;
            start.turn = one_in(2) ? Side::first : Side::second;
            if (length == 0 && one_in(6)) start.cube.value = 4;
            const Game& played = made.games.emplace_back(game(start));
            if (!played.outcome) break;
            start = next_game(start, played.outcome->winner, played.outcome->points);
        } while (length > 0 ? !match_winner(made.rules, start.score) : !one_in(2));
        return made;
    }

private:
    bool one_in(unsigned odds) { return random_() % odds == 0; }

    Move draft(Side side, Action action) const {
        return {side, action, position_, position_.board, position_.cube};
    }
    void add(const Move& move) {
        game_.add(move);
        position_ = position_after(move);
    }
    void end(Side winner, Ending ending, Win win) {
        game_.outcome = {winner, ending, counted(position_, win), points_for(position_, win)};
    }

    void play() {
        const Dice dice = test::random_roll(random_);
        position_.dice = dice;
        Move move = draft(position_.turn, Action::play);
        if (const auto plays = legal_plays(position_.board, dice); !plays.empty()) {
            const LegalPlay& chosen = plays[random_() % plays.size()];
            move.play = chosen.play;
            move.board_after = chosen.after;
        }
        add(move);
        if (move.board_after.is_over()) {
            end(move.side, Ending::borne_off, loss_of(move.board_after.theirs));
        }
    }

    void offer_double() {
        const Side doubler = position_.turn;
        add(draft(doubler, Action::offer_double));
        Move answer = draft(other(doubler), one_in(3) ? Action::pass : Action::take);
        if (answer.action == Action::take) answer.cube_after = after_take(position_).cube;
        if (answer.action == Action::take && position_.rules.match_length == 0 && one_in(4)) {
            answer.action = Action::beaver;
            answer.cube_after.value *= 2;
        }
        add(answer);
        if (answer.action == Action::pass) return end(doubler, Ending::passed, Win::single);
        play();
    }

    void resign() {
        const Side loser = position_.turn;
        if (position_.board.mine.pips() > 30 && one_in(2)) {
            position_.dice = test::random_roll(random_);
            add(draft(loser, Action::roll));
        }
        Move offer = draft(loser, Action::resign);
        offer.level = counted(position_, static_cast<Win>(1 + random_() % 3));
        add(offer);
        add(draft(other(loser), Action::agree));
        end(other(loser), Ending::resigned, offer.level);
    }

    Game game(const Position& start) {
        game_ = {.start = position_ = start};
        play();
        while (!game_.outcome && !one_in(1000)) {
            if (one_in(25) && position_.cube.value < 64 && may_double(position_)) {
                offer_double();
            } else if (one_in(100)) {
                resign();
            } else if (one_in(1000)) {
                end(Side::first, Ending::forfeited, Win::backgammon);
            } else {
                play();
            }
        }
        return game_;
    }

    std::mt19937 random_;
    Position position_;
    Game game_;
};

const std::vector<Match>& generated() {
    static const std::vector<Match> matches = [] {
        std::vector<Match> made;
        for (unsigned seed = 0; seed < 200; ++seed) made.push_back(Generator{seed}.match());
        return made;
    }();
    return matches;
}

// When two checkers come off, a file does not say which die took which.
Match without_steps(Match match) {
    for (Game& game : match.games) {
        for (Move& move : game.moves) move.play = {};
    }
    return match;
}

Reading read_back(const Match& match, render::Format format) {
    const auto reading = read_match(render::write_match(match, format).text);
    INFO(test::refusal(reading));
    REQUIRE(reading);
    return *reading;
}

Match fixture_match(const std::string& name) {
    return read_match_file(test::source_path("tests/data/matches/" + name))->match;
}

// A table's game, with what only a table has.
Match chatty_match() {
    Match match{.rules = {.match_length = 3, .crawford = true}, .players = {"Ann", "Bob\x1b"}};
    Game& game = match.games.emplace_back();
    Position position{.rules = match.rules};
    game.start = position;
    const auto add = [&](Side side, Action action, std::vector<Comment> comments = {}) {
        Move move{side, action, position, position.board, position.cube};
        if (action == Action::play) move.play = Play{}.then({8, 3}).then({6, 1});
        move.board_after = after(position.board, move.play);
        move.comments = std::move(comments);
        game.add(move);
        position = position_after(move);
    };
    position.dice = test::roll(3, 1);
    add(Side::first, Action::play, {{Side::first, "Hi [there]\\\nGame 2"}, {{}, "Best."}});
    add(Side::second, Action::resign);
    add(Side::first, Action::refuse);
    position.dice = test::roll(6, 5);
    add(Side::second, Action::resign, {{Side::second, "Please?"}});
    add(Side::first, Action::agree);
    game.outcome = {Side::first, Ending::resigned};
    return match;
}

TEST_CASE("generated matches survive export and import unchanged") {
    for (std::size_t seed = 0; seed < generated().size(); ++seed) {
        const Match& match = generated()[seed];
        for (const render::Format format : {render::Format::mat, render::Format::sgf}) {
            const std::string text = render::write_match(match, format).text;
            CAPTURE(seed, text);
            const Reading reading = read_back(match, format);
            REQUIRE((reading.problems.empty() ? "" : reading.problems[0].reason).empty());
            REQUIRE(render::write_match(reading.match, format).text == text);
            REQUIRE(without_steps(reading.match) == without_steps(match));
        }
    }
}

TEST_CASE("an illegal play, a beaver and an edited board survive export") {
    for (const std::string name : {"jellyfish.mat", "extreme-gammon.xg", "club.mat"}) {
        const Match match = fixture_match(name);
        for (const render::Format format : {render::Format::mat, render::Format::sgf}) {
            CAPTURE(render::write_match(match, format).text);
            const Match again = read_back(match, format).match;
            REQUIRE(again.games.size() == match.games.size());
            for (std::size_t game = 0; game < match.games.size(); ++game) {
                REQUIRE(again.games[game].moves.size() == match.games[game].moves.size());
                CHECK(position_after(again.games[game].moves.back()) ==
                      position_after(match.games[game].moves.back()));
            }
        }
    }
}

TEST_CASE("GNU Backgammon imports the exports with no warning and the same score") {
    const auto found =
        run_captured({"PATH=$PATH:/usr/games; command -v gnubg"}, std::chrono::seconds{10});
    if (!found) {
        test::skip_for_lack_of("gnubg");
        return;
    }
    const test::Scratch scratch;
    std::string script =
        "set confirm new off\nset player 0 human\nset automatic game off\nset automatic roll off\n";
    std::vector<std::string> expected;
    const auto add = [&](const Match& match) {
        for (const render::Format format : {render::Format::mat, render::Format::sgf}) {
            const render::Written written = render::write_match(match, format);
            if (contains(join(written.warnings, ""), "other programs may")) continue;
            // It takes an SGF file with a single play for a position, and stops before that play.
            if (format == render::Format::sgf && match.games.back().moves.back().number == 1)
                continue;
            const std::string name = std::to_string(expected.size());
            scratch.write(name, written.text);
            script +=
                fmt::format("set jacoby {}\n{} {}\nshow score\n", match.rules.jacoby ? "on" : "off",
                            format == render::Format::mat ? "import mat" : "load match", name);
            const Game& last = match.games.back();
            Score score = last.start.score;
            if (last.outcome) score[last.outcome->winner] += last.outcome->points;
            expected.push_back(fmt::format("{}: {}-{}", name, score.first, score.second));
        }
    };
    for (const Match& match : generated()) add(match);
    add(chatty_match());
    add(fixture_match("jellyfish.mat"));
    scratch.write("script", script);
    REQUIRE(run_captured({.text = std::string{trim(*found)} + " -t -q -r < script > out 2>&1",
                          .folder = scratch.folder(),
                          .environment = {{"HOME", scratch.folder()}, {"LC_ALL", "C.UTF-8"}}},
                         std::chrono::seconds{120}));

    const std::string output = test::contents_of(scratch.path("out"));
    std::size_t seen = 0;
    for (const std::string_view line : split_lines(output)) {
        for (const auto* sign : {"warning", "unrecogni", "invalid", "illegal", "error", "follow"}) {
            if (contains(lower(line), sign)) FAIL(line);
        }
        // "The score (after 2 games) is: Ann 3, Bob 0 (match to 5 points)"
        if (!line.starts_with("The score")) continue;
        std::vector<std::string> scores;
        for (std::string_view word : split_words(line.substr(line.find(':')))) {
            if (word.ends_with(',')) word.remove_suffix(1);
            if (parse_int(word, 0, 1'000'000) && scores.size() < 2) scores.emplace_back(word);
        }
        REQUIRE(seen < expected.size());
        CAPTURE(test::contents_of(scratch.path(std::to_string(seen))));
        REQUIRE(fmt::format("{}: {}", seen, join(scores, "-")) == expected[seen]);
        ++seen;
    }
    CHECK(seen == expected.size());
    CHECK(seen > 250);
}

TEST_CASE("a .mat file is in the plainest dialect, and says what it leaves out") {
    const render::Written written = render::write_match(chatty_match(), render::Format::mat);
    CHECK(
        written.text.ends_with(" 3 point match\n\n Game 1\n"
                               " Ann : 0                         Bob : 0\n"
                               "  1) 31: 8/5 6/5                 65: ????\n"
                               "      Wins 1 point               \n"));
    CHECK(written.warnings ==
          std::vector<std::string>{
              ".mat cannot hold a refused resignation: it is left out",
              ".mat cannot hold comments: they are left out; .sgf and .txt keep them"});
}

TEST_CASE("a rule that a format cannot hold is named") {
    const auto warnings = [](Rules rules, render::Format format) {
        return join(render::write_match({.rules = rules}, format).warnings, "\n");
    };
    CHECK_CONTAINS(warnings({.european = true}, render::Format::mat), "the European rule");
    CHECK_CONTAINS(warnings({.european = true}, render::Format::sgf), "the European rule");
    CHECK_CONTAINS(warnings({.jacoby = true}, render::Format::mat), "the Jacoby rule");
    CHECK_CONTAINS(warnings({.match_length = 5}, render::Format::mat), "without the Crawford rule");
    CHECK(warnings({.jacoby = true}, render::Format::sgf).empty());
    CHECK(warnings({.match_length = 5, .crawford = true}, render::Format::mat).empty());
    CHECK(warnings({.european = true}, render::Format::transcript).empty());
}

TEST_CASE("SGF keeps comments with their authors") {
    const Match match = chatty_match();
    const Game game = read_back(match, render::Format::sgf).match.games.at(0);
    CHECK(game.moves.at(0).comments == match.games[0].moves[0].comments);
    CHECK(game.moves.at(1).comments == std::vector<Comment>{{Side::second, "Please?"}});
}

TEST_CASE("no name can break the columns of a .mat file") {
    Match match = chatty_match();
    match.event = "(;FF[4]";
    match.players = {"; Game 2 : 7   x", ""};
    const Reading reading = read_back(match, render::Format::mat);
    CHECK(reading.match.players == BySide<std::string>{"; game 2 . 7 x", "Black"});
    CHECK(reading.problems.empty());
}

TEST_CASE("a transcript tells the whole game") {
    const std::string text = render::write_match(chatty_match(), render::Format::transcript).text;
    CHECK(text == R"(ldb transcript: Ann against Bob

Game 1: Ann 0, Bob 0 (3-point match, Crawford rule)
   1. Ann rolled 3-1 and played 8/5 6/5.
      | Ann: Hi [there]\
      | Game 2
      | Best.
   1. Bob offered to resign a single game.
   1. Ann refused the resignation.
   1. Bob offered to resign a single game.
      | Bob: Please?
   1. Ann agreed to the resignation.
      Ann won 1 point. Score: Ann 1, Bob 0.
)");
    CHECK_CONTAINS(test::refusal(read_match(text)), "this is a transcript");
}

TEST_CASE("a file's ending picks the format") {
    CHECK(*render::format_for("a.b/match.MAT") == render::Format::mat);
    CHECK(*render::format_for("match.sgf") == render::Format::sgf);
    CHECK(*render::format_for("match.txt") == render::Format::transcript);
    CHECK_FALSE(render::format_for("match.xg"));
}

}  // namespace
}  // namespace ldb::record
