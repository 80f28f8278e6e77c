#include "app/guest/repeats.h"

#include <vector>

#include "app/memory/marks.h"
#include "base/format.h"
#include "base/text.h"
#include "rules/typed_play.h"

namespace ldb::app {
namespace {

// Without what a template fills in: the number of a ticket, a date or a time.
std::string fixed_part_of(const std::string& text) {
    constexpr std::size_t kFewestDigits = 3;
    std::string fixed;
    for (const std::string_view word : split_words(text)) {
        std::size_t digits = 0;
        for (const char c : word) digits += is_digit(c) ? 1U : 0U;
        if (digits < kFewestDigits || rules::parse_hops(word)) fixed.append(word) += ' ';
    }
    return fixed;
}

}  // namespace

bool note_new_text(Client& client, const Table& table, const GuestWords& words) {
    const std::string& text = words.typed;
    const bool is_try = words.command.empty() || is_digit(words.command[0]) || words.is_move();
    const std::string key =
        is_try ? fmt::format("{} {}", table.state().head.hex(), text) : fixed_part_of(text);
    const auto hash = protocol::Hash{"text"}.add_bytes(table.row.id + key).as<protocol::Id>();
    return store::set_mark(client.database, table.row.id, marks::text_answered(hash));
}

std::string new_lines_from(Client& client, const std::string& sender, const std::string& text) {
    std::vector<std::string> fresh;
    for (const std::string_view line : split_lines(text)) {
        const auto hash = protocol::Hash{"line"}
                              .add(client.me.seed())
                              .add_bytes(lower(sender))
                              .add_bytes(line)
                              .as<protocol::Id>();
        if (store::set_mark(client.database, marks::line_shown(hash))) fresh.emplace_back(line);
    }
    return join(fresh, "\n");
}

}  // namespace ldb::app
