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

}  // namespace

std::string_view state_of(const club::Event& event) {
    if (is_over(event)) return "over";
    return event.field > 0 ? "playing" : "entering";
}

std::string describe_progress(const club::EventView& view) {
    const club::Event& event = view.event;
    if (is_over(event)) {
        const auto winner = winners_name(view);
        return winner ? "won by " + *winner : "ended with no winner";
    }
    if (event.field <= 0) return fmt::format("not started, {} entered", event.entrants.size());
    if (event.format == club::Format::ladder) {
        const auto open = std::ranges::count_if(
            event.pairings, [](const club::Pairing& pairing) { return !pairing.outcome; });
        return count_of(open, "table") + " in play";
    }
    return fmt::format("round {} of {}", count_finished_rounds(event) + 1, count_rounds(event));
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
    if (format == club::Format::ladder) put_newest_first(rows);
    std::vector<Cells> cells;
    cells.reserve(rows.size());
    for (const club::TableRow& row : rows) cells.push_back(table_cells(row, view.event));
    using enum Column;
    const std::vector<std::string> texts =
        aligned({word, name, word, name, number, word}, cells, columns - kGap);

    const int rounds = count_rounds(view.event);
    std::vector<EventLine> lines;
    std::string last_heading;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const club::TableRow& row = rows[i];
        std::string heading = describe_group(row, format, rounds);
        if (heading != last_heading) {
            if (!lines.empty()) lines.emplace_back();
            lines.push_back({.text = heading, .is_heading = true});
            last_heading = std::move(heading);
        }
        lines.push_back({.text = std::string(kGap, ' ') + texts[i],
                         .is_mine = row.first.entrant == view.me || row.second.entrant == view.me});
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
