// `ldb -control`: the glue between the control screen and the client.
#include "app/actions.h"
#include "app/listing.h"
#include "app/people.h"
#include "cli/back_office.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/rounds.h"
#include "cli/sitting.h"
#include "tui/control_screen.h"
#include "tui/dialogs.h"

namespace ldb::cli {
namespace {

using Kind = tui::Request::Kind;

Status serve_control(app::Client& client, tui::ControlScreen& screen, const tui::Request& request) {
    const std::string id = screen.view().id;
    if (request.kind == Kind::command) return perform(client, id, request.command, {});
    const auto person = load_table(client, id).person;
    return person ? rename_person(client, person->alias, request.text)
                  : Error{"answer the invitation first"};
}

void control(app::Client& client, tui::Terminal& terminal, const BackOffice& office,
             const std::vector<std::string>& ids) {
    tui::ControlScreen screen;
    screen.show(load_view(client, ids.front()));
    while (true) {
        const auto request =
            screen.handle(terminal.exchange([&](tui::Canvas& canvas) { screen.draw(canvas); }));
        if (!request) continue;
        std::string id = screen.view().id;
        if (request->kind == Kind::quit || (request->kind == Kind::next_game && id == ids.back())) {
            return;
        }
        if (request->kind == Kind::next_game) {
            id = next_among(ids, id).value();
        } else if (request->kind == Kind::help || request->kind == Kind::statistics) {
            show_page(terminal, request->kind == Kind::help
                                    ? tui::control_help()
                                    : tui::dice_statistics(screen.view().match));
        } else {
            const Status done = serve_control(client, screen, *request);
            done ? screen.tell(request->kind == Kind::rename
                                   ? "the alias is changed."
                                   : acknowledgement(request->command.verb))
                 : screen.complain(done.error().message);
            office.send_now();
        }
        screen.show(load_view(client, id));
    }
}

}  // namespace

Status run_control(const Options& options) {
    return with_workspace(options, Needs::nothing, [&](app::Workspace& workspace) -> Status {
        app::Client& client = workspace.client();
        const auto lock = lock_screen(client.settings);
        if (!lock) return lock.error();
        std::vector<std::string> ids = open_tables(client.database);
        if (const auto name = options.value("game")) {
            const auto id = app::find_game(client.database, *name);
            if (!id) return id.error();
            ids = {*id};
        }
        if (ids.empty()) return Error{"you have no open tables"};
        const BackOffice office{client.settings, false};
        const auto terminal = open_terminal(client.settings);
        if (!terminal) return terminal.error();
        control(client, **terminal, office, ids);
        return {};
    });
}

}  // namespace ldb::cli
