#include "session/outbox_report.h"

#include <set>

#include "app/outbox/queue.h"
#include "base/format.h"
#include "base/printable.h"
#include "base/text.h"

namespace ldb::session {
namespace {

std::string_view subject_of(const app::Draft& draft) {
    namespace purpose = app::purpose;
    return std::visit(
        [&]<class Kind>(const Kind& why) -> std::string_view {
            if constexpr (std::is_same_v<Kind, purpose::Move> ||
                          std::is_same_v<Kind, purpose::ToGuest>) {
                return why.at.length == 1 ? "an invitation" : "a turn";
            } else if constexpr (std::is_same_v<Kind, purpose::Chat> ||
                                 std::is_same_v<Kind, purpose::Broadcast>) {
                return "a message";
            }
            return "a mail";
        },
        draft.purpose);
}

}  // namespace

std::string describe_outbox(store::Database& database) {
    const store::Transaction reading{database, store::Transaction::Purpose::read};
    std::string text;
    std::set<std::string> held_up;
    for (const store::Letter& letter : store::outbox(database)) {
        const std::string to = app::recipient_of(database, letter).text();
        text += fmt::format("{:<8}  {} to {}\n          ", app::short_id(letter.table),
                            capitalized(std::string{subject_of(app::draft_in(letter))}), to);
        if (!held_up.insert(to).second) {
            text += "Waits behind an earlier one.\n";
        } else if (letter.failure.empty()) {
            text += "Not tried yet.\n";
        } else {
            text += fmt::format("Failed {}: {}\n", count_of(letter.attempts, "time"),
                                printable(letter.failure));
        }
    }
    if (text.empty()) return "Nothing waits to be sent.\n";
    return text +
           "\nldb -read tries again. A wrong address can be corrected in your people file, "
           "and\nldb -game TABLE -do leave drops an invitation that has not gone.\n";
}

}  // namespace ldb::session
