#include "record/reader.h"

#include <algorithm>

#include "base/charset.h"
#include "base/format.h"
#include "base/printable.h"
#include "record/foreign.h"
#include "record/mat_reader.h"
#include "record/referee.h"
#include "record/sgf_reader.h"

namespace ldb::record {
namespace {

// Some servers play Nackgammon, or for money with the Jacoby rule, and do not say so.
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
    if (!best.problems.empty() && sheet.rules.match_length == 0 && !sheet.states_jacoby) {
        sheet.rules.jacoby = true;
        removes_problems(1);
    }
    return best;
}

}  // namespace

Result<Reading> read_match(std::string_view bytes) {
    if (bytes.size() > kLargestMatchFile) {
        return Error{fmt::format("larger than the limit of {} MB", kLargestMatchFile / kMegabyte)};
    }
    if (auto refusal = refuse_binary(bytes)) return *std::move(refusal);
    const std::string text = decode_text(bytes);
    auto sheet = is_sgf(text) ? read_sgf(text) : read_mat(text);
    if (!sheet) return sheet.error();
    if (sheet->games.empty()) return refuse_text(text);
    // The colours that SGF gives the two sides.
    if (sheet->players.first.empty()) sheet->players.first = "White";
    if (sheet->players.second.empty()) sheet->players.second = "Black";
    return best_reading(*std::move(sheet));
}

Result<Reading> read_match_file(const std::string& path) {
    const auto bytes = read_file(path, kLargestMatchFile);
    if (!bytes) return Error{printable(bytes.error().message)};
    auto reading = read_match(*bytes);
    if (!reading) return Error{fmt::format("{}: {}", printable(path), reading.error().message)};
    return reading;
}

}  // namespace ldb::record
