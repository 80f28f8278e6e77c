#include "app/outbox/returns.h"

#include "base/text.h"

namespace ldb::app {
namespace {

void queue_again(Client& client, const store::SentLetter& sent) {
    store::remove_sent(client.database, sent.letter.id);
    store::Letter letter = sent.letter;
    // Nobody asked for it this time.
    letter.automatic = true;
    store::enqueue(client.database, std::move(letter));
}

}  // namespace

bool note_return(Client& client, store::SentLetter sent, const std::string& cause,
                 Prospect prospect) {
    const int earlier = sent.letter.returns++;
    const bool goes_again = prospect == Prospect::may_pass && earlier < kMostRetries;
    sent.failure = cause.empty() ? "the mail was returned" : cause;
    sent.retry_at = !goes_again ? 0 : client.now() + (earlier == 0 ? 0 : kHour << (earlier - 1));
    store::put_sent(client.database, std::move(sent));
    return goes_again;
}

std::vector<store::Letter> retry_returned(Client& client) {
    const auto is_due = [&](const store::SentLetter& sent) {
        return (sent.retry_at != 0 && sent.retry_at <= client.now()) ||
               !equals_any_case(recipient_of(client.database, sent.letter).text(),
                                sent.letter.recipient);
    };
    std::vector<store::Letter> queued;
    for (store::SentLetter& sent : store::returned_letters(client.database)) {
        if (!is_due(sent)) continue;
        queue_again(client, sent);
        queued.push_back(std::move(sent.letter));
    }
    return queued;
}

bool retry_returned(Client& client, const std::string& turn) {
    bool has_any = false;
    for (const store::SentLetter& sent : store::returned_letters(client.database)) {
        if (sent.letter.turn != turn) continue;
        queue_again(client, sent);
        has_any = true;
    }
    return has_any;
}

}  // namespace ldb::app
