#include "session/tables/viewing.h"

#include <algorithm>

#include "app/play/rematch.h"
#include "app/table/ending.h"
#include "app/table/history.h"
#include "app/table/people.h"
#include "app/table/turn.h"
#include "base/dates.h"
#include "base/format.h"
#include "base/printable.h"
#include "base/text.h"
#include "rules/ids.h"
#include "store/outbox.h"
#include "words/game/moves.h"
#include "words/table/table_text.h"
#include "words/table/time_words.h"

namespace ldb::session {
namespace {

using rules::Side;

std::string status_words(const words::Situation& situation, const app::Timing& timing,
                         bool has_unsent_mail) {
    const bool is_under_notice =
        timing.is_my_last_chance() && situation.stage != app::Stage::they_claim;
    return describe(situation) + (is_under_notice ? "; final notice" : "") +
           (has_unsent_mail ? "; your mail is in the outbox" : "");
}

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
    if (table.their_seat().is_engine()) {
        return fmt::format("Computer ({}){}", name_of(static_cast<engine::Level>(table.row.level)),
                           table.row.title.empty() ? "" : ": " + table.row.title);
    }
    const std::string address = table.opponent_address().text();
    const std::string name = table.name_of(table.them());
    return (name == address ? name : fmt::format("{} <{}>", name, address)) +
           (table.their_seat().plays_by_reply()         ? ", a guest"
            : is_played_by_program(table, table.them()) ? ", a program"
                                                        : "");
}

std::string dice_remark(const app::Table& table) {
    if (table.row.autoroll) return "autoroll is on";
    if (table.their_seat().plays_by_reply()) return "dice rolled here";
    return table.terms().strict ? "strict" : "";
}

std::string dice_assurance(const app::Table& table) {
    if (table.row.autoroll || table.their_seat().plays_by_reply()) return dice_remark(table);
    return table.terms().strict ? "strict; all rolls checked" : "all rolls checked";
}

// How the latest game ended, if that was from `first_seq` on.
std::string ending_since(const app::Table& table, int first_seq) {
    const auto& results = table.log.results();
    if (results.empty() || results.back().length <= first_seq) return "";
    const rules::Outcome& outcome = results.back().outcome;
    return words::narrate(outcome,
                          outcome.winner == table.me() ? "You" : table.name_of(outcome.winner));
}

}  // namespace

TableView view_of(app::Client& client, const app::Table& table, words::Plays plays) {
    const Side me = table.me();
    const app::Turn turn = turn_at(client, table, me);
    const bool goes_up =
        (table.terms().direction == protocol::Direction::up) == (me == Side::first);
    const int mine = last_decision(table, me);
    const words::Situation situation = situation_of(client, table, turn);
    const bool awaits_dice = situation.stage == app::Stage::dice_asked_for;
    const bool mine_is_old_news =
        (turn.is_mine || awaits_dice) && mine >= 0 && !table.log.entry(mine).effect.outcome;
    // Only a person's acceptance is news.
    const int first_told =
        std::max(mine + (mine_is_old_news ? 1 : 0), table.their_seat().is_engine() ? 2 : 0);
    const app::Timing timing = timing_of(client, table);
    app::History history = history_of(table);
    TableView view{
        .id = table.row.id,
        .length = table.log.size(),
        .opponent = heading_of(table),
        .me = me,
        .heading = goes_up ? Heading::up : Heading::down,
        .letters = {table.letter_of(Side::first), table.letter_of(Side::second)},
        .names = {table.name_of(Side::first), table.name_of(Side::second)},
        .position = turn.position,
        .verbs = turn.verbs,
        .least_resignation = least_resignation(table),
        .is_permanent = table.terms().permanent,
        .is_open = closure_of(client, table) == app::Closure::open,
        .is_computer = table.is_practice(),
        .may_play_again = may_play_again(client, table),
        .awaits_dice = awaits_dice,
        .dice_assurance = dice_assurance(table),
        .dice_remark = dice_remark(table),
        .status = status_words(situation, timing,
                               store::count_letters(client.database, table.row.id) > 0),
        .timing = table.is_practice() ? "" : words::brief_timing(timing),
        .events = words::narrate(table, first_told, me, plays),
        .sent = join(said_since(table, mine, me), "\n"),
        .received = join(
            said_since(table, std::min(mine + 1, last_decision(table, table.them())), table.them()),
            "\n"),
        .last_plays = {last_play(table, Side::first), last_play(table, Side::second)},
        .match = std::move(history.match)};
    if (view.is_open) view.ending = ending_since(table, first_told);
    for (app::Said& said : history.conversation)
        view.conversation.push_back({said.author, std::move(said.text), said.game, said.move,
                                     said.time == 0 ? "" : local_day(said.time)});
    if (!table.person && view.is_open) {
        view.invitation = words::describe_pending(table, acquaintance_with_inviter(client, table));
    }
    return view;
}

std::ptrdiff_t finished_games(const TableView& view) {
    return std::ranges::count_if(view.match.games,
                                 [](const record::Game& game) { return game.outcome.has_value(); });
}

TableView as_it_ended(TableView view) {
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
    view.events = {words::narrate(outcome, who(outcome.winner))};
    if (last.action != record::Action::play) {
        view.events.insert(view.events.begin(), words::narrate(last, who(last.side)));
    }
    view.ending.clear();
    view.verbs.clear();
    view.is_open = false;
    return view;
}

std::string status_of(const app::Listed& table) {
    return status_words(table.situation, table.timing, table.has_unsent_mail);
}

std::string table_row(const app::Listed& table) {
    const app::Timing& timing = table.timing;
    const auto board = rules::parse_position_id(table.position);
    const bool is_timed = timing.is_open && table.opponent != app::kComputerAlias;
    return fmt::format(
        "{} {:<10} {:<8} {:<7} {:<7} {}{}", padded(table.opponent, 15), score_at(table),
        timing.is_open && board ? fmt::format("{}-{}", board->mine.pips(), board->theirs.pips())
                                : "",
        is_timed ? brief_duration(timing.now - timing.since) : "",
        timing.clocks ? brief_duration(timing.clocks->mine) : "",
        table.title.empty() ? "" : table.title + ": ",
        // After the opponent's name, it would seem to be they who wait.
        (table.situation.stage == app::Stage::dice_asked_for ? "you are " : "") + status_of(table));
}

std::string list_line(const app::Listed& table, int opponent_columns) {
    std::string line =
        fmt::format("{:.8}  {}  {:<11}  {}", table.id, padded(table.opponent, opponent_columns),
                    score_at(table), status_of(table));
    if (const std::string& dice = table.mine.dice; !dice.empty()) {
        line += fmt::format(": {}-{} to play", dice.front(), dice.back());
    }
    if (!table.title.empty()) line += fmt::format(" ({})", table.title);
    if (table.timing.is_open && table.opponent != app::kComputerAlias)
        line += fmt::format(" [{}]", words::brief_timing(table.timing));
    return line;
}

}  // namespace ldb::session
