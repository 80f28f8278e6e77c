#include "words/table/table_text.h"

#include "app/table/history.h"
#include "base/format.h"
#include "base/printable.h"
#include "base/text.h"
#include "words/game/terms.h"

namespace ldb::words {
namespace {

using app::Table;
using rules::Side;

constexpr int kMailColumns = 72;

}  // namespace

std::string describe_stakes(const Table& table, const rules::Position& position, Side reader) {
    const std::string opponent = table.name_of(other(reader));
    std::string text = fmt::format("Score: you {}, {} {}", position.score[reader], opponent,
                                   position.score[other(reader)]);
    if (position.rules.match_length > 0) {
        text += fmt::format(", in a match to {}", position.rules.match_length);
    }
    if (position.crawford == rules::Crawford::during) return text + ". Crawford game: no doubling.";
    // It has left its place, and its value depends on the answer.
    if (position.doubled)
        return text + fmt::format(". Cube: {}, offered at {}.", position.cube.value,
                                  2 * position.cube.value);
    const auto& owner = position.cube.owner;
    return text + fmt::format(". Cube: {}, {}.", position.cube.value,
                              !owner            ? "in the middle"
                              : owner == reader ? "yours"
                                                : opponent + "'s");
}

std::string draw_board(const Table& table, const rules::Position& position, Side reader) {
    return draw_board(table, position, reader,
                      {table.letter_of(reader), table.letter_of(other(reader))});
}

std::string draw_board(const Table& table, const rules::Position& position, Side reader,
                       render::DiagramStyle style) {
    const rules::Board board = position.board_of(reader);
    const auto play = last_play(table, other(reader));
    if (play && play->board_after.flipped() == board) {
        style.marked = render::their_arrivals(play->before.board.flipped(), board);
    }
    return diagram(board, style) +
           paragraph(fmt::format("You are {} ({}), moving from 24 to 1. {} is {} ({}).", style.mine,
                                 count_of(board.mine.pips(), "pip"), table.name_of(other(reader)),
                                 style.theirs, count_of(board.theirs.pips(), "pip")));
}

std::string paragraph(const std::string& text) {
    return join(wrapped(text, kMailColumns), "\n") + '\n';
}

std::string quotation(const std::string& speaker, const std::vector<std::string>& words) {
    if (words.empty()) return "";
    std::string text = fmt::format("\n{} says:\n", speaker);
    for (const std::string& line : wrapped(join(words, "\n"), kMailColumns - 2)) {
        text.append(line.empty() ? "" : "  ").append(line).append("\n");
    }
    return text;
}

std::vector<std::string> describe_pending(const Table& table, const app::Acquaintance& inviter) {
    const std::string terms = describe(table.terms());
    if (const protocol::Packet* proposal = table.proposal()) {
        std::vector<std::string> lines{
            fmt::format("The director {} asks you to invite {}: {}.",
                        proposal->as<protocol::Propose>()->name, table.opponent_address().text(),
                        terms),
            fmt::format("The director's key fingerprint is {}.", fingerprint((*proposal)->key))};
        if (table.cover() == nullptr) return lines;
        const auto& cover = *table.cover()->as<protocol::ProposalDetails>();
        lines.push_back(fmt::format("If you accept or decline, word of the outcome goes to {}.",
                                    cover.director.text()));
        if (!cover.say.empty()) lines.push_back("The director says: " + printable(cover.say));
        return lines;
    }
    const protocol::Seat& seat = table.state().seats.first;
    std::vector<std::string> lines{
        fmt::format("{} <{}>{} invites you: {}.", seat.player.name, seat.player.address.text(),
                    seat.is_program ? ", a program," : "", terms),
        fmt::format("Their key fingerprint is {}, which is {}.", fingerprint(seat.key),
                    inviter.has_known_key ? "one you know" : "new to you")};
    if (table.state().version < 3 && !table.terms().strict && !table.is_entry())
        lines.emplace_back("It comes from an older ldb, so the table will have strict dice.");
    if (table.is_entry()) {
        lines.emplace_back(
            "If you accept, your ldb starts the tables that this director pairs, and sends them "
            "the log of each, comments included. Your opponents get your address.");
    }
    if (!inviter.address_owner.empty()) {
        lines.push_back(
            fmt::format("Warning: this is {0}'s address but not {0}'s key. If they tell you, other "
                        "than by this mail, that their key has changed, run: ldb -trust {0} {1}",
                        inviter.address_owner, fingerprint(seat.key)));
    }
    return lines;
}

std::string describe_result(const protocol::Report& report) {
    constexpr std::array kHow{"by bearing off", "when a double was passed",
                              "by resignation", "by forfeit",
                              "on time",        "in a race that no dice could change"};
    const rules::Outcome& outcome = report.outcome;
    return fmt::format("{} beat {} {}: {}, {}", report.addresses[outcome.winner].text(),
                       report.addresses[other(outcome.winner)].text(),
                       kHow.at(static_cast<std::size_t>(outcome.ending)),
                       count_of(outcome.points, "point"), name_of(outcome.win));
}

}  // namespace ldb::words
