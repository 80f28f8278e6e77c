#include "app/home/filing.h"

#include <map>

#include "app/folder/copying.h"
#include "app/folder/inbox.h"
#include "app/intake/wrong_clock.h"
#include "app/memory/facts.h"
#include "app/notices/troubles.h"
#include "base/format.h"
#include "base/pipe.h"

namespace ldb::app {
namespace {

Status add_copy(Client& client, MailAccount& account, const mail::Source& folder,
                const Copy& copy) {
    const Settings& settings = client.settings;
    return account.mailboxes().add(
        folder, mail::compose({.from = settings.my_address,
                               .from_name = settings.my_name,
                               .to = settings.my_address,
                               .subject = fmt::format("[ldb {}] Record of your moves",
                                                      short_id(copy.memo.table)),
                               .text = text_of(client, copy),
                               .id = copy.memo.id,
                               .date = client.now(),
                               .author = mail::Author::program,
                               .kind = "copy"}));
}

Status put_away_finished(Client& client, MailAccount& account, const mail::Source& folder) {
    std::map<std::pair<std::string, std::string>, std::vector<store::InboxRow>> by_mailbox;
    for (store::InboxRow& mail : finished_mail(client))
        by_mailbox[{mail.location, mail.mailbox}].push_back(std::move(mail));
    Status outcome;
    for (const auto& [place, mails] : by_mailbox) {
        const mail::Source source{
            .location = place.first, .login = account.login(), .mailbox = place.second};
        std::vector<std::string> handles;
        for (const store::InboxRow& mail : mails) handles.push_back(mail.handle.bytes);
        if (Status moved = account.mailboxes().put_away(source, handles, folder); !moved) {
            outcome = moved;
            continue;
        }
        store::Transaction transaction{client.database};
        for (const store::InboxRow& mail : mails) store::remove_inbox_row(client.database, mail);
        transaction.commit();
    }
    return outcome;
}

Status check_if_in_doubt(Client& client, MailAccount& account, const mail::Source& folder) {
    if (store::is_folder_checked(client.database)) return {};
    const auto lost = tables_lost_from(client, account, folder);
    if (!lost) return lost.error();
    store::Transaction transaction{client.database};
    for (const std::string& table : *lost) copy_afresh(client, table);
    if (!lost->empty()) client.tell(notice::FolderRefilled{client.settings.folder});
    store::note_folder_checked(client.database);
    transaction.commit();
    return {};
}

Status copy_and_put_away(Client& client, MailAccount& account) {
    const auto folder = find_folder(client, account);
    // Each reading says so.
    if (!folder) return {};
    if (Status checked = check_if_in_doubt(client, account, *folder); !checked) return checked;
    Status copied = write_copies(
        client, [&](const Copy& copy) { return add_copy(client, account, *folder, copy); });
    note_disk_of_folder(client, *folder);
    if (!copied) return copied;
    if (has_letters_awaiting_tickets(client)) {
        const Problems problems = read_folder(client, account);
        if (!problems.empty()) return Error{problems.front()};
    }
    return put_away_finished(client, account, *folder);
}

}  // namespace

Result<std::set<std::string>> tables_lost_from(Client& client, MailAccount& account,
                                               const mail::Source& folder) {
    // Before the scan, so that what another process takes up meanwhile is not missed in it.
    auto unseen = store::copied_packets(client.database);
    std::set<std::string> tables;
    if (unseen.empty()) return tables;
    const auto strike_off = [&](const mail::Message& message) {
        const auto copy = read_copy(client, message.own_text);
        if (!copy) return;
        for (const protocol::Packet& packet : copy->packets) unseen.erase(packet.id().hex());
    };
    const auto scanned = account.mailboxes().scan(
        folder, {.words = {std::string{kMemoWord}}, .deliver = strike_off});
    if (!scanned) return scanned.error();
    if (const auto& failure = scanned->failure) return *failure;
    for (const auto& [packet, table] : unseen) tables.insert(table);
    return tables;
}

void follow_folder(Client& client, const MailAccount& account) {
    std::string place;
    if (!client.settings.folder.empty()) {
        const auto folder = find_folder(client, account);
        // Its Maildir may be on a disk that is not mounted just now.
        if (!folder) return;
        place = account_of(*folder) + ' ' + folder->mailbox;
    }
    if (store::fact(client.database, facts::place_of_folder()) == place) return;
    store::Transaction transaction{client.database};
    store::set_fact(client.database, facts::place_of_folder(), place);
    store::start_folder_afresh(client.database);
    set_troubles(client.database, Trouble::filing, {});
    if (!place.empty()) store::forget_facts(client.database, facts::cursor());
    transaction.commit();
}

Problems file_mail(Client& client, MailAccount& account) {
    if (client.settings.folder.empty()) return {};
    Problems problems;
    if (const Status filed = copy_and_put_away(client, account); !filed) {
        problems.push_back(
            fmt::format("the folder {} is not up to date: {}. ldb will try again; until then, play "
                        "on this computer only",
                        client.settings.folder, filed.error().message));
    }
    if (!is_readable(account.login().cancel_descriptor))
        set_troubles(client.database, Trouble::filing, problems);
    return problems;
}

}  // namespace ldb::app
