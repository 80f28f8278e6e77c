#include "words/notices/notice_words.h"

#include "app/home/game_file.h"
#include "app/table/ending.h"
#include "base/format.h"
#include "base/printable.h"
#include "base/text.h"
#include "words/game/terms.h"
#include "words/notices/director_words.h"
#include "words/notices/event_words.h"
#include "words/notices/mail_words.h"
#include "words/table/narration.h"
#include "words/table/table_text.h"

namespace ldb::words {
namespace {

namespace notice = app::notice;
using app::short_id;

std::string story_at(const app::Mention& table, const std::vector<std::string>& story) {
    return story.empty() ? "" : named(table) + ": " + join(story, " ");
}

std::string greeting_at(const app::Table& table) {
    const std::string& say = table.log.at(0)->remarks.say;
    return say.empty() ? "" : "\nThey say: " + say;
}

std::vector<std::string> story_of_packets(const app::Table& table, const notice::Played& played) {
    std::vector<std::string> story = narrate(table, played.first_seq, table.me());
    const std::string name = table.name_of(table.them());
    if (played.has_quit && !ending_of(table).deserter()) {
        const bool is_declined = table.log.size() == 1 && table.me() == rules::Side::first;
        story.push_back(name + (is_declined ? " declined the invitation." : " called it off."));
    }
    if (table.log.last().packet.as<protocol::GiveDice>() != nullptr &&
        table.state().writer() == table.me() && played.first_seq < table.log.size())
        story.emplace_back("Your dice have come.");
    for (int seq = played.first_seq; seq < table.log.size(); ++seq) {
        const auto& [packet, event] = table.log.entry(seq);
        if (event.side == table.me() || packet->remarks.say.empty()) continue;
        story.push_back(fmt::format("{} says: {}", name, packet->remarks.say));
    }
    return story;
}

std::string describe_report(const protocol::Packet& packet, app::Counterpart counterpart) {
    const auto& report = std::get<protocol::Report>(packet->content);
    const std::string game =
        fmt::format("Table {}, game {}", short_id(packet.table().hex()), report.game);
    const Address& reporter =
        packet->key == report.keys.first ? report.addresses.first : report.addresses.second;
    switch (counterpart) {
        case app::Counterpart::agrees:
            return fmt::format("{}: {} confirms the result; the two reports agree.", game,
                               reporter.text());
        case app::Counterpart::disagrees:
            return fmt::format("{}: the two reports DISAGREE. {} says: {}.", game, reporter.text(),
                               describe_result(report));
        case app::Counterpart::none: break;
    }
    return fmt::format("{}: {}. Reported by {}, key {}.", game, describe_result(report),
                       reporter.text(), fingerprint(packet->key));
}

std::string describe_news(const notice::AboutTime& n) {
    using enum notice::ClockNews;
    const std::string time = describe_duration(n.seconds);
    switch (n.news) {
        case my_time_is_short:
            return n.seconds > 0 ? "your time runs out in " + time : "your time has run out";
        case notice_sent: return "their time has run out, so a final notice goes out";
        case notice_received:
            return n.seconds > 0
                       ? fmt::format(
                             "final notice: move within {}, or they can claim the table on time",
                             time)
                       : "final notice: move now, for they can claim the table on time";
        case directors_notice:
            return n.seconds > 0 ? fmt::format(
                                       "final notice from the director: move within {}, or "
                                       "you lose on time",
                                       time)
                                 : "final notice from the director: move now, or you lose on time";
        case they_claim:
            return fmt::format("they claim the table on time; a move within {} undoes that", time);
        case my_claim_undone:
            return "their move came in time, so your claim is undone and play goes on";
        case their_claim_undone:
            return "your move came in time, so their claim is undone and play goes on";
        case lost_on_time: return "you lost on time";
        case contested:
            return n.seconds > 0 ? fmt::format(
                                       "contested: they claim it on time. Your move undoes that if "
                                       "it reaches them within {}",
                                       time)
                                 : "contested: they claim it on time, but by your own clock you "
                                   "were in time. It is no loss on your record";
        case they_are_away:
            return n.seconds > 0 ? "they are away for " + time + ", and their clock has stopped"
                                 : "they are back";
        case they_gave_time: return "they have given you more time, and you have " + time;
        case they_abandoned:
            return "they have abandoned it after your long silence; the unfinished game does not "
                   "count";
        case they_abandoned_early:
            return "they have abandoned it, but by your own record you were not silent for long "
                   "enough, so it stays open here";
        case move_came_too_late:
            return "their move came after the table had closed, and does not count";
    }
    return "";
}

class Words {
public:
    explicit Words(app::Client& client) : client_{client} {}

    std::string operator()(const notice::Played& n) const {
        const auto table = load_table_at(client_, n.at);
        return table ? story_at(n.table, story_of_packets(*table, n)) : "";
    }
    std::string operator()(const notice::InvitationWaits& n) const {
        const auto table = load_table_at(client_, n.at);
        if (!table) return "";
        return fmt::format("{}{}\nTo answer, run ldb, or: ldb -game {} -do accept",
                           join(describe_pending(*table, n.inviter), "\n"),
                           table->proposal() == nullptr ? greeting_at(*table) : "",
                           short_id(n.at.table));
    }
    std::string operator()(const notice::AcceptedForYou& n) const {
        const auto table = load_table_at(client_, n.at);
        if (!table) return "";
        return fmt::format("{}: accepted for you: {}{}", named(n.table), describe(table->terms()),
                           greeting_at(*table));
    }
    std::string operator()(const notice::AboutTime& n) const {
        return named(n.table) + ": " + describe_news(n);
    }
    std::string operator()(const notice::AboutEvent& n) const { return describe_event_news(n); }
    std::string operator()(const notice::ForDirector& n) const { return describe_matter(n); }
    std::string operator()(const notice::ChallengeRefused& n) const {
        return fmt::format("{}: {}", n.event, cannot_be_done(n.obstacle, n.name));
    }
    std::string operator()(const notice::ClubFolderMade& n) const {
        return fmt::format(
            "your club is copied to the mail folder {}, which ldb has made. Keep that folder and "
            "your key file: with those two, any computer can rebuild the club. No mail is moved "
            "there unless you set folder={}",
            n.folder, n.folder);
    }
    std::string operator()(const notice::NoRuling& n) const { return describe_no_ruling(n); }
    std::string operator()(const notice::WantsToJoin& n) const { return describe_newcomer(n); }
    std::string operator()(const notice::StrangerWrote& n) const { return describe_stranger(n); }
    std::string operator()(const notice::ReplyWithoutTable& n) const {
        return fmt::format(
            "{} has answered the mail of a table that is not here, as happens when the game file "
            "is an old backup or a member has been forgotten. They wrote: {}",
            n.writer, n.text);
    }
    std::string operator()(const notice::SenderAnswered& n) const { return describe_sender(n); }
    std::string operator()(const notice::AnsweredInWords& n) const {
        return fmt::format(
            "{}: they replied without ldb: {}{}", named(n.table), n.text,
            n.accepts ? fmt::format(
                            "\nTo play them as a guest, by plain mail, run: ldb -game {} -do guest",
                            short_id(n.table.id))
                      : "");
    }
    std::string operator()(const notice::Reminded& n) const {
        return named(n.table) + ": no answer yet, so a reminder goes out";
    }
    std::string operator()(const notice::InvitationExpired& n) const {
        return named(n.table) + ": the invitation has expired";
    }
    std::string operator()(const notice::Said& n) const {
        return fmt::format("{}{} says: {}", n.table.id.empty() ? "" : named(n.table) + ": ",
                           n.speaker, n.text);
    }
    std::string operator()(const notice::AddressAnnounced& n) const {
        return fmt::format(
            "{0} has a new address, {1}. Mail still goes to {2} until you run: ldb -confirm {0}",
            n.alias, n.address, n.old_address);
    }
    std::string operator()(const notice::ClosedWithOldKey& n) const {
        return named(n.table) + " was played with the old key, and is closed";
    }
    std::string operator()(const notice::PacketRefused& n) const {
        return fmt::format("{}: a \"{}\" packet was refused and changes nothing: {}",
                           named(n.table), n.kind, n.reason);
    }
    std::string operator()(const notice::Forked& n) const {
        return named(n.table) +
               ": there were two moves for one turn (was a game file restored from a backup?); the "
               "game goes on from the one that both players have";
    }
    std::string operator()(const notice::Disputed& n) const {
        return named(n.table) +
               " is disputed: two different moves for one turn were both played on (were both game "
               "files restored from backups?). Leave it, which costs nothing, and start again with "
               "-carry";
    }
    std::string operator()(const notice::TableFull& n) const {
        return fmt::format("table {} has over {} notes and stray packets; more are ignored",
                           short_id(n.id), n.limit);
    }
    std::string operator()(const notice::UnknownTable& n) const {
        return fmt::format(
            "there is mail for table {}, which is not here. If your game file was lost, ask the "
            "opponent for the output of ldb -dump, and run ldb -reconstruct on it",
            short_id(n.id));
    }
    std::string operator()(const notice::InvitationSetAside& n) const {
        return fmt::format("an invitation from {} was set aside: {}", n.sender, n.reason);
    }
    std::string operator()(const notice::TooManyPending& n) const {
        return fmt::format(
            "an invitation from {} was ignored because the limit of {} is waiting; decline some, "
            "and ask the sender to resend",
            n.sender, n.limit);
    }
    std::string operator()(const notice::OrphansDropped& n) const {
        return fmt::format(
            "over {} packets have come for tables that are not here, so the oldest were dropped. "
            "They are still in your mail",
            n.limit);
    }
    std::string operator()(const notice::NoticesDropped& n) const {
        return fmt::format(
            "only the latest {} notices are kept, so {} went unshown. No move is lost, and ldb "
            "-replay shows what was said at a table",
            n.limit, count_of(n.count, "earlier one"));
    }
    std::string operator()(const notice::GuestPlayed& n) const {
        const auto table = load_table_at(client_, n.at);
        if (!table) return "";
        std::vector<std::string> story = narrate(*table, n.first_seq, table->me());
        if (table->log.size() == 1) story.emplace_back("The guest declined.");
        if (!n.comment.empty()) story.push_back("They say: " + n.comment);
        return story_at(n.table, story);
    }
    std::string operator()(const notice::GuestWrote& n) const {
        return fmt::format("{}: the guest wrote: {}{}", named(n.table), n.text,
                           n.needs_to_accept ? "\nNo mail goes to them until they accept, so tell "
                                               "them yourself to reply with the one word accept."
                                             : "");
    }
    std::string operator()(const notice::GuestAcceptedLate& n) const {
        return fmt::format("{}: the guest accepted after {}; invite them again", named(n.table),
                           n.had_declined ? "declining" : "the invitation had expired");
    }
    std::string operator()(const notice::GuestStopped& n) const {
        return named(n.table) +
               ": the guest said stop, so the table is closed and no more mail goes";
    }
    std::string operator()(const notice::GuestEndsSeries& n) const {
        return named(n.table) +
               ": the guest asked to end the series after the game or match in play";
    }
    std::string operator()(const notice::GuestWantsRematch& n) const {
        return named(n.table) + ": the guest asks for a rematch" +
               (n.is_granted ? ", and has been invited to one"
                             : "; to agree, choose Play again at that table, or use ldb -start");
    }
    std::string operator()(const notice::GuestTurnsLost& n) const {
        return named(n.table) +
               ": the guest answered a turn that this game file does not have (was it restored "
               "from a backup?), so the latest turns are lost";
    }
    std::string operator()(const notice::FoundInSpam& n) const {
        return fmt::format(
            "a move from {} was in your spam folder. It counts; mark it as not spam, so that your "
            "provider learns",
            n.sender.empty() ? "an unknown sender" : clipped(printable(n.sender), 80));
    }
    std::string operator()(const notice::TakenFromFolder& n) const {
        return fmt::format("your mail folder brought {} up to date", count_of(n.tables, "table"));
    }
    std::string operator()(const notice::FolderRefilled& n) const {
        return fmt::format(
            "the folder {} was deleted, renamed or emptied, so what it lacks is copied there again",
            n.folder);
    }
    std::string operator()(const notice::ClockWentBack& n) const {
        return fmt::format(
            "the clock has gone back by {}, so invitations and reminders were timed anew",
            count_of(n.days, "day"));
    }
    std::string operator()(const notice::ProposalExpired& n) const {
        return fmt::format("a proposal from the director {} was set aside: it has expired",
                           n.director);
    }
    std::string operator()(const notice::ProposalRefused& n) const {
        return "a director's proposal was refused: " + n.reason;
    }
    std::string operator()(const notice::ResultReported& n) const {
        return describe_report(app::stored_packet(n.packet), n.counterpart);
    }
    std::string operator()(const notice::MatchReported& n) const { return describe_news_of(n); }
    std::string operator()(const notice::OutcomeReported& n) const { return describe_news_of(n); }
    std::string operator()(const notice::ResultRefused& /*n*/) const {
        return "a result was refused: it is not signed by either player";
    }
    std::string operator()(const notice::PacketUnreadable& n) const {
        return fmt::format(
            "a packet in a mail from {} was not used: {}. The sender can resend it, and so can "
            "your own resend",
            n.sender.empty() ? "an unknown sender" : clipped(printable(n.sender), 80), n.reason);
    }
    std::string operator()(const notice::MailSkipped& n) const { return n.reason; }
    std::string operator()(const notice::Bounced& n) const {
        return describe_bounce(n, client_.settings.people_file);
    }
    std::string operator()(const notice::MailRefused& n) const {
        return fmt::format(
            "the mail to {} was refused for good: {}. Your move is kept: check the address in {}, "
            "then resend",
            n.recipient, n.reason, client_.settings.people_file);
    }
    std::string operator()(const notice::KeyChanged& n) const {
        return fmt::format(
            "your key has changed; its fingerprint is now {}. A table goes on only with the key "
            "that began it",
            n.fingerprint);
    }
    std::string operator()(const notice::GameFileLost& /*n*/) const {
        return loss_advice(client_.settings);
    }
    std::string operator()(const notice::BackupSetAside& n) const {
        return "the backup of your earlier game file is now " + n.path;
    }
    std::string operator()(const notice::Worded& n) const { return n.text; }

private:
    app::Client& client_;
};

}  // namespace

std::string words_for(app::Client& client, const app::Notice& notice) {
    return std::visit(Words{client}, notice);
}

std::vector<Told> words_for(app::Client& client, const std::vector<app::StoredNotice>& notices) {
    std::vector<Told> told;
    for (const app::StoredNotice& stored : notices) {
        std::string text = words_for(client, stored.notice);
        if (!text.empty()) told.push_back({stored.weight, std::move(text)});
    }
    return told;
}

std::vector<Told> take_notices(app::Client& client) {
    return words_for(client, app::take_notices(client.database));
}

std::vector<std::string> take_notices_but_news(app::Client& client) {
    std::vector<std::string> texts;
    for (const app::StoredNotice& stored : app::take_notices(client.database)) {
        if (stored.weight != app::Weight::news) texts.push_back(words_for(client, stored.notice));
    }
    return texts;
}

std::vector<Told> NoticeLog::take_new(app::Client& client) {
    const std::vector<app::StoredNotice> notices = app::untold_notices(client.database, last_id_);
    for (const app::StoredNotice& stored : notices) {
        if (stored.weight == app::Weight::news) store::mark_told(client.database, stored.id);
        last_id_ = stored.id;
    }
    return words_for(client, notices);
}

}  // namespace ldb::words
