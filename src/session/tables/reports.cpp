#include "session/tables/reports.h"

#include "app/table/turn.h"
#include "base/format.h"
#include "base/printable.h"
#include "base/text.h"
#include "render/text/diagram.h"
#include "rules/ids.h"
#include "session/tables/viewing.h"
#include "words/game/terms.h"
#include "words/table/table_text.h"
#include "words/table/time_words.h"

namespace ldb::session {
namespace {

using rules::Position;

std::string list_sides(const rules::Board& board, std::string_view mine, std::string_view theirs) {
    return fmt::format("{}: {}.\n{}, in their own numbering: {}.\n", mine,
                       render::list_checkers(board.mine), theirs,
                       render::list_checkers(board.theirs));
}

std::string list_ids(const Position& position) {
    return fmt::format("Position ID: {}\nMatch ID: {}\n", rules::position_id(position.board),
                       rules::match_id(position));
}

std::string describe_turn(app::Client& client, const app::Table& table) {
    const app::Turn turn = turn_at(client, table, table.me());
    const words::Situation situation = situation_of(client, table, turn);
    std::string text = capitalized(describe(situation)) + '.';
    if (situation.stage == app::Stage::dice_asked_for)
        text += " They come when the other ldb reads its mail.";
    if (turn.allows(rules::Verb::move)) {
        text += fmt::format(" You have {} to play.", turn.position.dice->spoken());
    }
    if (turn.is_mine && table.is_users())
        text += fmt::format(" Say {}.", join_choices(names_of(turn.verbs)));
    if (const std::string time = words::describe_timing(client, table, table.me()); !time.empty())
        text += ' ' + time;
    if (turn.allows(rules::Verb::claim)) text += " You can claim it on time.";
    if (turn.allows(rules::Verb::abandon)) text += " You can abandon it.";
    if (table.is_greedy()) text += " Greedy is on.";
    if (table.row.autoroll) text += " Autoroll is on.";
    return text;
}

}  // namespace

std::string describe_table(app::Client& client, const std::string& id) {
    const store::Transaction reading{client.database, store::Transaction::Purpose::read};
    const app::Table table = load_table(client, id);
    const TableView view = view_of(client, table);
    const std::string& opponent = view.names[table.them()];
    std::string text = fmt::format("Table {} with {}: {}.\n", app::short_id(view.id), view.opponent,
                                   words::describe(table.terms()));
    if (table.seats[table.me()].plays_by_reply())
        text += fmt::format("You hold this seat for a guest: \"you\" below is {}.\n",
                            view.names[table.me()]);
    for (const auto* lines : {&view.invitation, &view.events}) {
        for (const std::string& line : *lines) text += line + '\n';
    }
    if (!view.received.empty()) text += words::quotation(opponent, {view.received}).substr(1);
    text += words::draw_board(table, view.position, table.me()) +
            list_sides(view.position.board_of(table.me()), "You", opponent) +
            words::describe_stakes(table, view.position, table.me()) + '\n' +
            list_ids(view.position) + describe_turn(client, table) + '\n';
    return printable_lines(text);
}

std::vector<std::string> describe_outcome(app::Client& client, const std::string& id,
                                          int old_length) {
    const app::Table table = read_table(client, id);
    std::vector<std::string> lines = words::narrate(table, old_length, table.me());
    const app::Stage stage = situation_of(client, table, turn_at(client, table, table.me())).stage;
    // An offer that has just been made has been told already.
    const bool is_my_offer = stage == app::Stage::i_doubled || stage == app::Stage::i_beavered ||
                             stage == app::Stage::i_offer_to_resign;
    if (!is_my_offer || table.log.size() == old_length) {
        lines.push_back(describe_turn(client, table));
    }
    return lines;
}

std::string acknowledgement(const rules::Command& command) {
    using rules::Verb;
    const Verb verb = command.verb;
    if (verb == Verb::autoroll) {
        return command.turns_off
                   ? "autoroll is off, from your next move on."
                   : "you are rolled for, and cannot double until you say autoroll off.";
    }
    if (verb == Verb::resend) return "mailing it again.";
    if (verb == Verb::last) return "the series will end; your next move says so.";
    if (verb == Verb::extend) return "they have the extra time.";
    if (verb == Verb::claim) return "claimed. A move that reaches you within 3 days undoes it.";
    return verb == Verb::leave ? "you have left the table." : "";
}

std::string describe_position(const Position& position) {
    const auto& owner = position.cube.owner;
    std::string text = render::diagram(position.board, {}) +
                       fmt::format("X is on roll ({}), moving from 24 to 1. O has {}.\n",
                                   count_of(position.board.mine.pips(), "pip"),
                                   count_of(position.board.theirs.pips(), "pip")) +
                       list_sides(position.board, "X", "O");
    text += fmt::format(
        "{}{}. Score: X {}, O {}. Cube: {}, {}.\n", capitalized(words::describe(position.rules)),
        position.crawford == rules::Crawford::during ? "; this is the Crawford game" : "",
        position.score[position.turn], position.score[other(position.turn)], position.cube.value,
        !owner                   ? "in the middle"
        : owner == position.turn ? "X's"
                                 : "O's");
    if (position.dice) text += fmt::format("X has rolled {}.\n", position.dice->spoken());
    if (position.doubled) text += "X has doubled.\n";
    if (position.redouble != rules::Redouble::none) {
        text +=
            fmt::format("X has doubled, and {} to {}.\n",
                        position.redouble == rules::Redouble::beaver ? "O has beavered"
                                                                     : "has raccooned O's beaver",
                        2 * position.cube.value);
    }
    return text + list_ids(position) + rules::xgid(position) + '\n';
}

Snapshot snapshot_of(app::Client& client, const std::string& id) {
    const store::Transaction reading{client.database, store::Transaction::Purpose::read};
    return {list_table(client.database, client.settings, id, client.now()),
            view_of(client, load_table(client, id))};
}

}  // namespace ldb::session
