#include "session/mail/outbox_report.h"

#include <set>

#include "app/notices/troubles.h"
#include "app/outbox/queue.h"
#include "base/format.h"
#include "base/printable.h"
#include "base/text.h"
#include "store/sent.h"

namespace ldb::session {
namespace {

namespace purpose = app::purpose;

std::string_view subject_of(const app::Purpose& why) {
    const auto turn_or_invitation = [](const app::Bookmark& at) {
        return at.length == 1 ? "An invitation" : "A turn";
    };
    if (const auto* move = std::get_if<purpose::Move>(&why)) return turn_or_invitation(move->at);
    if (const auto* letter = std::get_if<purpose::ToGuest>(&why)) {
        return letter->occasion == app::Occasion::turn ? turn_or_invitation(letter->at)
                                                       : "A message";
    }
    const bool is_chat = std::holds_alternative<purpose::Chat>(why) ||
                         std::holds_alternative<purpose::Broadcast>(why);
    return is_chat ? "A message" : "A mail";
}

bool is_still_wanted(const store::SentLetter& sent) {
    return sent.retry_at != 0 || !sent.letter.turn.empty();
}

}  // namespace

std::string describe_outbox(store::Database& database) {
    const store::Transaction reading{database, store::Transaction::Purpose::read};
    std::string text;
    std::set<std::string> held_up;
    for (const store::Letter& letter : store::outbox(database)) {
        const std::string to = app::recipient_of(database, letter).text();
        text += fmt::format("{:<8}  {} to {}\n          ", app::short_id(letter.table),
                            subject_of(app::draft_in(letter).purpose), to);
        if (letter.held_until != 0) {
            text += "Held, to share a mail with more moves.\n";
        } else if (!held_up.insert(to).second) {
            text += "Waits behind an earlier one.\n";
        } else if (letter.failure.empty()) {
            text += "Not tried yet.\n";
        } else {
            text += fmt::format("Failed: {}\n", printable(letter.failure));
        }
    }
    for (const store::SentLetter& sent : store::returned_letters(database)) {
        if (!is_still_wanted(sent)) continue;
        text += fmt::format(
            "{:<8}  {} to {}\n          Came back{}: {}\n", app::short_id(sent.letter.table),
            subject_of(app::draft_in(sent.letter).purpose), sent.letter.recipient,
            sent.retry_at != 0 ? ", and will go again" : "", printable(sent.failure));
    }
    if (text.empty()) return "Nothing waits to be sent.\n";
    for (const std::string& trouble : troubles(database, app::Trouble::quota))
        text += '\n' + capitalized(trouble) + ".\n";
    return text +
           "\nldb -read tries again. A wrong address can be corrected in your people file, "
           "and\nldb -game TABLE -do leave drops an invitation that has not gone.\n";
}

std::vector<std::string> describe_troubles(store::Database& database) {
    const store::Transaction reading{database, store::Transaction::Purpose::read};
    std::vector<std::string> lines;
    for (const app::Trouble kind :
         {app::Trouble::reading, app::Trouble::stuck, app::Trouble::beside, app::Trouble::filing,
          app::Trouble::quota}) {
        for (std::string& trouble : troubles(database, kind)) lines.push_back(std::move(trouble));
    }
    std::vector<store::Letter> failed = store::outbox(database);
    for (store::SentLetter& sent : store::returned_letters(database)) {
        sent.letter.failure = sent.failure;
        if (is_still_wanted(sent)) failed.push_back(std::move(sent.letter));
    }
    std::erase_if(failed, [](const store::Letter& letter) { return letter.failure.empty(); });
    if (failed.empty()) return lines;
    lines.push_back(
        fmt::format("mail to {}{} is stuck: {}. ldb -outbox says what to do",
                    app::recipient_of(database, failed.front()).text(),
                    failed.size() == 1 ? "" : fmt::format(" and {} more", failed.size() - 1),
                    failed.front().failure));
    return lines;
}

}  // namespace ldb::session
