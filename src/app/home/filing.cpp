#include "app/home/filing.h"

#include <algorithm>
#include <map>

#include "app/folder/copying.h"
#include "app/folder/inbox.h"
#include "app/home/locks.h"
#include "app/intake/wrong_clock.h"
#include "app/memory/facts.h"
#include "app/notices/troubles.h"
#include "base/format.h"
#include "base/pipe.h"
#include "store/club.h"

namespace ldb::app {
namespace {

CopyWriter writer_to(Client& client, MailAccount& account, const mail::Source& folder) {
    return [&client, &account, folder](const std::vector<Copy>& copies) {
        const Settings& settings = client.settings;
        const Memo& memo = copies.front().memo;
        Status added = account.mailboxes().add(
            folder,
            mail::compose({.from = settings.my_address,
                           .from_name = settings.my_name,
                           .to = settings.my_address,
                           .subject = memo.is_clubs ? "[ldb] Record of your club"
                                                    : fmt::format("[ldb {}] Record of your moves",
                                                                  short_id(memo.table)),
                           .text = text_of(client, copies),
                           .id = memo.id,
                           .date = client.now(),
                           .author = mail::Author::program,
                           .kind = "copy"}));
        if (added && settings.folder.empty() && store::head_of_log(client.database).id.empty())
            client.tell_once("club folder", notice::ClubFolderMade{account.name_of_folder()});
        return added;
    };
}

ClubFolder club_folder(Client& client, MailAccount& account) {
    const auto write = [&client, &account](const std::string& id,
                                           const std::string& record) -> Status {
        const auto folder = find_folder(client, account);
        if (!folder) return folder.error();
        // Two processes must not write the same copies, or name a Maildir's files out of order.
        const auto lock = lock_sending(client.settings);
        if (!lock) return lock.error();
        Status written = write_record(client, writer_to(client, account, *folder), id, record);
        note_disk_of_folder(client, *folder);
        return written;
    };
    const auto read = [&client, &account]() -> Status {
        const Problems problems = read_folder(client, account);
        return problems.empty() ? Status{} : Error{problems.front()};
    };
    return {write, read};
}

// Where the folder is and what it is for; empty for none. Nothing while that cannot be told, since
// its Maildir may be on a disk that is not mounted just now.
std::optional<std::string> place_of_folder(Client& client, const MailAccount& account) {
    const auto is_away = [&](const mail::Source& named) {
        return !check_present(named, cursor_of(client, named));
    };
    if (!account.may_have_folder())
        return std::ranges::any_of(account.named_sources(), is_away) ? std::nullopt
                                                                     : std::optional{""};
    const auto folder = find_folder(client, account);
    if (!folder) return std::nullopt;
    return fmt::format("{} {}{}", account_of(*folder), folder->mailbox,
                       client.settings.folder.empty() ? " for a club" : "");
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
    const auto lost = losses_of(client, account, folder);
    if (!lost) return lost.error();
    store::Transaction transaction{client.database};
    for (const std::string& table : lost->tables) copy_afresh(client, table);
    if (lost->lacks_records) store::set_fact(client.database, facts::restatement_due());
    if (!lost->tables.empty() || lost->lacks_records)
        client.tell(notice::FolderRefilled{account.name_of_folder()});
    store::note_folder_checked(client.database);
    transaction.commit();
    return {};
}

Status copy_and_put_away(Client& client, MailAccount& account) {
    const auto folder = find_folder(client, account);
    // Each reading says so.
    if (!folder) return {};
    if (Status checked = check_if_in_doubt(client, account, *folder); !checked) return checked;
    Status copied = write_copies(client, writer_to(client, account, *folder));
    note_disk_of_folder(client, *folder);
    if (!copied) return copied;
    if (has_letters_awaiting_tickets(client)) {
        const Problems problems = read_folder(client, account);
        if (!problems.empty()) return Error{problems.front()};
    }
    return put_away_finished(client, account, *folder);
}

}  // namespace

Result<Losses> losses_of(Client& client, MailAccount& account, const mail::Source& folder) {
    // Before the scan, so that what another process takes up meanwhile is not missed in it.
    auto packets = store::copied_packets(client.database);
    std::set<std::string> records;
    for (store::RecordRow& row : store::records_in_force(client.database))
        records.insert(std::move(row.id));
    if (packets.empty() && records.empty()) return Losses{};
    const auto strike_off = [&](const mail::Message& message) {
        for (const Copy& copy : read_copies(client, message.own_text)) {
            records.erase(copy.memo.id);
            for (const protocol::Packet& packet : copy.packets) packets.erase(packet.id().hex());
        }
    };
    const auto scanned = account.mailboxes().scan(
        folder, {.words = {std::string{kMemoWord}}, .deliver = strike_off});
    if (!scanned) return scanned.error();
    if (const auto& failure = scanned->failure) return *failure;
    Losses losses{.lacks_records = !records.empty()};
    for (const auto& [packet, table] : packets) losses.tables.insert(table);
    if (!scanned->is_full) return losses;
    for (const std::string& table : store::finished_club_tables(client.database))
        losses.tables.erase(table);
    return losses;
}

void follow_folder(Client& client, MailAccount& account) {
    using enum store::Copying;
    store::Database& database = client.database;
    const std::string before = store::fact(database, facts::place_of_folder());
    const auto place = place_of_folder(client, account);
    const bool is_set = !client.settings.folder.empty();
    if (is_set || !place.value_or(before).empty()) client.folder = club_folder(client, account);
    if (!place || *place == before) return;
    store::Transaction transaction{database};
    store::set_fact(database, facts::place_of_folder(), *place);
    store::start_folder_afresh(database, is_set ? all : place->empty() ? nothing : club);
    if (store::directs_any_event(database)) store::set_fact(database, facts::restatement_due());
    set_troubles(database, Trouble::filing, {});
    if (is_set) store::forget_facts(database, facts::cursor());
    transaction.commit();
}

bool keeps_copies(const Client& client) {
    return !client.settings.folder.empty() ||
           (client.folder && store::directs_any_event(client.database));
}

Problems file_mail(Client& client, MailAccount& account) {
    if (!keeps_copies(client)) return {};
    Problems problems;
    if (const Status filed = copy_and_put_away(client, account); !filed) {
        problems.push_back(
            fmt::format("the folder {} is not up to date: {}. ldb will try again; until then, play "
                        "on this computer only",
                        account.name_of_folder(), filed.error().message));
    }
    if (!is_readable(account.login().cancel_descriptor))
        set_troubles(client.database, Trouble::filing, problems);
    return problems;
}

}  // namespace ldb::app
