#include "cli/reports.h"

#include <fmt/core.h>

#include <algorithm>

#include "app/letters.h"
#include "app/listing.h"
#include "app/people.h"
#include "app/turn.h"
#include "base/printable.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/json.h"
#include "cli/views.h"
#include "rules/diagram.h"
#include "rules/ids.h"

namespace ldb::cli {
namespace {

using rules::Position;

std::string list_sides(const rules::Board& board, std::string_view mine, std::string_view theirs) {
    return fmt::format("{}: {}.\n{}, in their own numbering: {}.\n", mine,
                       list_checkers(board.mine), theirs, list_checkers(board.theirs));
}

std::string list_ids(const Position& position) {
    return fmt::format("Position ID: {}\nMatch ID: {}\n", rules::position_id(position.board),
                       rules::match_id(position));
}

std::string describe_position(const Position& position) {
    const auto& owner = position.cube.owner;
    std::string text = diagram(position.board, {}) +
                       fmt::format("X is on roll ({}), moving from 24 to 1. O has {}.\n",
                                   count_of(position.board.mine.pips(), "pip"),
                                   count_of(position.board.theirs.pips(), "pip")) +
                       list_sides(position.board, "X", "O");
    text += fmt::format(
        "{}{}. Score: X {}, O {}. Cube: {}, {}.\n", capitalized(describe(position.rules)),
        position.crawford == rules::Crawford::during ? "; this is the Crawford game" : "",
        position.score[position.turn], position.score[other(position.turn)], position.cube.value,
        !owner                   ? "in the middle"
        : owner == position.turn ? "X's"
                                 : "O's");
    if (position.dice) text += fmt::format("X has rolled {}.\n", position.dice->spoken());
    if (position.doubled) text += "X has doubled.\n";
    return text + list_ids(position) + rules::xgid(position) + '\n';
}

Status with_listing(const Options& options,
                    const std::function<void(store::Database&, const app::Settings&)>& work) {
    if (options.has("read")) {
        return with_workspace(options, Needs::mail, [&](app::Workspace& workspace) {
            // Standard output is for the listing alone.
            for (const store::Notice& notice : workspace.take_notices()) warn(notice.text);
            work(workspace.client().database, workspace.client().settings);
            return Status{};
        });
    }
    const auto settings = load_settings();
    if (!settings) return settings.error();
    if (const std::string loss = loss_advice(*settings); !loss.empty()) warn(loss);
    auto database = open_for_reading(*settings);
    if (!database) return database.error();
    work(*database, *settings);
    return {};
}

void print_list(const std::vector<app::Listed>& tables) {
    int width = 0;
    for (const app::Listed& table : tables) width = std::max(width, columns_of(table.opponent));
    std::string text;
    for (const app::Listed& table : tables) text.append(list_line(table, width)).append("\n");
    print(text);
}

std::string score_line(std::string_view name, int width, const app::Standings::Row& row) {
    std::string line = padded(name, width);
    for (const auto count : {&store::Tally::points, &store::Tally::games, &store::Tally::gammons,
                             &store::Tally::backgammons, &store::Tally::matches}) {
        line += fmt::format(" {:>6}-{:<5}", row.won.*count, row.lost.*count);
    }
    return line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
}

void print_scores(const app::Standings& standings) {
    const std::string_view heading = "Won-lost";
    int width = columns_of(heading);
    for (const auto& row : standings.rows) width = std::max(width, columns_of(row.alias));
    print(fmt::format("{} {:^12} {:^12} {:^12} {:^12} {:>9}\n", padded(heading, width), " Points",
                      " Games", " Gammons", " Backgammons", "Matches"));
    for (const auto& row : standings.rows) print(score_line(row.alias, width, row));
    print(score_line("Total", width, standings.total));
}

std::string fingerprint_of(const store::Person& person) {
    const auto key = protocol::Key::parse(person.key);
    return key ? fingerprint(*key) : "no key yet";
}

std::string person_line(const store::Person& person) {
    return fmt::format("{:<29}  {} <{}>", fingerprint_of(person), person.alias, person.address);
}

}  // namespace

std::string describe_turn(app::Client& client, const app::Table& table) {
    const app::Turn turn = turn_at(client, table, table.me());
    std::string text = capitalized(status_of(client, table, turn)) + '.';
    if (turn.allows(rules::Verb::move)) {
        text += fmt::format(" You have {} to play.", turn.position.dice->spoken());
    }
    if (turn.is_mine) text += fmt::format(" Say {}.", join_choices(names_of(turn.verbs)));
    return text;
}

std::string describe_table(app::Client& client, const app::Table& table) {
    const tui::TableView view = view_of(client, table);
    const std::string& opponent = view.names[table.them()];
    std::string text = fmt::format("Table {} with {}: {}.\n", app::short_id(view.id), view.opponent,
                                   describe(table.terms()));
    for (const auto* lines : {&view.invitation, &view.events}) {
        for (const std::string& line : *lines) text += line + '\n';
    }
    if (!view.received.empty()) text += app::quotation(opponent, {view.received}).substr(1);
    text += draw_board(table, view.position, table.me()) +
            list_sides(view.position.board_of(table.me()), "You", opponent) +
            describe_stakes(table, view.position, table.me()) + '\n' + list_ids(view.position) +
            describe_turn(client, table) + '\n';
    return printable_lines(text);
}

Status run_list(const Options& options) {
    return with_listing(options, [&](store::Database& database, const app::Settings& settings) {
        const std::vector<app::Listed> tables = list_tables(database, settings);
        options.has("json") ? print(to_json(tables)) : print_list(tables);
    });
}

Status run_score(const Options& options) {
    return with_listing(options, [&](store::Database& database, const app::Settings& /*settings*/) {
        const app::Standings standings = app::standings(database);
        options.has("json") ? print(to_json(standings)) : print_scores(standings);
    });
}

Status run_show(const Options& options) {
    const std::string name = options.operand(0);
    const auto position = rules::parse_position(name);
    // Fourteen hexadecimal digits are far likelier to start a table's id than to be a board.
    if ((position && !from_hex(name)) || contains(name, ":")) {
        if (!position) return position.error();
        print(options.has("json") ? to_json(*position) : describe_position(*position));
        return {};
    }
    return with_client([&](app::Client& client) -> Status {
        const store::Transaction reading{client.database, store::Transaction::Purpose::read};
        const auto id = app::find_game(client.database, name);
        if (!id) return id.error();
        const app::Table table = load_table(client, *id);
        print(options.has("json") ? to_json(list_table(client.database, client.settings, *id),
                                            view_of(client, table))
                                  : describe_table(client, table));
        return {};
    });
}

Status run_fingerprint(const Options& options) {
    return with_workspace(options, Needs::nothing, [&](app::Workspace& workspace) -> Status {
        app::Client& client = workspace.client();
        if (options.operands.empty()) {
            print_line(fingerprint(client.me.key()) + "  you");
            for (const store::Person& person : store::all_people(client.database)) {
                if (!person.address.empty()) print_line(person_line(person));
            }
            return {};
        }
        const auto person = app::find_by_alias(client.database, options.operand(0));
        if (!person) return person.error();
        print_line(person_line(*person));
        if (options.operands.size() == 1) return {};
        if (protocol::parse_fingerprint(options.operand(1)) != fingerprint_of(*person)) {
            return Error{
                "the fingerprints DIFFER: a slip in typing, or you are not playing whom you think"};
        }
        print_line("The fingerprints are the same.");
        return {};
    });
}

}  // namespace ldb::cli
