#include "session/mail/sending.h"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <set>

#include "app/club/event_work.h"
#include "app/home/filing.h"
#include "app/home/locks.h"
#include "app/memory/marks.h"
#include "app/notices/troubles.h"
#include "app/outbox/returns.h"
#include "app/outbox/tickets.h"
#include "app/table/rate_limits.h"
#include "app/time/clocks.h"
#include "base/format.h"
#include "base/text.h"
#include "session/mail/envelope.h"
#include "store/folder.h"
#include "words/letters/letter.h"

namespace ldb::session {
namespace {

using app::Client;

constexpr protocol::Time kFirstWait = 2;
constexpr int kMostDoublings = 10;
// After this many that may not be the recipient's fault, a round ends: each further try may cost a
// time-out, or a failed login.
constexpr int kMostFailures = 3;
// Keeps a shared mail well under what any provider takes.
constexpr std::size_t kMostBytesShared = 300'000;

enum class Urgency { move, can_wait };

// A fifth of the day's mail is kept for moves.
app::Allowance quota_for(const Client& client, Urgency urgency, int promised = 0) {
    const int most = client.settings.quota;
    return {client,
            app::daily_mail((urgency == Urgency::move ? most : most - most / 5) - promised)};
}

bool is_within_quota(const Client& client, Urgency urgency, int promised = 0) {
    return client.settings.quota == 0 || !quota_for(client, urgency, promised).is_spent();
}

// The letters to one address. They go in order, so the later ones wait behind one that fails.
struct Queue {
    Address to;
    Urgency urgency = Urgency::move;
    std::vector<store::Letter> letters;
};

// Moves come first, and of them those that failed longest ago, so that a few bad addresses cannot
// use up every round.
std::vector<Queue> queues_in_turn(Client& client) {
    std::vector<store::Letter> letters = store::outbox(client.database);
    std::set<std::int64_t> due_a_mail;
    for (const store::Letter& letter : letters) {
        if (words::can_share_a_mail(letter) && !app::can_wait(letter))
            due_a_mail.insert(letter.person);
    }
    std::vector<Queue> queues;
    std::map<std::pair<std::string, Urgency>, std::size_t> places;
    for (store::Letter& letter : letters) {
        const Address to = app::recipient_of(client.database, letter);
        const bool rides_along =
            words::can_share_a_mail(letter) && due_a_mail.contains(letter.person);
        const auto urgency =
            app::can_wait(letter) && !rides_along ? Urgency::can_wait : Urgency::move;
        const auto [place, is_new] = places.try_emplace({to.text(), urgency}, queues.size());
        if (is_new) queues.push_back({to, urgency});
        queues[place->second].letters.push_back(std::move(letter));
    }
    std::ranges::stable_sort(queues, {}, [now = client.now()](const Queue& queue) {
        const store::Letter& first = queue.letters.front();
        // A time that is still to come was written by a wrong clock.
        return std::pair{queue.urgency, first.failed_at > now ? 0 : first.failed_at};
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

// They all go as soon as one of them is free to.
bool is_held(const Client& client, const Queue& queue, Retry retry) {
    return retry != Retry::also_held &&
           std::ranges::all_of(queue.letters, [&](const store::Letter& letter) {
               const protocol::Time left = letter.held_until - client.now();
               return retry == Retry::now ? letter.held_until != 0
                                          : left > 0 && left <= app::kLongestHold;
           });
}

// How many of the first letters go in one mail.
std::size_t count_for_one_mail(const std::vector<store::Letter>& letters) {
    std::size_t count = 1;
    std::size_t bytes = letters.front().packets.bytes.size();
    for (; count < letters.size() && words::can_share_a_mail(letters.front()); ++count) {
        const store::Letter& next = letters[count];
        bytes += next.packets.bytes.size();
        if (!words::can_share_a_mail(next) || next.sender != letters.front().sender ||
            bytes > kMostBytesShared)
            break;
    }
    return count;
}

// Not where a user with one computer would have to run ldb again. And not for ever, unless it is a
// club's, whose guests must not get a mail twice.
bool awaits_folder(const Client& client, const store::Letter& letter, Retry retry) {
    if (clearance_of(client, letter) != app::Clearance::awaits_folder) return false;
    const bool has_twin = store::has_mark(client.database, app::marks::other_computer());
    if (has_twin && letter.sharing != store::Sharing::none) return true;
    return std::abs(client.now() - letter.created) < app::kHour &&
           (retry == Retry::when_due || has_twin);
}

// It stays in this outbox only in case the computer that has it fails.
bool is_left_to_another(const Client& client, const store::Letter& letter) {
    if (letter.sharing == store::Sharing::none) return false;
    const app::Clearance clearance = clearance_of(client, letter);
    return clearance == app::Clearance::elsewhere || clearance == app::Clearance::needs_new_ticket;
}

void remove_letters(Client& client, std::span<const store::Letter> letters) {
    for (const store::Letter& letter : letters) store::remove_letter(client.database, letter.id);
}

struct Handover {
    // Empty if there was nothing to send after all.
    std::string mail_id;
    std::optional<mail::SendFailure> failure;
};

Handover hand_over(Client& client, mail::Mailer& mailer, std::span<const store::Letter> letters,
                   const Address& to, Retry retry) {
    if (clearance_of(client, letters.front()) == app::Clearance::elsewhere) return {};
    if (std::ranges::any_of(letters, [&](const store::Letter& letter) {
            return awaits_folder(client, letter, retry);
        })) {
        return {.failure = mail::SendFailure{
                    .reason = "the folder has yet to say whether another computer sends it",
                    .scope = mail::SendFailure::Scope::recipient}};
    }
    const auto mail = make_mail(client, letters, to);
    if (!mail) return {};
    {
        // On a full disk this throws. The mail could not be struck off, and would go at every try.
        const store::Transaction never_committed{client.database};
        remove_letters(client, letters);
    }
    return {mail->id.substr(mail->id.size() - app::kMailIdDigits), mailer.send(*mail)};
}

// Within the caller's transaction, for letters that have gone or have been refused for good.
void strike_off(Client& client, std::span<const store::Letter> letters, const Address& to,
                const Handover& handover) {
    remove_letters(client, letters);
    for (const store::Letter& letter : letters) {
        store::SentLetter sent{letter, handover.mail_id, client.now()};
        sent.letter.recipient = to.text();
        if (handover.failure) {
            note_return(client, std::move(sent), handover.failure->reason, app::Prospect::lasting);
            reconsider(client, letter);
            continue;
        }
        if (!handover.mail_id.empty()) store::put_sent(client.database, std::move(sent));
        note_letter_sent(client, letter);
    }
    if (handover.failure)
        client.tell(app::notice::MailRefused{to.text(), handover.failure->reason});
    store::remove_sent_before(client.database, client.now() - app::kTimeSentIsKept);
}

// Leaves in the queue the letters that failed or are over the quota, and those behind them.
std::optional<mail::SendFailure> send_queue(Client& client, mail::Mailer& mailer, Queue& queue,
                                            Retry retry) {
    std::vector<store::Letter>& waiting = queue.letters;
    while (is_within_quota(client, queue.urgency)) {
        // One may have been withdrawn, or its lease have run out, while an earlier one was being
        // sent.
        std::erase_if(waiting, [&](const store::Letter& letter) {
            return !store::is_in_outbox(client.database, letter.id) ||
                   is_left_to_another(client, letter);
        });
        if (waiting.empty()) return std::nullopt;
        const auto letters = std::span{waiting}.first(count_for_one_mail(waiting));
        const Handover handover = hand_over(client, mailer, letters, queue.to, retry);
        if (handover.failure && handover.failure->kind == mail::SendFailure::Kind::temporary)
            return handover.failure;
        client.sent_letters.assign(letters.begin(), letters.end());
        store::Transaction transaction{client.database};
        strike_off(client, letters, queue.to, handover);
        if (!handover.mail_id.empty() && client.settings.quota > 0)
            quota_for(client, queue.urgency).count_use();
        transaction.commit();
        client.sent_letters.clear();
        waiting.erase(waiting.begin(), waiting.begin() + std::ssize(letters));
    }
    return std::nullopt;
}

void postpone_queue(Client& client, const Queue& queue, protocol::Time until) {
    if (queue.letters.empty()) return;
    store::Transaction transaction{client.database};
    for (const store::Letter& letter : queue.letters)
        store::postpone(client.database, letter.id, until);
    transaction.commit();
}

// They must not keep the mail loop awake.
void set_aside_anothers(Client& client, Queue& queue) {
    constexpr protocol::Time kTimeBetweenLooks = 300;
    Queue resting;
    std::erase_if(queue.letters, [&](const store::Letter& letter) {
        if (!is_left_to_another(client, letter)) return false;
        if (is_due(client, letter)) resting.letters.push_back(letter);
        return true;
    });
    postpone_queue(client, resting, client.now() + kTimeBetweenLooks);
}

// Only of as many letters as can go now, or a club that waits for its quota would fill the folder.
void renew_tickets(Client& client, Retry retry) {
    if (!store::has_shared_letters(client.database)) return;
    store::Transaction transaction{client.database};
    int renewed = 0;
    for (const Queue& queue : queues_in_turn(client)) {
        for (const store::Letter& letter : queue.letters) {
            if (clearance_of(client, letter) != app::Clearance::needs_new_ticket ||
                (retry == Retry::when_due && !is_due(client, letter)) ||
                !is_within_quota(client, queue.urgency, renewed))
                continue;
            renew_ticket(client, letter);
            ++renewed;
        }
    }
    transaction.commit();
}

// Returns what to tell the user, if anything waits.
app::Problems wait_for_quota(Client& client, std::vector<Queue> over) {
    app::Problems problems;
    if (!over.empty()) {
        problems.push_back(
            fmt::format("mail to {} waits for the day's quota of {}, and goes on as that allows",
                        count_of(std::ssize(over), "player"), client.settings.quota));
        store::Transaction transaction{client.database};
        const protocol::Time until = std::min(quota_for(client, Urgency::move).eases_at(),
                                              client.now() + wait_after(kMostDoublings));
        for (Queue& queue : over) {
            std::erase_if(queue.letters,
                          [&](const store::Letter& letter) { return !is_due(client, letter); });
            postpone_queue(client, queue, until);
        }
        transaction.commit();
    }
    set_troubles(client.database, app::Trouble::quota, problems);
    return problems;
}

}  // namespace

app::Problems send_outbox(Client& client, mail::Mailer& mailer, Retry retry) {
    app::Problems problems;
    int general_failures = 0;
    protocol::Time next_try = 0;
    remove_letters(client, client.sent_letters);
    for (const store::Letter& letter : client.sent_letters) note_letter_sent(client, letter);
    client.sent_letters.clear();
    std::vector<Queue> over_quota;
    for (Queue& queue : queues_in_turn(client)) {
        set_aside_anothers(client, queue);
        if (queue.letters.empty() || is_held(client, queue, retry)) continue;
        if (!is_within_quota(client, queue.urgency)) {
            over_quota.push_back(std::move(queue));
            continue;
        }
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
        const auto failure = send_queue(client, mailer, queue, retry);
        if (!failure && !queue.letters.empty()) over_quota.push_back(queue);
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
    // A daemon would say it at every round.
    for (std::string& problem : wait_for_quota(client, std::move(over_quota))) {
        if (retry != Retry::when_due) problems.push_back(std::move(problem));
    }
    return problems;
}

app::Problems file_and_send(Client& client, mail::Mailer& mailer, Retry retry,
                            const std::function<app::Problems()>& file) {
    renew_tickets(client, retry);
    app::Problems problems = file();
    const bool is_filed = problems.empty();
    for (std::string& problem : send_outbox(client, mailer, retry))
        problems.push_back(std::move(problem));
    // The other computers must know what has gone.
    if (is_filed && !store::tables_to_copy(client.database).empty()) {
        for (std::string& problem : file()) problems.push_back(std::move(problem));
    }
    return problems;
}

app::Problems send_mail(app::Workspace& workspace, Retry retry) {
    Client& client = workspace.client();
    app::Problems problems;
    const auto decide = [&] {
        if (const Status decided = run_events(client, app::Mailbox::unread); !decided)
            problems = {decided.error().message};
    };
    decide();
    if (!store::next_try(client.database) && !keeps_copies(client)) return problems;
    app::Problems more;
    if (const auto lock = lock_sending(client.settings)) {
        more = file_and_send(client, *workspace.account().make_mailer(), retry,
                             [&] { return file_mail(client, workspace.account()); });
    } else {
        more = {lock.error().message};
    }
    // Filing may have found that the folder has lost the log.
    if (problems.empty() && is_restatement_due(client)) {
        decide();
        if (const auto lock = lock_sending(client.settings)) file_mail(client, workspace.account());
    }
    problems.insert(problems.end(), more.begin(), more.end());
    return problems;
}

}  // namespace ldb::session
