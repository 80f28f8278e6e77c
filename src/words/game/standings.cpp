#include "words/game/standings.h"

#include <algorithm>
#include <iterator>

#include "base/format.h"
#include "base/printable.h"
#include "base/text.h"
#include "club/pairing.h"

namespace ldb::words {
namespace {

constexpr int kIdColumns = 8;
constexpr int kGap = 2;
constexpr int kNarrowestName = 6;
// Where nothing may be cut, since a name or an address is there to be copied.
constexpr int kAnyWidth = 4000;

// A name gives way when the line is too long. A number stands to the right.
enum class Column { name, word, number };
using Cells = std::vector<std::string>;

std::vector<int> column_widths(const std::vector<Column>& kinds, const std::vector<Cells>& rows,
                               int columns) {
    std::vector<int> widths(kinds.size());
    for (const Cells& row : rows) {
        for (std::size_t i = 0; i < row.size(); ++i) {
            widths[i] = std::max(widths[i], std::min(columns, columns_of(row[i])));
        }
    }
    int excess = -kGap - columns;
    for (const int width : widths) excess += width > 0 ? width + kGap : 0;
    for (; excess > 0; --excess) {
        int* widest = nullptr;
        for (std::size_t i = 0; i < kinds.size(); ++i) {
            const int least = widest != nullptr ? *widest : kNarrowestName;
            if (kinds[i] == Column::name && widths[i] > least) widest = &widths[i];
        }
        if (widest == nullptr) break;
        --*widest;
    }
    return widths;
}

// A column with nothing in it takes no room.
std::vector<std::string> aligned(const std::vector<Column>& kinds, const std::vector<Cells>& rows,
                                 int columns) {
    const std::vector<int> widths = column_widths(kinds, rows, columns);
    std::vector<std::string> lines;
    for (const Cells& row : rows) {
        std::string line;
        for (std::size_t i = 0; i < row.size(); ++i) {
            if (widths[i] == 0) continue;
            const int spare = widths[i] - columns_of(row[i]);
            if (spare < 0) {
                line += padded(clipped(row[i], widths[i] - 3) + "...", widths[i]);
            } else {
                const std::string fill(static_cast<std::size_t>(spare), ' ');
                line += kinds[i] == Column::number ? fill + row[i] : row[i] + fill;
            }
            line.append(kGap, ' ');
        }
        line = clipped(line, columns);
        line.erase(line.find_last_not_of(' ') + 1);
        lines.push_back(std::move(line));
    }
    return lines;
}

std::string text_of(const std::vector<EventLine>& lines) {
    std::string text;
    for (const EventLine& line : lines) text += line.text + '\n';
    return text;
}

Cells standing_cells(const club::StandingRow& row, const club::Event& event) {
    const std::string rating = fmt::format("{:.0f}", row.rating);
    const std::string note = row.has_withdrawn ? "withdrawn" : "";
    if (state_of(event) == "entering") return {"", row.name, "", "", "", "", rating, note};
    return {describe_place(row) + (row.shares_place ? "" : " "),
            row.name,
            std::to_string(row.played()),
            std::to_string(row.won),
            std::to_string(row.lost),
            event.format == club::Format::round_robin
                ? fmt::format("{}-{}", row.points_for, row.points_against)
                : "",
            rating,
            note};
}

// The winner comes first, so that the line reads as a sentence.
Cells table_cells(const club::TableRow& row, const club::Event& event) {
    const club::TableRow::Seat& left = row.second.has_won ? row.second : row.first;
    const club::TableRow::Seat& right = row.second.has_won ? row.first : row.second;
    const std::string_view open = event.is_closed ? "unfinished" : "playing";
    return {clipped(row.id, kIdColumns),
            left.name,
            left.has_won ? "beat" : "v",
            right.name,
            row.has_score ? fmt::format("{}-{}", left.score, right.score) : "",
            std::string{row.decision ? describe_ending(row) : open}};
}

// "3d", as no more fits beside two names.
std::string rough_duration(std::int64_t seconds) {
    const std::string brief = brief_duration(std::max<std::int64_t>(seconds, 0));
    return brief.substr(0, brief.find(' '));
}

std::string note_on(const club::Wait& wait, std::int64_t now) {
    switch (wait.hold) {
        case club::Wait::Hold::bounce: return "mail bounces";
        case club::Wait::Hold::outbox: return "in your outbox";
        case club::Wait::Hold::holiday: return "away";
        case club::Wait::Hold::upgrade: return "must upgrade";
        case club::Wait::Hold::none: break;
    }
    if (wait.notice_ends != 0) return "final notice";
    const bool is_old = wait.reported_at != 0 && now - wait.reported_at >= kSecondsInHour;
    return is_old ? fmt::format("news {} old", rough_duration(now - wait.reported_at)) : "";
}

Cells wait_cells(const club::TableRow& row, const club::Wait& wait, std::int64_t now) {
    const club::TableRow::Seat& late = row.first.entrant == wait.entrant ? row.first : row.second;
    const club::TableRow::Seat& other = row.first.entrant == wait.entrant ? row.second : row.first;
    const std::int64_t waited = known_wait(wait, now);
    // Old news of a brisk table shows the time that was left then.
    const std::int64_t ends = wait.notice_ends != 0 ? wait.notice_ends : wait.deadline;
    return {clipped(row.id, kIdColumns),
            late.name,
            other.name,
            row.has_score ? fmt::format("{}-{}", late.score, other.score) : "",
            rough_duration(waited),
            ends == 0 ? "" : rough_duration(ends - wait.since - waited),
            note_on(wait, now)};
}

EventLine line_for(const club::TableRow& row, const std::string& text, int me) {
    return {.text = std::string(kGap, ' ') + text,
            .is_mine = row.first.entrant == me || row.second.entrant == me,
            .table = row.id};
}

// Takes those tables out of `rows`.
std::vector<EventLine> waiting_lines(std::vector<club::TableRow>& rows, const club::EventView& view,
                                     int columns) {
    std::vector<club::TableRow> open;
    std::vector<Cells> cells{{"Table", "Waits for", "Against", "Score", "For", "Left", ""}};
    std::ranges::copy_if(rows, std::back_inserter(open),
                         [](const auto& row) { return row.wait.has_value(); });
    std::erase_if(rows, [](const club::TableRow& row) { return row.wait.has_value(); });
    if (open.empty()) return {};
    put_slowest_first(open, view.now);
    for (const club::TableRow& row : open)
        cells.push_back(wait_cells(row, row.wait.value(), view.now));
    if (std::all_of(cells.begin() + 1, cells.end(),
                    [](const Cells& row) { return row[5].empty(); }))
        cells[0][5].clear();
    using enum Column;
    const std::vector<std::string> texts =
        aligned({word, name, name, number, number, number, word}, cells, columns - kGap);
    std::vector<EventLine> lines{{.text = "In play, the slowest first", .is_heading = true},
                                 {.text = std::string(kGap, ' ') + texts[0], .is_heading = true}};
    for (std::size_t i = 0; i < open.size(); ++i)
        lines.push_back(line_for(open[i], texts[i + 1], view.me));
    return lines;
}

}  // namespace

std::string_view state_of(const club::Event& event) {
    if (is_over(event)) return "over";
    return event.field > 0 ? "playing" : "entering";
}

std::string describe(const club::Progress& progress) {
    using enum club::Progress::State;
    if (progress.state == over)
        return progress.winner ? "won by " + *progress.winner : "ended with no winner";
    if (progress.state == entering)
        return fmt::format("not started, {} entered", progress.entrants);
    switch (progress.format) {
        case club::Format::ladder: return count_of(progress.open_tables, "table") + " in play";
        case club::Format::round_robin:
            return fmt::format("{} of {} finished", progress.finished_tables,
                               count_of(progress.entrants * (progress.entrants - 1) / 2, "table"));
        case club::Format::knockout: break;
    }
    return fmt::format("round {} of {}", progress.finished_rounds + 1, progress.rounds);
}

std::string describe_progress(const club::EventView& view) {
    if (view.membership && view.membership->told_at == 0 && view.event.entrants.empty())
        return "waiting for the director's answer";
    return describe(progress_of(view));
}

std::string describe_membership(const club::EventView& view) {
    if (!view.membership || view.membership->told_at == 0) return "";
    const std::int64_t age = std::max<std::int64_t>(view.now - view.membership->told_at, 0);
    return fmt::format("As of the director's last mail, {}.{}",
                       age < 60 ? "just now" : describe_duration(age) + " ago",
                       view.membership->is_guest ? " You play as a guest, by replying." : "");
}

std::string describe(club::Obstacle obstacle, const std::string& name) {
    using enum club::Obstacle;
    switch (obstacle) {
        case not_a_ladder: return "only a ladder has challenges";
        case not_started: return "the ladder has not started";
        case over: return "the ladder is over";
        case not_in_it: return "you are not in this ladder";
        case no_name: return "say whom, by their name";
        case nobody_so_called: return fmt::format("nobody there is called \"{}\"", name);
        case several_so_called: return "that could be " + name;
        case themselves: return "you cannot challenge yourself";
        case has_left: return name + " has left this ladder";
        case already_playing:
            return fmt::format("you are already playing {}; finish that table first", name);
        case too_many_challenges:
            return fmt::format("{} of your challenges are being played; finish one first",
                               club::kMostChallenges);
        case too_many_tables:
            return fmt::format("you have {} tables in this ladder; finish one first",
                               club::kMostLadderTables);
        case opponent_is_busy:
            return fmt::format("{} has {} tables in this ladder; try again later", name,
                               club::kMostLadderTables);
        case left_last_table:
            return fmt::format(
                "you did not finish your last table with {}, and must wait {} after that", name,
                describe_duration(club::kWaitAfterForfeit));
        case none: break;
    }
    return name;
}

std::string describe_round(club::Format format, int round, int rounds) {
    if (format == club::Format::knockout && round > 0) {
        if (round == rounds) return "Final";
        if (round == rounds - 1) return "Semi-finals";
        if (round == rounds - 2) return "Quarter-finals";
    }
    return fmt::format("Round {}", round);
}

std::string describe_group(const club::TableRow& row, club::Format format, int rounds) {
    if (format != club::Format::ladder) return describe_round(format, row.round, rounds);
    return row.decision ? "Results" : "Open challenges";
}

std::string describe_place(const club::StandingRow& row) {
    return fmt::format("{}{}", row.place, row.shares_place ? "=" : "");
}

std::string_view describe(club::Decision decision) {
    switch (decision) {
        case club::Decision::on_time: return "on time";
        case club::Decision::forfeited: return "by forfeit";
        case club::Decision::awarded: return "awarded";
        case club::Decision::recorded: return "recorded";
        case club::Decision::played: break;
    }
    return "";
}

std::string_view describe_ending(const club::TableRow& row) {
    return row.is_void() ? "both withdrew" : describe(row.decision.value());
}

std::vector<EventLine> standings_lines(const club::EventView& view, int columns) {
    const std::vector<club::StandingRow> rows = standing_rows(view);
    if (rows.empty()) return {};
    std::vector<Cells> cells{{"", "Player", "Played", "Won", "Lost", "Points", "Rating", ""}};
    for (const club::StandingRow& row : rows) cells.push_back(standing_cells(row, view.event));
    for (std::size_t i = 2; i < cells[0].size(); ++i) {
        if (cells[1][i].empty()) cells[0][i].clear();
    }
    using enum Column;
    std::vector<std::string> texts =
        aligned({number, name, number, number, number, number, number, word}, cells, columns);
    std::vector<EventLine> lines{{.text = texts[0], .is_heading = true}};
    for (std::size_t i = 0; i < rows.size(); ++i) {
        lines.push_back({.text = std::move(texts[i + 1]), .is_mine = rows[i].entrant == view.me});
    }
    return lines;
}

std::vector<EventLine> tables_lines(const club::EventView& view, int columns) {
    const club::Format format = view.event.format;
    std::vector<club::TableRow> rows = table_rows(view);
    std::vector<EventLine> lines = waiting_lines(rows, view, columns);
    if (format == club::Format::ladder) put_newest_first(rows);
    std::vector<Cells> cells;
    cells.reserve(rows.size());
    for (const club::TableRow& row : rows) cells.push_back(table_cells(row, view.event));
    using enum Column;
    const std::vector<std::string> texts =
        aligned({word, name, word, name, number, word}, cells, columns - kGap);

    const int rounds = count_rounds(view.event);
    std::string last_heading;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const club::TableRow& row = rows[i];
        std::string heading = describe_group(row, format, rounds);
        if (heading != last_heading) {
            if (!lines.empty()) lines.emplace_back();
            lines.push_back({.text = heading, .is_heading = true});
            last_heading = std::move(heading);
        }
        lines.push_back(line_for(row, texts[i], view.me));
    }
    return lines;
}

std::string describe_standings(const club::EventView& view) {
    const std::string state = fmt::format("{}: {}, {}", printable(view.name),
                                          describe(view.event.format), describe_progress(view));
    const std::string table = text_of(standings_lines(view, kEventColumns));
    return join(wrapped(state, kEventColumns), "\n") + (table.empty() ? "\n" : "\n\n" + table);
}

std::string describe_tables(const club::EventView& view) {
    return text_of(tables_lines(view, kEventColumns));
}

std::vector<Cells> standings_cells(const club::Digest& digest, int reader) {
    std::vector<Cells> cells{{"", "Player", "Won", "Lost", "Rating"}};
    if (digest.standings.empty()) return {};
    for (const auto& run : digest.rows_for(reader)) {
        for (const club::StandingRow& row : run) {
            cells.push_back({describe_place(row),
                             row.name + (row.has_withdrawn ? " (withdrawn)" : ""),
                             std::to_string(row.won), std::to_string(row.lost),
                             fmt::format("{:.0f}", row.rating)});
        }
        if (&run.back() != &digest.standings.back()) cells.push_back({"", "...", "", "", ""});
    }
    return cells;
}

std::string as_columns(const std::vector<Cells>& rows) {
    if (rows.empty()) return "";
    const std::vector<Column> kinds(rows.front().size(), Column::word);
    return '\n' + join(aligned(kinds, rows, kAnyWidth), "\n") + '\n';
}

std::string describe_members(std::span<const club::MemberView> members) {
    std::vector<Cells> cells{{"Member", "Address", "Rating", "Events"}};
    for (const club::MemberView& member : members) {
        cells.push_back({printable(member.name), printable(member.address),
                         fmt::format("{:.0f}", club::bounded_rating(member.rating.value)),
                         printable(join(member.events, ", "))});
    }
    using enum Column;
    return join(aligned({word, word, number, word}, cells, kAnyWidth), "\n") + '\n';
}

std::string describe_ratings(std::span<const club::RatedPlayer> players) {
    if (players.empty()) return "Nobody has a rating yet.\n";
    std::vector<Cells> cells{{"", "Player", "Rating", "Experience", "Won", "Lost"}};
    for (const auto& [player, rating] : players) {
        cells.push_back({std::to_string(cells.size()), printable(player),
                         fmt::format("{:.2f}", club::bounded_rating(rating.value)),
                         std::to_string(rating.experience), std::to_string(rating.won),
                         std::to_string(rating.lost)});
    }
    using enum Column;
    return join(aligned({number, name, number, number, number, number}, cells, kEventColumns),
                "\n") +
           '\n';
}

}  // namespace ldb::words
