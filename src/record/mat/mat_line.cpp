#include "record/mat/mat_line.h"

#include <algorithm>
#include <array>
#include <utility>

#include "base/text.h"
#include "record/score_sheet.h"
#include "rules/typed_play.h"

namespace ldb::record {
namespace {

constexpr std::size_t kNone = std::string_view::npos;

// Removes and returns the digits that `text` starts with.
std::string_view take_digits(std::string_view& text) {
    std::size_t end = 0;
    while (end < text.size() && is_digit(text[end])) ++end;
    const std::string_view digits = text.substr(0, end);
    text.remove_prefix(end);
    return digits;
}

// Removes the word, and the blanks and dashes before it, if it comes next.
bool take_word(std::string_view& text, std::string_view word) {
    const std::string_view rest =
        text.substr(std::min(text.find_first_not_of(" \t-"), text.size()));
    if (!starts_with_any_case(rest, word)) return false;
    text = rest.substr(word.size());
    return true;
}

std::optional<Cell::Kind> kind_started_by(std::string_view word) {
    using enum Cell::Kind;
    if (is_digit(word.front())) {
        const bool is_roll = word.size() >= 3 && is_digit(word[1]) && word[2] == ':';
        return is_roll ? std::optional{roll} : std::nullopt;
    }
    static constexpr auto kVerbs =
        std::to_array<std::pair<std::string_view, Cell::Kind>>({{"double", offer_double},
                                                                {"redouble", offer_double},
                                                                {"beaver", offer_double},
                                                                {"raccoon", offer_double},
                                                                {"take", take},
                                                                {"accept", take},
                                                                {"drop", pass},
                                                                {"pass", pass},
                                                                {"passe", pass},
                                                                {"reject", pass},
                                                                {"refuse", pass},
                                                                {"win", wins},
                                                                {"lose", loses},
                                                                {"losse", loses},
                                                                {"resign", resigns}});
    std::size_t letters = 0;
    while (letters < word.size() && is_letter(word[letters])) ++letters;
    const std::string_view whole = word.substr(0, letters);
    const std::string_view stem =
        letters > 0 && lower(whole.back()) == 's' ? whole.substr(0, letters - 1) : whole;
    for (const auto& [verb, kind] : kVerbs) {
        if (equals_any_case(stem, verb) || equals_any_case(whole, verb)) return kind;
    }
    return std::nullopt;
}

bool has_only_game_words(std::string_view text) {
    static const std::vector<std::string_view> known = split_words(
        "a and backgammon by can cannot cube game gammon match move no normal on play point points "
        "pt pts "
        "resignation resigned single t the time to");
    std::string letters = lower(text);
    std::ranges::replace_if(
        letters, [](char c) { return !is_letter(c); }, ' ');
    return std::ranges::all_of(split_words(letters), [](std::string_view word) {
        return std::ranges::count(known, word) > 0;
    });
}

bool is_well_formed(const Cell& cell) {
    if (cell.kind == Cell::Kind::roll) {
        const std::string_view play = trim(cell.text.substr(3));
        if (std::ranges::none_of(play, is_digit)) return has_only_game_words(play);
        return contains(play, "/") || starts_with_any_case(play, "illegal") ||
               rules::parse_hops(play);
    }
    std::string_view rest = cell.text;
    while (!rest.empty() && is_letter(rest.front())) rest.remove_prefix(1);
    if (has_only_game_words(rest)) return true;
    // "Wins 2 points after a dispute"
    rest = trim(rest);
    return cell.kind == Cell::Kind::wins && !take_digits(rest).empty() && take_word(rest, "point");
}

// Removes and returns the comment that ends a line of moves.
std::string_view take_remark(std::string_view& line) {
    if (line.find(';') == kNone) return {};
    // The position after "Illegal play" is full of semicolons.
    const std::size_t position_end = line.rfind(";)");
    const std::size_t start = line.find(" ;", position_end == kNone ? 0 : position_end);
    if (start == kNone) return {};
    const std::string_view remark = trim(line.substr(start + 2));
    line = line.substr(0, start);
    return remark;
}

// The left column starts before the 8th character, and the right one after the 28th.
bool is_far_right(std::string_view before) {
    constexpr std::size_t kMiddle = 18;
    constexpr std::size_t kTabWidth = 8;
    std::size_t column = 0;
    for (const char c : before.substr(0, kMiddle)) {
        column += c == '\t' ? kTabWidth - column % kTabWidth : 1;
    }
    return column >= kMiddle;
}

// GridGammon puts a rating after the name.
std::string without_rating(std::string_view name) {
    name = trim(name);
    const std::size_t comma = name.rfind(',');
    const bool is_rated = comma != kNone && comma + 1 < name.size() &&
                          name.find_first_not_of("0123456789.", comma + 1) == kNone;
    return as_label(is_rated ? name.substr(0, comma) : name);
}

}  // namespace

MoveLine split_move_line(std::string_view line) {
    // No line has more than two moves and a result told from both sides.
    constexpr std::size_t kMostCells = 4;
    MoveLine split{.remark = take_remark(line)};
    std::string_view rest = trim(line);
    // One editor marks its place by writing "*)" for the number.
    const bool is_starred = rest.starts_with("*)");
    if (is_starred) rest.remove_prefix(1);
    const auto number = parse_int(take_digits(rest), 0, kMostPointsRead);
    const bool is_numbered = number && (rest.starts_with(')') || rest.starts_with(". "));
    if (is_numbered) split.number = *number;
    const std::size_t begin =
        is_numbered || is_starred ? static_cast<std::size_t>(rest.data() - line.data()) + 1 : 0;

    split.cells.reserve(kMostCells);
    std::string_view* open = &split.stray;
    std::size_t opened_at = begin;
    for (std::size_t at = begin, end = 0; at < line.size(); at = end + 1) {
        while (at < line.size() && is_space(line[at])) ++at;
        for (end = at; end < line.size() && !is_space(line[end]);) ++end;
        if (end == at) break;
        // The position after "Illegal play" holds names, which may look like anything.
        if (line[at] == '(' && line.substr(at, end - at).find(';') != kNone) {
            end = std::min(line.find(";)", at), line.size());
        }
        const auto kind = kind_started_by(line.substr(at, end - at));
        if (!kind || split.cells.size() == kMostCells) continue;
        *open = trim(line.substr(opened_at, at - opened_at));
        open = &split.cells.emplace_back(Cell{*kind, {}, is_far_right(line.substr(0, at))}).text;
        opened_at = at;
    }
    *open = trim(line.substr(opened_at));
    return split;
}

std::size_t start_of_joined_line(std::string_view line) {
    const std::string_view moves = line.substr(0, line.find(';'));
    const std::size_t first = moves.find(')');
    if (first == kNone) return line.size();
    for (std::size_t at = moves.find(')', first + 1); at != kNone; at = moves.find(')', at + 1)) {
        const std::size_t before = moves.find_last_not_of("0123456789", at - 1);
        if (before + 1 == at || !is_space(moves[before])) continue;
        const std::string_view rest = trim(moves.substr(at + 1));
        if (rest.empty() || kind_started_by(rest)) return before;
    }
    return line.size();
}

bool MoveLine::is_prose() const {
    return number == 0 && (!stray.empty() || !std::ranges::all_of(cells, is_well_formed));
}

int number_in(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_of("0123456789"), text.size()));
    return parse_int(take_digits(text), 0, kMostPointsRead).value_or(0);
}

std::optional<LengthLine> parse_length_line(std::string_view line) {
    line = trim(line);
    std::string_view digits = "0";
    if (take_word(line, "unlimited") || take_word(line, "money")) {
        if (!take_word(line, "match") && !take_word(line, "game") && !take_word(line, "session")) {
            return std::nullopt;
        }
    } else {
        digits = take_digits(line);
        if (digits.empty() || !take_word(line, "point")) return std::nullopt;
        take_word(line, "s");
        if (!take_word(line, "match")) return std::nullopt;
    }
    return LengthLine{digits, !trim(line).empty()};
}

bool starts_game(std::string_view line) {
    if (!take_word(line, "game")) return false;
    line = trim(line);
    if (take_digits(line).empty()) return false;
    line = trim(line);
    // Not a sentence that starts so, nor the score line of a player called "Game 7".
    if (take_word(line, "of ")) {
        if (take_digits(line).empty()) return false;
        line = trim(line);
    }
    return line.empty() || line == ":" || line.starts_with('(');
}

std::optional<ScoreLine> parse_score_line(std::string_view line) {
    const std::size_t last = line.rfind(':');
    if (last == kNone) return std::nullopt;
    const auto second = parse_int(trim(line.substr(last + 1)), 0, kMostPointsRead);
    if (!second) return std::nullopt;
    // A name may hold a colon too, so the first score is the one with the widest gap after it.
    std::optional<ScoreLine> best;
    std::size_t widest = 0;
    const std::string_view players = line.substr(0, last);
    for (std::size_t colon = players.find(':'); colon != kNone;
         colon = players.find(':', colon + 1)) {
        std::string_view rest = players.substr(colon + 1);
        rest.remove_prefix(std::min(rest.find_first_not_of(" \t"), rest.size()));
        const auto first = parse_int(take_digits(rest), 0, kMostPointsRead);
        const std::size_t gap = std::min(rest.find_first_not_of(" \t"), rest.size());
        if (!first || gap <= widest) continue;
        widest = gap;
        best = {{without_rating(players.substr(0, colon)), without_rating(rest)},
                {*first, *second}};
    }
    return best;
}

MatTag parse_tag(std::string_view comment) {
    comment = trim(comment);
    std::size_t end = comment.find(':');
    if (comment.starts_with('[') && comment.ends_with(']')) {
        comment = trim(comment.substr(1, comment.size() - 2));
        end = comment.ends_with('"') ? comment.find('"') : comment.find(' ');
        if (comment.ends_with('"')) comment.remove_suffix(1);
    }
    if (end >= comment.size()) return {};
    return {lower(replace_all(comment.substr(0, end), " ", "")), trim(comment.substr(end + 1))};
}

}  // namespace ldb::record
