#include "session/letters/sending.h"

#include <algorithm>
#include <map>

#include "app/home/locks.h"
#include "base/format.h"
#include "session/letters/letter.h"

namespace ldb::session {
namespace {

using app::Client;

constexpr protocol::Time kFirstWait = 2;
constexpr int kMostDoublings = 10;
// After this many the fault is not with one recipient, and each further try may cost a time-out.
constexpr std::size_t kMostFailures = 3;
constexpr std::size_t kIdDigits = 32;

Address recipient_of(Client& client, const store::Letter& letter) {
    const auto person = store::find_person(client.database, letter.person);
    auto to = Address::parse(person ? person->address : letter.recipient);
    if (!to) throw store::Damaged{"in the outbox, " + to.error().message};
    return std::move(*to);
}

std::optional<mail::SendFailure> hand_over(Client& client, mail::Mailer& mailer,
                                           const store::Letter& letter, const Address& to) {
    auto wording = write_letter(client, letter);
    if (!wording) return std::nullopt;
    const auto from = Address::parse(letter.sender);
    // The same at every try, so that a mail that goes twice can be seen to be one.
    const auto id = protocol::Hash{"mail"}
                        .add(client.me.key())
                        .add_bytes(fmt::format("{} {} {}{}", letter.id, letter.created,
                                               letter.details.bytes, letter.packets.bytes));
    return mailer.send({.from = from ? *from : client.settings.my_address,
                        .from_name = client.settings.my_name,
                        .to = to,
                        .subject = std::move(wording->subject),
                        .text = std::move(wording->text),
                        .html = std::move(wording->html),
                        .id = id.as<protocol::Id>().hex().substr(0, kIdDigits),
                        .thread = letter.table.substr(0, kIdDigits),
                        .date = letter.created,
                        .automatic = letter.automatic});
}

}  // namespace

app::Problems send_outbox(Client& client, mail::Mailer& mailer, Retry retry) {
    app::Problems failures;
    // Later letters wait behind a failed one, so that each person gets theirs in order.
    std::map<std::string, protocol::Time> held_until;
    for (const store::Letter& letter : store::outbox(client.database)) {
        const Address recipient = recipient_of(client, letter);
        const std::string& to = recipient.text();
        const protocol::Time next_try =
            client.now() + (kFirstWait << std::min(letter.attempts, kMostDoublings));
        if (retry == Retry::when_due && letter.next_try > client.now()) {
            held_until.emplace(to, letter.next_try);
            continue;
        }
        if (held_until.contains(to) || failures.size() >= kMostFailures) {
            store::postpone(client.database, letter.id,
                            held_until.emplace(to, next_try).first->second);
            continue;
        }
        const auto failure = hand_over(client, mailer, letter, recipient);
        if (failure && failure->kind == mail::SendFailure::Kind::temporary) {
            failures.push_back(
                fmt::format("the mail to {} was not sent: {}. It stays in the outbox, "
                            "and ldb will try again",
                            to, failure->reason));
            held_until.emplace(to, next_try);
            store::postpone(client.database, letter.id, next_try);
            continue;
        }
        store::Transaction transaction{client.database};
        if (failure) client.tell(app::notice::MailRefused{to, failure->reason});
        store::remove_letter(client.database, letter.id);
        transaction.commit();
    }
    return failures;
}

app::Problems send_mail(app::Workspace& workspace, Retry retry) {
    Client& client = workspace.client();
    if (!store::next_try(client.database)) return {};
    const auto lock = lock_sending(client.settings);
    if (!lock) return {lock.error().message};
    return send_outbox(client, *make_mailer(client.settings, workspace.cancel_descriptor()), retry);
}

}  // namespace ldb::session
