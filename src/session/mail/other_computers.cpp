#include "session/mail/other_computers.h"

#include <algorithm>

#include "app/home/filing.h"
#include "app/table/ending.h"
#include "app/table/table.h"

namespace ldb::session {

Status look_before_signing(app::Client& client, app::MailAccount& account, const std::string& id) {
    if (!keeps_copies(client)) return {};
    const app::Table before = read_table(client, id);
    if (!is_copied(client, before)) return {};
    read_folder(client, account);
    if (store::find_table(client.database, id)) {
        const app::Table after = read_table(client, id);
        if (after.state().head == before.state().head && after.row.person == before.row.person &&
            closure_of(client, after) == closure_of(client, before))
            return {};
    }
    return Error{"you have played at this table on another computer; look at it again"};
}

Status glance_before_signing(app::Workspace& workspace, const std::string& id) {
    constexpr std::chrono::seconds kPatience{4};
    mail::Login login = workspace.account().login();
    login.timeout = std::min(login.timeout, kPatience);
    app::MailAccount account{workspace.client().settings, std::move(login)};
    return look_before_signing(workspace.client(), account, id);
}

}  // namespace ldb::session
