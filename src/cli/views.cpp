#include "cli/views.h"

#include <fmt/core.h>

#include <algorithm>

#include "app/invitations.h"
#include "app/rematch.h"
#include "app/turn.h"
#include "base/printable.h"
#include "base/text.h"
#include "record/narration.h"
#include "store/outbox.h"

namespace ldb::cli {
namespace {

using rules::Side;
using store::Opponent;

// The place in the log of that player's last packet worth telling about; -1 if there is none.
int last_decision(const app::Table& table, Side side) {
    for (int seq = table.log.size() - 1; seq >= 0; --seq) {
        const protocol::Packet& packet = table.log.at(seq);
        if (seq % 2 == static_cast<int>(side) && !is_automatic(packet->content) &&
            packet.as<protocol::Roll>() == nullptr) {
            return seq;
        }
    }
    return -1;
}

std::string heading_of(const app::Table& table) {
    if (table.row.opponent == Opponent::computer) {
        return fmt::format("Computer ({}){}", name_of(static_cast<engine::Level>(table.row.level)),
                           table.row.title.empty() ? "" : ": " + table.row.title);
    }
    const std::string address = table.opponent_address().text();
    const std::string name = table.name_of(table.them());
    return (name == address ? name : fmt::format("{} <{}>", name, address)) +
           (table.row.opponent == Opponent::guest          ? ", a guest"
            : table.state().seats[table.them()].is_program ? ", a program"
                                                           : "");
}

std::string dice_assurance(const app::Table& table) {
    if (table.row.opponent == Opponent::guest) return "dice rolled here";
    return table.terms().strict ? "strict; all rolls checked" : "all rolls checked";
}

}  // namespace

tui::TableView view_of(app::Client& client, const app::Table& table, app::Plays plays) {
    const Side me = table.me();
    const app::Turn turn = turn_at(client, table, me);
    const bool goes_up =
        (table.terms().direction == protocol::Direction::up) == (me == Side::first);
    const int mine = last_decision(table, me);
    const bool mine_is_old_news =
        turn.is_mine && mine >= 0 &&
        !table.log.entries()[static_cast<std::size_t>(mine)].event.outcome;
    tui::TableView view{
        .id = table.row.id,
        .length = table.log.size(),
        .opponent = heading_of(table),
        .me = me,
        .heading = goes_up ? tui::Heading::up : tui::Heading::down,
        .letters = {table.letter_of(Side::first), table.letter_of(Side::second)},
        .names = {table.name_of(Side::first), table.name_of(Side::second)},
        .position = turn.position,
        .verbs = turn.verbs,
        .least_resignation = least_resignation(table),
        .is_permanent = table.terms().permanent,
        .is_open = closure_of(client, table) == app::Closure::open,
        .is_computer = table.row.opponent == Opponent::computer,
        .may_play_again = may_play_again(client, table),
        .dice_assurance = dice_assurance(table),
        .status = status_of(client, table, turn),
        .events = narrate(table, mine + (mine_is_old_news ? 1 : 0), me, plays),
        .sent = join(said_since(table, mine, me), "\n"),
        .received = join(
            said_since(table, std::min(mine + 1, last_decision(table, table.them())), table.them()),
            "\n"),
        .last_plays = {last_play(table, Side::first), last_play(table, Side::second)},
        .match = match_of(table)};
    if (view.is_computer) std::erase(view.events, "Computer accepted the invitation.");
    if (!table.person && view.is_open) view.invitation = describe_pending(client, table);
    if (store::count_letters(client.database, table.row.id) > 0) {
        view.status += app::kUnsentRemark;
    }
    return view;
}

std::ptrdiff_t finished_games(const tui::TableView& view) {
    return std::ranges::count_if(view.match.games,
                                 [](const record::Game& game) { return game.outcome.has_value(); });
}

tui::TableView as_it_ended(tui::TableView view) {
    view.match.games.resize(static_cast<std::size_t>(finished_games(view)));
    const record::Game& game = view.match.games.back();
    const rules::Outcome& outcome = game.outcome.value();
    const auto who = [&](Side side) { return side == view.me ? "You" : view.names[side]; };
    view.last_plays = {};
    for (const record::Move& move : game.moves) {
        if (move.action == record::Action::play) view.last_plays[move.side] = move;
    }
    const record::Move& last = game.moves.back();
    view.position = position_after(last);
    view.position.score = rules::next_game(game.start, outcome.winner, outcome.points).score;
    view.events = {record::narrate(outcome, who(outcome.winner))};
    if (last.action != record::Action::play) {
        view.events.insert(view.events.begin(), narrate(last, who(last.side)));
    }
    view.verbs.clear();
    view.is_open = false;
    return view;
}

std::string list_line(const app::Listed& table, int opponent_columns) {
    const store::Summary& summary = table.summary;
    std::string score = fmt::format("{}-{}", summary.my_score, summary.their_score);
    if (summary.match_length > 0) score += fmt::format(" to {}", summary.match_length);
    std::string line = fmt::format("{:.8}  {}  {:<11}  {}", summary.id,
                                   padded(table.opponent, opponent_columns), score, summary.status);
    if (!summary.dice.empty()) {
        line += fmt::format(": {}-{} to play", summary.dice.front(), summary.dice.back());
    }
    if (!summary.label.empty()) line += fmt::format(" ({})", summary.label);
    return line;
}

}  // namespace ldb::cli
