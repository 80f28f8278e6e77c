// The actions that only show tables, scores and people.

#include <algorithm>

#include "base/encodings.h"
#include "base/format.h"
#include "base/printable.h"
#include "base/text.h"
#include "cli/commands/commands.h"
#include "cli/console/console.h"
#include "cli/files/match_source.h"
#include "cli/files/opening.h"
#include "cli/files/position_source.h"
#include "cli/json/json.h"
#include "cli/json/ledger_json.h"
#include "rules/ids.h"
#include "session/tables/overview.h"
#include "session/tables/reports.h"
#include "session/tables/viewing.h"
#include "words/notices/director_words.h"

namespace ldb::cli {
namespace {

using session::Overview;

Status with_overview(const std::function<void(const Overview&)>& work) {
    const auto settings = load_settings();
    if (!settings) return settings.error();
    if (is_game_file_lost(*settings)) warn(loss_advice(*settings));
    const auto overview = Overview::open(*settings);
    if (!overview) return overview.error();
    work(*overview);
    return {};
}

void print_list(const std::vector<app::Listed>& tables) {
    int width = 0;
    for (const app::Listed& table : tables) width = std::max(width, columns_of(table.opponent));
    std::string text;
    for (const app::Listed& table : tables) {
        text.append(session::list_line(table, width)).append("\n");
    }
    print(text);
}

std::string score_line(std::string_view name, int width, const app::Standings::Row& row) {
    std::string line = padded(name, width);
    for (const auto count : {&app::Tally::points, &app::Tally::games, &app::Tally::gammons,
                             &app::Tally::backgammons, &app::Tally::matches}) {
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

std::string contact_line(const session::Contact& contact) {
    return fmt::format("{:<29}  {} <{}>",
                       contact.fingerprint.empty() ? "no key yet" : contact.fingerprint,
                       contact.alias, contact.address);
}

}  // namespace

Status run_list(const Options& options) {
    return with_overview([&](const Overview& overview) {
        const std::vector<app::Listed> tables = overview.tables();
        options.has("json") ? print(to_json(tables)) : print_list(tables);
        warn_all(options.has("read") ? overview.stuck_messages() : overview.troubles());
    });
}

Status run_outbox(const Options& /*options*/) {
    return with_overview([](const Overview& overview) { print(overview.outbox()); });
}

Status run_score(const Options& options) {
    return with_overview([&](const Overview& overview) {
        const app::Standings standings = overview.standings();
        options.has("json") ? print(to_json(standings)) : print_scores(standings);
    });
}

Status run_results(const Options& options) {
    return with_overview([&](const Overview& overview) {
        const app::Ledger ledger = overview.ledger();
        print(options.has("json") ? to_json(ledger) : words::describe_ledger(ledger));
    });
}

Status run_show(const Options& options) {
    const std::string name = options.operand(0);
    // Fourteen hexadecimal digits are far likelier to start a table's id than to be a board.
    if ((rules::parse_position(name) && !from_hex(name)) || contains(name, ":") ||
        (has_match_ending(name) && names_file(name))) {
        const auto saved = load_position(name);
        if (!saved) return saved.error();
        print(options.has("json") ? to_json(saved->position)
                                  : session::describe_position(saved->position));
        return {};
    }
    return with_client([&](app::Client& client) -> Status {
        const auto id = Overview{client}.find_table(name);
        if (!id) return id.error();
        print(options.has("json") ? to_json(session::snapshot_of(client, *id))
                                  : session::describe_table(client, *id));
        return {};
    });
}

Status run_fingerprint(const Options& options) {
    return with_workspace(options, Needs::nothing, [&](app::Workspace& workspace) -> Status {
        app::Client& client = workspace.client();
        if (options.operands.empty()) {
            print_line(fingerprint(client.me.key()) + "  you");
            for (const session::Contact& contact : Overview{client}.contacts()) {
                print_line(contact_line(contact));
            }
            return {};
        }
        const auto person = Overview{client}.find_contact(options.operand(0));
        if (!person) return person.error();
        print_line(contact_line(*person));
        if (options.operands.size() == 1) return {};
        if (protocol::parse_fingerprint(options.operand(1)) != person->fingerprint) {
            return Error{
                "the fingerprints DIFFER: a slip in typing, or you are not playing whom you think"};
        }
        print_line("The fingerprints are the same.");
        return {};
    });
}

}  // namespace ldb::cli
