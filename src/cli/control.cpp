// `ldb -control`: the glue between the control screen and the client.
#include "app/home/locks.h"
#include "app/play/actions.h"
#include "cli/commands.h"
#include "cli/opening.h"
#include "cli/screens.h"
#include "session/mail_thread.h"
#include "session/overview.h"
#include "session/reports.h"
#include "session/sitting.h"
#include "tui/control_screen.h"
#include "tui/dialogs.h"

namespace ldb::cli {
namespace {

using Kind = tui::Request::Kind;

Status serve_control(app::Client& client, tui::ControlScreen& screen, const tui::Request& request) {
    const std::string id = screen.view().id;
    if (request.kind == Kind::command) return perform(client, id, request.command, {});
    return session::rename_opponent(client, id, request.text);
}

void control(app::Client& client, tui::Terminal& terminal, const session::MailThread& mail,
             const std::vector<std::string>& ids) {
    tui::ControlScreen screen;
    screen.show(session::load_view(client, ids.front()));
    while (true) {
        const auto request =
            screen.handle(terminal.exchange([&](tui::Canvas& canvas) { screen.draw(canvas); }));
        if (!request) continue;
        std::string id = screen.view().id;
        if (request->kind == Kind::quit || (request->kind == Kind::next_game && id == ids.back())) {
            return;
        }
        if (request->kind == Kind::next_game) {
            id = session::next_among(ids, id).value();
        } else if (request->kind == Kind::help || request->kind == Kind::statistics) {
            show_page(terminal, request->kind == Kind::help
                                    ? tui::control_help()
                                    : tui::dice_statistics(screen.view().match));
        } else {
            const Status done = serve_control(client, screen, *request);
            done ? screen.tell(request->kind == Kind::rename
                                   ? "the alias is changed."
                                   : session::acknowledgement(request->command.verb))
                 : screen.complain(done.error().message);
            mail.send_now();
        }
        screen.show(session::load_view(client, id));
    }
}

}  // namespace

Status run_control(const Options& options) {
    return with_workspace(options, Needs::nothing, [&](app::Workspace& workspace) -> Status {
        app::Client& client = workspace.client();
        const auto lock = lock_screen(client.settings);
        if (!lock) return lock.error();
        const session::Overview overview{client};
        std::vector<std::string> ids = overview.open_tables();
        if (const auto name = options.value("game")) {
            const auto id = overview.find_table(*name);
            if (!id) return id.error();
            ids = {*id};
        }
        if (ids.empty()) return Error{"you have no open tables"};
        const session::MailThread mail{client.settings, false};
        const auto terminal = open_terminal(client.settings);
        if (!terminal) return terminal.error();
        control(client, **terminal, mail, ids);
        return {};
    });
}

}  // namespace ldb::cli
