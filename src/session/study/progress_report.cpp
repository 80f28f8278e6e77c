#include "session/study/progress_report.h"

#include <algorithm>
#include <cmath>

#include "base/dates.h"
#include "base/format.h"
#include "base/printable.h"
#include "base/text.h"

namespace ldb::session {
namespace {

using engine::PlayerSummary;

constexpr std::size_t kGraphColumns = 64;
constexpr int kGraphRows = 6;
constexpr std::size_t kWidestBar = 4;
constexpr std::size_t kOpponentsShown = 10;
constexpr int kSubjectColumns = 24;

// The PR of each run of that many matches. The oldest run may be short.
std::vector<double> ratings_by_run(const std::vector<study::Progress::Match>& matches,
                                   std::size_t run) {
    std::vector<PlayerSummary> runs((matches.size() + run - 1) / run);
    std::size_t place = runs.size() * run - matches.size();
    for (const study::Progress::Match& match : matches) runs[place++ / run].add(match.tally);
    std::vector<double> ratings;
    ratings.reserve(runs.size());
    for (const PlayerSummary& tally : runs) ratings.push_back(tally.pr());
    return ratings;
}

// A whole number of PR for each row. One disaster may run off the top, or it would flatten the
// rest.
int pr_for_row(std::vector<double> ratings) {
    std::ranges::sort(ratings);
    const double top = ratings[ratings.size() - 1 - ratings.size() / 10];
    return std::max(1, static_cast<int>(std::ceil(top / kGraphRows)));
}

std::string graph_of(const std::vector<study::Progress::Match>& matches, Glyphs glyphs) {
    constexpr std::array<std::string_view, 9> kEighths{" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    constexpr std::array<std::string_view, 9> kPlain{" ", "_", "_", "_", "=", "=", "=", "#", "#"};
    const std::size_t run = (matches.size() + kGraphColumns - 1) / kGraphColumns;
    const std::vector<double> ratings = ratings_by_run(matches, run);
    const std::size_t width = std::min(kWidestBar, kGraphColumns / ratings.size());
    const int step = pr_for_row(ratings);
    std::string text = fmt::format("PR over time, {} to a bar; lower is better\n",
                                   run == 1 ? "a match" : fmt::format("{} matches", run));
    for (int row = kGraphRows - 1; row >= 0; --row) {
        std::string line =
            fmt::format("{:>5} {}", (row + 1) * step, glyphs == Glyphs::unicode ? "│" : "|");
        for (const double pr : ratings) {
            const auto part = static_cast<std::size_t>(
                std::clamp(std::lround(8 * (pr / step - row)), row == 0 ? 1L : 0L, 8L));
            for (std::size_t column = 0; column < width; ++column) {
                line += column > 0 && column + 1 == width
                            ? " "
                            : (glyphs == Glyphs::unicode ? kEighths : kPlain).at(part);
            }
        }
        text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
    }
    const std::string first = local_day(matches.front().played);
    const std::string last = local_day(matches.back().played);
    return text +
           fmt::format("       {}\n\n",
                       first == last
                           ? first
                           : fmt::format("{} {:>{}}", first, "to " + last,
                                         std::max<std::size_t>(ratings.size() * width, 24) - 11));
}

std::string tally_line(std::string_view subject, const PlayerSummary& tally) {
    if (tally.decisions() == 0) return "";
    return fmt::format("{}{:>6.1f}{:>11}{:>9.2f}\n", padded(subject, kSubjectColumns), tally.pr(),
                       tally.decisions(), tally.checker_loss + tally.cube_loss);
}

std::string heading_line(std::string_view subject) {
    return fmt::format("{}{:>6}{:>11}{:>9}\n", padded(subject, kSubjectColumns), "PR", "Decisions",
                       "Lost");
}

// The costliest first.
std::string cube_error_lines(const PlayerSummary& total) {
    std::vector<std::pair<PlayerSummary::Cost, std::string_view>> kinds;
    for (const PlayerSummary::Cost& cost : total.cube_costs)
        kinds.emplace_back(cost, engine::kCubeErrorNames.at(kinds.size()));
    std::ranges::stable_sort(kinds, std::greater{},
                             [](const auto& kind) { return kind.first.loss; });
    if (kinds.front().first.loss == 0) return "";
    std::string text =
        fmt::format("{}{:>17}{:>9}\n", padded("With the cube", kSubjectColumns), "Errors", "Lost");
    for (const auto& [cost, name] : kinds) {
        text += fmt::format("{}{:>17}{:>9.2f}{}\n",
                            padded(capitalized(std::string{name}), kSubjectColumns), cost.errors,
                            cost.loss,
                            cost.errors == 0 ? "" : "   -drill " + replace_all(name, " ", "-"));
    }
    return text + '\n';
}

}  // namespace

std::string describe_progress(const study::Progress& progress, int problems_due, Glyphs glyphs) {
    if (progress.matches.empty()) {
        return "You have no finished game yet. Play one, or bring your matches from elsewhere:\n"
               "ldb -analyze FOLDER -as NAME";
    }
    const auto matches = progress.matches.size();
    std::string text =
        fmt::format("PR {:.1f} ({}) in {} {} and {}.\n\n", progress.total.pr(),
                    progress.total.rating(), matches, matches == 1 ? "match" : "matches",
                    count_of(progress.total.decisions(), "decision"));
    text += graph_of(progress.matches, glyphs) + heading_line("") +
            tally_line("Checker play", study::checker_part(progress.total)) +
            tally_line("Cube", study::cube_part(progress.total)) + '\n' +
            cube_error_lines(progress.total) + heading_line("Kind of position");
    for (std::size_t kind = 0; kind < progress.kinds.size(); ++kind) {
        text += tally_line(capitalized(std::string{study::kKindNames.at(kind)}),
                           progress.kinds.at(kind));
    }
    text += '\n' + heading_line("Against");
    PlayerSummary others;
    std::size_t rank = 0;
    for (const study::Progress::Opponent& opponent : progress.opponents) {
        if (++rank <= kOpponentsShown) {
            text += tally_line(opponent.name, opponent.tally);
        } else {
            others.add(opponent.tally);
        }
    }
    text += tally_line("All others", others);
    if (progress.unrecorded_games > 0) {
        text += fmt::format(
            "\nAn older ldb counted {} of these games. To bring them up to date, run\nldb -analyze "
            "FOLDER -as NAME on their files again.\n",
            progress.unrecorded_games);
    }
    return text + (problems_due == 0 ? "\nNo problem is due."
                                     : fmt::format("\nldb -drill has {} for you.",
                                                   count_of(problems_due, "problem")));
}

}  // namespace ldb::session
