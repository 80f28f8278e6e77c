#include "record/files/reader.h"

#include <algorithm>

#include "base/charset.h"
#include "base/format.h"
#include "base/printable.h"
#include "base/text.h"
#include "record/files/foreign.h"
#include "record/mat/mat_reader.h"
#include "record/referee.h"
#include "record/sgf/sgf_reader.h"
#include "record/xg/xg_reader.h"

namespace ldb::record {
namespace {

// Some servers play Nackgammon, or for money with the Jacoby rule or beavers, and do not say so.
Reading best_reading(ScoreSheet sheet) {
    Reading best = referee(sheet);
    const auto removes_problems = [&](std::size_t at_least) {
        Reading other = referee(sheet);
        if (other.problems.size() + at_least > best.problems.size()) return false;
        best = std::move(other);
        return true;
    };
    // A wrong start shows within a few moves, and then in nearly every game.
    const auto is_early = [](const Problem& problem) {
        return problem.game == 1 && problem.move > 0;
    };
    if (!sheet.opening && std::ranges::count_if(best.problems, is_early) > 0) {
        sheet.opening = rules::Board::nackgammon();
        // One play from the 23 point is likelier a slip of the pen.
        if (!removes_problems(2)) sheet.opening.reset();
    }
    // Backgammon Galaxy heads a single game for money so.
    const bool may_be_for_money = sheet.rules.match_length == 0 ||
                                  (sheet.rules.match_length == 16 && sheet.games.size() == 1);
    if (!best.problems.empty() && may_be_for_money && !sheet.states_jacoby) {
        sheet.rules.jacoby = true;
        removes_problems(1);
    }
    const auto has_beaver = [](const Game& game) {
        return std::ranges::count(game.moves, Action::beaver, &Move::action) > 0;
    };
    if (sheet.rules.match_length > 0 || sheet.rules.beavers ||
        std::ranges::none_of(best.match.games, has_beaver))
        return best;
    sheet.rules = best.match.rules;
    sheet.rules.beavers = true;
    return referee(sheet);
}

Result<ScoreSheet> sheet_in(std::string_view bytes) {
    if (is_xg(bytes)) {
        const auto contents = unpack_xg(bytes);
        return contents ? read_xg(*contents) : contents.error();
    }
    if (auto refusal = refuse_binary(bytes)) return *std::move(refusal);
    const std::string text = decode_text(bytes);
    auto sheet = is_sgf(text) ? read_sgf(text) : read_mat(text);
    return sheet && sheet->games.empty() ? refuse_text(text) : std::move(sheet);
}

std::string comments_in(const SheetGame& game) {
    std::vector<std::string> texts;
    for (const SheetEntry& entry : game.entries) {
        for (const Comment& comment : entry.comments) texts.push_back(comment.text);
    }
    return join(texts, "\n");
}

int count_marked_illegal(const ScoreSheet& sheet) {
    int count = 0;
    for (const auto& game : sheet.games) {
        for (const SheetEntry& entry : game.entries)
            count += entry.kind == SheetEntry::Kind::illegal_play ? 1 : 0;
    }
    return count;
}

// Other rules, or another start, show as illegal plays in game after game. Where the file does not
// name them, there must be more such plays than slips of the pen could explain, from the outset.
// Those that the file has `marked` as illegal itself are no sign of it.
std::optional<Error> refuse_variation(const Match& match, const std::string& name, int marked) {
    constexpr int kOpeningLines = 3;
    constexpr int kFewestFaults = 8;
    int plays = 0;
    int faults = 0;
    std::size_t faulty_games = 0;
    std::size_t faulty_openings = 0;
    for (const Game& game : match.games) {
        int first_fault = 0;
        for (const Move& move : game.moves) {
            plays += move.action == Action::play ? 1 : 0;
            faults += move.illegal ? 1 : 0;
            if (move.illegal && first_fault == 0) first_fault = std::max(move.number, 1);
        }
        faulty_games += first_fault > 0 ? 1 : 0;
        faulty_openings += first_fault > 0 && first_fault <= kOpeningLines ? 1 : 0;
    }
    constexpr std::string_view kRead = "ldb reads backgammon and Nackgammon";
    if (!name.empty() && 2 * faulty_games >= match.games.size()) {
        return Error{fmt::format("the variation \"{}\" is not supported; {}", name, kRead)};
    }
    if (faults - marked >= kFewestFaults && 2 * faults >= plays &&
        2 * faulty_openings > match.games.size()) {
        return Error{
            fmt::format("{} of its {} plays are illegal, so it seems to be a variation that is not "
                        "supported; {}",
                        faults, plays, kRead)};
    }
    return std::nullopt;
}

}  // namespace

Result<Reading> read_match(std::string_view bytes) {
    if (bytes.size() > kLargestMatchFile) {
        return Error{fmt::format("larger than the limit of {} MB", kLargestMatchFile / kMegabyte)};
    }
    auto sheet = sheet_in(bytes);
    if (!sheet) return sheet.error();
    // Some programs write the tag for a match too.
    sheet->rules.beavers &= sheet->rules.match_length == 0;
    // The colours that SGF gives the two sides.
    if (sheet->players.first.empty()) sheet->players.first = "White";
    if (sheet->players.second.empty()) sheet->players.second = "Black";
    const std::string variation = sheet->unknown_variation;
    const int marked = count_marked_illegal(*sheet);
    const auto comment =
        sheet->is_position ? std::optional{comments_in(sheet->games.front())} : std::nullopt;
    Reading reading = best_reading(*std::move(sheet));
    if (const Game& game = reading.match.games.front(); comment) {
        if (!reading.problems.empty() && game.moves.empty())
            return Error{reading.problems.front().reason};
        reading.saved = {game.moves.empty() ? game.start : game.moves.front().before, *comment};
    }
    if (auto refusal = refuse_variation(reading.match, variation, marked))
        return *std::move(refusal);
    return reading;
}

Result<Reading> read_match_file(const std::string& path) {
    const auto bytes = read_file(path, kLargestMatchFile);
    if (!bytes) return Error{printable(bytes.error().message)};
    auto reading = read_match(*bytes);
    if (!reading) return Error{fmt::format("{}: {}", printable(path), reading.error().message)};
    return reading;
}

}  // namespace ldb::record
