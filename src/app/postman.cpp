#include "app/postman.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "store/outbox.h"
#include "store/people.h"

namespace ldb::app {
namespace {

constexpr protocol::Time kFirstWait = 2;
constexpr int kMostDoublings = 10;
// After this many the fault is not with one recipient, and each further try may cost a time-out.
constexpr std::size_t kMostFailures = 3;
constexpr std::size_t kIdDigits = 32;

Result<mail::Outgoing> address_letter(Client& client, const store::Letter& letter) {
    const auto person = store::find_person(client.database, letter.person);
    const auto to = Address::parse(person ? person->address : letter.recipient);
    if (!to) return to.error();
    const auto from = Address::parse(letter.sender);
    const auto id = protocol::Hash{"mail"}
                        .add(client.me.key())
                        .add_bytes(fmt::format("{} {} {}", letter.id, letter.created, letter.text));
    return mail::Outgoing{.from = from ? *from : client.settings.my_address,
                          .from_name = client.settings.my_name,
                          .to = *to,
                          .subject = letter.subject,
                          .text = letter.text,
                          .html = letter.html,
                          .id = id.as<protocol::Id>().hex().substr(0, kIdDigits),
                          .thread = letter.table.substr(0, kIdDigits),
                          .date = letter.created,
                          .automatic = letter.automatic};
}

}  // namespace

std::vector<std::string> send_outbox(Client& client, mail::Mailer& mailer, Retry retry) {
    std::vector<std::string> failures;
    // Later letters wait behind a failed one, so that each person gets theirs in order.
    std::map<std::string, protocol::Time> held_until;
    for (const store::Letter& letter : store::outbox(client.database)) {
        const auto outgoing = address_letter(client, letter);
        if (!outgoing) throw store::Damaged{"in the outbox, " + outgoing.error().message};
        const std::string& to = outgoing->to.text();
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
        const auto failure = mailer.send(*outgoing);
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
        if (failure) {
            client.warn(
                fmt::format("the mail to {} was refused for good: {}. Your move is kept: "
                            "check the address in {}, then resend",
                            to, failure->reason, client.settings.people_file));
        }
        store::remove_letter(client.database, letter.id);
        transaction.commit();
    }
    return failures;
}

std::optional<protocol::Time> next_retry(Client& client) {
    const std::vector<store::Letter> letters = store::outbox(client.database);
    if (letters.empty()) return std::nullopt;
    return std::ranges::min_element(letters, {}, &store::Letter::next_try)->next_try;
}

}  // namespace ldb::app
