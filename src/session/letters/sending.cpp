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
// After this many that may not be the recipient's fault, a round ends: each further try may cost a
// time-out, or a failed login.
constexpr int kMostFailures = 3;
constexpr std::size_t kIdDigits = 32;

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

// The letters to one address. They go in order, so the later ones wait behind one that fails.
struct Queue {
    Address to;
    std::vector<store::Letter> letters;
};

// Those that failed longest ago come first, so that a few bad addresses cannot use up every round.
std::vector<Queue> queues_in_turn(Client& client) {
    std::vector<Queue> queues;
    std::map<std::string, std::size_t> places;
    for (store::Letter& letter : store::outbox(client.database)) {
        const Address to = app::recipient_of(client.database, letter);
        const auto [place, is_new] = places.try_emplace(to.text(), queues.size());
        if (is_new) queues.push_back({to});
        queues[place->second].letters.push_back(std::move(letter));
    }
    std::ranges::stable_sort(queues, {}, [now = client.now()](const Queue& queue) {
        const store::Letter& first = queue.letters.front();
        // A time that is still to come was written by a wrong clock.
        return first.failed_at > now ? 0 : first.failed_at;
    });
    return queues;
}

protocol::Time wait_after(int attempts) {
    return kFirstWait << std::clamp(attempts, 0, kMostDoublings);
}

bool is_due(const Client& client, const store::Letter& letter) {
    const protocol::Time left = letter.next_try - client.now();
    return left <= 0 || left > wait_after(kMostDoublings);
}

// Leaves in the queue the letter that failed, and those behind it.
std::optional<mail::SendFailure> send_queue(Client& client, mail::Mailer& mailer, Queue& queue) {
    for (; !queue.letters.empty(); queue.letters.erase(queue.letters.begin())) {
        const store::Letter& letter = queue.letters.front();
        // It may have been withdrawn while an earlier one was being sent.
        if (!store::is_in_outbox(client.database, letter.id)) continue;
        auto failure = hand_over(client, mailer, letter, queue.to);
        if (failure && failure->kind == mail::SendFailure::Kind::temporary) return failure;
        store::Transaction transaction{client.database};
        if (failure) client.tell(app::notice::MailRefused{queue.to.text(), failure->reason});
        store::remove_letter(client.database, letter.id);
        transaction.commit();
    }
    return std::nullopt;
}

void postpone_queue(Client& client, const Queue& queue, protocol::Time until) {
    for (const store::Letter& letter : queue.letters)
        store::postpone(client.database, letter.id, until);
}

}  // namespace

app::Problems send_outbox(Client& client, mail::Mailer& mailer, Retry retry) {
    app::Problems problems;
    int general_failures = 0;
    protocol::Time next_try = 0;
    for (Queue& queue : queues_in_turn(client)) {
        if (retry == Retry::when_due && !is_due(client, queue.letters.front())) {
            // Letters that have joined it since must not keep the mail loop awake.
            const protocol::Time until = queue.letters.front().next_try;
            std::erase_if(queue.letters,
                          [&](const auto& letter) { return letter.next_try == until; });
            postpone_queue(client, queue, until);
            continue;
        }
        if (general_failures >= kMostFailures) {
            postpone_queue(client, queue, next_try);
            continue;
        }
        const auto failure = send_queue(client, mailer, queue);
        if (!failure) continue;
        const bool is_general = failure->scope == mail::SendFailure::Scope::everyone;
        general_failures += is_general ? 1 : 0;
        const store::Letter& failed = queue.letters.front();
        next_try = client.now() + wait_after(failed.attempts);
        store::Transaction transaction{client.database};
        store::note_failure(client.database, failed.id, client.now(), failure->reason);
        postpone_queue(client, queue, next_try);
        transaction.commit();
        problems.push_back(fmt::format(
            "the mail to {} was not sent: {}. It stays in the outbox, and ldb will try again",
            queue.to.text(), failure->reason));
    }
    return problems;
}

app::Problems send_mail(app::Workspace& workspace, Retry retry) {
    Client& client = workspace.client();
    if (!store::next_try(client.database)) return {};
    const auto lock = lock_sending(client.settings);
    if (!lock) return {lock.error().message};
    return send_outbox(client, *make_mailer(client.settings, workspace.cancel_descriptor()), retry);
}

}  // namespace ldb::session
