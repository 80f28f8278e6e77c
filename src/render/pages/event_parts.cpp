#include "render/pages/event_parts.h"

#include <chrono>

#include "base/format.h"
#include "base/html_text.h"
#include "base/printable.h"
#include "base/text.h"
#include "words/game/standings.h"

namespace ldb::render {

std::string without_domains(std::string_view name) {
    std::string text = printable(name);
    for (std::size_t at = text.find('@'); at != std::string::npos; at = text.find('@', at + 1)) {
        std::size_t end = at + 1;
        while (end < text.size() &&
               (is_alphanumeric(text[end]) || contains(".-", {&text[end], 1}))) {
            ++end;
        }
        const std::string_view domain = std::string_view{text}.substr(at, end - at);
        if (at > 0 && text[at - 1] != ' ' && contains(domain, ".")) text.erase(at--, domain.size());
    }
    return text;
}

club::EventView fit_to_publish(club::EventView view) {
    view.name = without_domains(view.name);
    view.director = without_domains(view.director);
    for (club::Entrant& entrant : view.event.entrants) entrant.name = without_domains(entrant.name);
    return view;
}

std::string date_of(std::int64_t time) {
    constexpr std::int64_t kYear3000 = 32'503'680'000;
    constexpr std::string_view kMonths = "JanFebMarAprMayJunJulAugSepOctNovDec";
    if (time <= 0 || time >= kYear3000) return "";
    const std::chrono::year_month_day date{std::chrono::floor<std::chrono::days>(
        std::chrono::sys_seconds{std::chrono::seconds{time}})};
    return fmt::format("{} {} {}", unsigned{date.day()},
                       kMonths.substr(std::size_t{3} * (unsigned{date.month()} - 1), 3),
                       int{date.year()});
}

std::string date_and_time_of(std::int64_t time) {
    const std::string date = date_of(time);
    if (date.empty()) return "";
    const std::int64_t minutes = time % kSecondsInDay / 60;
    return fmt::format("{}, {:02}:{:02} UTC", date, minutes / 60, minutes % 60);
}

std::string name_html(std::string_view name) {
    return fmt::format("<bdi>{}</bdi>", escaped_html(name));
}

std::string player_link_html(int entrant, std::string_view name, std::string_view page) {
    return fmt::format(R"(<a href="{}#p{}">{}</a>)", page, entrant, name_html(name));
}

std::string note_html(std::string_view text) {
    return fmt::format("<p class=\"note\">{}</p>\n", text);
}

std::string seat_html(std::string_view look, std::string_view label, std::string_view score) {
    return fmt::format(R"(<div class="seat {}"><span>{}</span> <b>{}</b></div>)", look, label,
                       score);
}

std::string opponent_html(const club::TableRow& table, int entrant, const club::Event& event,
                          std::string_view caption) {
    const club::TableRow::Seat& own = table.first.entrant == entrant ? table.first : table.second;
    const club::TableRow::Seat& other = table.first.entrant == entrant ? table.second : table.first;
    std::string label = player_link_html(other.entrant, other.name);
    if (!caption.empty()) label = fmt::format("<small>{}</small> {}", caption, label);
    const std::string score = table.has_score ? fmt::format(" {}–{}", own.score, other.score) : "";
    if (!table.decision)
        return seat_html("open", label, fmt::format("{}{}", state_of_open_table(event), score));
    if (table.is_void()) return seat_html("empty", label, words::describe_ending(table));
    const std::string_view result = own.has_won ? "won" : "lost";
    const std::string how = is_played_out(*table.decision) ? score
                            : table.decision == club::Decision::awarded
                                ? " by award"
                                : fmt::format(" {}", words::describe_ending(table));
    return seat_html(result, label, fmt::format("{}{}", result, how));
}

std::string_view state_of_open_table(const club::Event& event) {
    return event.is_closed ? "unfinished" : "playing";
}

}  // namespace ldb::render
