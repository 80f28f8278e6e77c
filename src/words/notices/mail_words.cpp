#include "words/notices/mail_words.h"

#include "app/table/table.h"
#include "base/format.h"
#include "base/printable.h"

namespace ldb::words {
namespace {

std::string shown_address(const std::string& address) {
    return clipped(printable(address), 80);
}

}  // namespace

std::string named(const app::Mention& table) {
    return fmt::format("table {} with {}", app::short_id(table.id), table.opponent);
}

std::string describe_bounce(const app::notice::Bounced& notice, const std::string& people_file) {
    std::string text =
        fmt::format("a mail{} bounced: {}. ",
                    notice.table.id.empty() ? " from ldb" : " for " + named(notice.table),
                    clipped(printable(notice.reason), 200));
    if (notice.stops_clock) text += "Their time does not run meanwhile. ";
    if (notice.goes_again) return text + "That may pass, so it goes again";
    text +=
        fmt::format("Check the address{} in {}",
                    notice.address.empty() ? "" : ' ' + shown_address(notice.address), people_file);
    if (notice.event.empty()) return text + ", then resend";
    return text + fmt::format("; once it is corrected, the mail goes again{}",
                              notice.stops_clock
                                  ? fmt::format(". Until then the table waits for you "
                                                "to award it in {}",
                                                notice.event)
                                  : "");
}

std::string describe_no_ruling(const app::notice::NoRuling& notice) {
    const std::string id = app::short_id(notice.table);
    return fmt::format(
        "{}table {}: no ruling on time, since {}'s answer may be in mail that cannot be read: {}. "
        "Mend that, or {}",
        notice.event.empty() ? "" : notice.event + ", ", id, notice.late, notice.reason,
        notice.event.empty()
            ? fmt::format("once a notice has run out: ldb -game {} -do claim -force", id)
            : fmt::format("decide it yourself with -do \"award {} WHO\"", id));
}

std::string describe_stranger(const app::notice::StrangerWrote& notice) {
    return fmt::format(
        "{}: {}, who is not known to be that player, wrote: {}{}", named(notice.table),
        shown_address(notice.sender), notice.text,
        notice.is_held
            ? "\nIt does nothing until the player, who is being asked, says that it was theirs."
            : "");
}

std::string describe_newcomer(const app::notice::WantsToJoin& notice) {
    constexpr int kLongestName = 60;
    // The address is not put into the command, where a shell might make something of it.
    return fmt::format(
        "{}{} would like to join your club, and has been sent nothing. To invite them: ldb -event "
        "EVENT -do \"add ADDRESS\"",
        shown_address(notice.sender),
        notice.name.empty() ? "" : " (" + clipped(printable(notice.name), kLongestName) + ')');
}

std::string describe_sender(const app::notice::SenderAnswered& notice) {
    return fmt::format(
        fmt::runtime(notice.is_guest ? "{}: the player also writes from {}, so that reply counts"
                                     : "{}: the player says that {} is someone else"),
        named(notice.table), shown_address(notice.sender));
}

}  // namespace ldb::words
