#include "cli/screens/control.h"

#include "app/home/locks.h"
#include "app/play/actions.h"
#include "cli/files/opening.h"
#include "cli/screens/screens.h"
#include "session/mail/mail_thread.h"
#include "session/mail/other_computers.h"
#include "session/tables/overview.h"
#include "session/tables/reports.h"
#include "session/tables/sitting.h"
#include "tui/screens/control_screen.h"
#include "tui/table/dialogs.h"

namespace ldb::cli {
namespace {

using Kind = tui::Request::Kind;

Status serve_control(app::Workspace& workspace, tui::ControlScreen& screen,
                     const tui::Request& request) {
    const std::string id = screen.view().id;
    if (request.kind != Kind::command)
        return session::rename_opponent(workspace.client(), id, request.text);
    const Status same = session::glance_before_signing(workspace, id);
    return same ? perform(workspace.client(), id, request.command, {}) : same;
}

void control(app::Workspace& workspace, tui::Terminal& terminal, const session::MailThread& mail,
             const std::vector<std::string>& ids) {
    app::Client& client = workspace.client();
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
            const Status done = serve_control(workspace, screen, *request);
            done ? screen.tell(request->kind == Kind::rename
                                   ? "the alias is changed."
                                   : session::acknowledgement(request->command))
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
        auto terminal = open_terminal(client.settings, options);
        if (!terminal) return terminal.error();
        const session::MailThread mail{workspace, false};
        control(workspace, **terminal, mail, ids);
        terminal->reset();
        return {};
    });
}

}  // namespace ldb::cli
