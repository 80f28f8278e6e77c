// The actions that begin a table.

#include "app/home/locks.h"
#include "app/outbox/queue.h"
#include "app/pairing_by_hand/proposals.h"
#include "app/play/invitations.h"
#include "app/play/rematch.h"
#include "app/play/set_position.h"
#include "app/table/people.h"
#include "base/format.h"
#include "base/text.h"
#include "cli/commands/commands.h"
#include "cli/commands/terms_options.h"
#include "cli/console/console.h"
#include "cli/files/opening.h"
#include "cli/files/position_source.h"
#include "cli/screens/analysis_board.h"
#include "cli/screens/play_screen.h"
#include "cli/screens/screens.h"
#include "session/tables/reports.h"
#include "tui/screens/board_editor.h"
#include "tui/terminal/terminal.h"
#include "words/game/terms.h"

namespace ldb::cli {
namespace {

using protocol::Terms;
using rules::Position;
using rules::Side;

Result<Position> edit_position(const Position& start, const Terms& terms, const Options& options,
                               const app::Settings& settings) {
    const auto terminal = open_terminal(settings, options);
    if (!terminal) return terminal.error();
    tui::BoardEditor editor{start, {terms.colors[0], terms.colors[1]}, (*terminal)->layout()};
    while (true) {
        const auto state =
            editor.handle((*terminal)->exchange([&](tui::Canvas& canvas) { editor.draw(canvas); }));
        if (state == tui::BoardEditor::State::evaluating)
            show_analysis_board(**terminal, settings,
                                {.position = editor.position(),
                                 .names = {"you", "the computer"},
                                 .letters = {terms.colors[0], terms.colors[1]},
                                 .near = Side::first});
        if (state == tui::BoardEditor::State::done) return editor.position();
        if (state == tui::BoardEditor::State::abandoned) return Error{"no game was started"};
    }
}

Status set_start(const Options& options, const app::Settings& settings, Terms& terms) {
    Position start{terms.rules, terms.score, terms.crawford, Side::first, opening_board(terms)};
    if (const auto id = options.value("position")) {
        // The user takes the part of the player on roll.
        const auto saved = load_position(*id);
        if (!saved) return saved.error();
        Position given = with_first(saved->position, saved->position.turn);
        if (given.redouble != rules::Redouble::none) given = after_take(given);
        const int length = given.rules.match_length;
        if (length != 0 && terms.rules.match_length != 0 && length != terms.rules.match_length) {
            return Error{fmt::format("that ID is from a {}-point match; leave out -match", length)};
        }
        app::start_from(given, terms);
        start = {terms.rules, terms.score, terms.crawford, Side::first,
                 given.board, given.cube,  given.dice};
    }
    if (!options.has("edit")) return {};
    const auto edited = edit_position(start, terms, options, settings);
    if (!edited) return edited.error();
    terms.rules = edited->rules;
    terms.rules.beavers &= terms.rules.match_length == 0;
    terms.score = edited->score;
    terms.crawford = edited->crawford;
    app::start_from(*edited, terms);
    return {};
}

Result<app::Invitation> invitation_from(const Options& options, app::Client& client,
                                        bool is_computer) {
    const app::Settings& settings = client.settings;
    if (!is_computer && (options.has("position") || options.has("edit") || options.has("level"))) {
        return Error{"-level, -position and -edit are for -start computer"};
    }
    if (is_computer && options.has("guest")) return Error{"-guest needs a person's address"};
    const bool is_guest =
        options.has("guest") || app::has_only_been_guest(client, options.operand(0));
    app::Invitation invitation{
        .opponent = options.operand(0),
        .seat = is_computer ? app::kComputerSeat
                : is_guest  ? app::kGuestSeat
                            : app::kRemoteSeat,
        .terms = terms_from(options, settings),
        .say = options.value("say").value_or(""),
        .level = options.has("level") ? *app::parse_level(*options.value("level")) : settings.level,
        .title = options.value("name").value_or("")};
    if (const auto address = options.value("myaddr")) {
        invitation.my_address = *Address::parse_typed(*address);
    }
    if (options.has("position") || options.has("edit")) {
        if (const Status set = set_start(options, settings, invitation.terms); !set)
            return set.error();
    }
    return invitation;
}

void announce_start(app::Client& client, const std::string& id) {
    const app::Table table = read_table(client, id);
    if (table.is_practice()) {
        mention_crawford(table.terms());
        return print(session::describe_table(client, id));
    }
    const Address address = table.opponent_address();
    print_line(fmt::format("Inviting {} to table {}{}: {}.", address.text(), app::short_id(id),
                           table.their_seat().plays_by_reply() ? " as a guest" : "",
                           words::describe(table.terms())));
    mention_crawford(table.terms());
    if (address == client.settings.my_address && table.their_seat().exchanges_packets()) {
        warn(
            "that is your own address, so only another ldb that reads it can accept; ldb -doctor "
            "tests your mail");
    }
    if (address.domain().empty()) {
        warn(fmt::format("\"{}\" has no @, so it is taken for a user of this machine",
                         address.text()));
    }
}

}  // namespace

Status run_start(const Options& options) {
    const bool is_computer = equals_any_case(options.operand(0), app::kComputerAlias);
    const bool plays_now = options.has("play") || (is_computer && tui::Terminal::is_available());
    return with_workspace(
        options, is_computer ? Needs::nothing : Needs::mail,
        [&](app::Workspace& workspace) -> Status {
            // Taken first, so that a refusal leaves no game behind.
            auto lock = plays_now ? lock_screen(workspace.client().settings) : Descriptor{};
            if (!lock) return lock.error();
            const auto invitation = invitation_from(options, workspace.client(), is_computer);
            if (!invitation) return invitation.error();
            const auto id = start_table(workspace.client(), *invitation);
            if (!id) return id.error();
            if (options.has("hold")) hold_letters(workspace.client(), *id, app::kLongestHold);
            if (plays_now) return sit_down(workspace, *id, Mail::left_alone, options);
            announce_start(workspace.client(), *id);
            return {};
        });
}

Status run_remotestart(const Options& options) {
    return with_workspace(options, Needs::mail, [&](app::Workspace& workspace) {
        const Terms terms = terms_from(options, workspace.client().settings);
        Status done = propose_table(workspace.client(), options.operand(0), options.operand(1),
                                    terms, options.value("say").value_or(""));
        if (done) {
            print_line(fmt::format("Asking {} to invite {}: {}.", options.operand(0),
                                   options.operand(1), words::describe(terms)));
            mention_crawford(terms);
        }
        return done;
    });
}

}  // namespace ldb::cli
