#include "words/notices/event_words.h"

#include "app/club/views.h"
#include "base/format.h"
#include "words/game/standings.h"
#include "words/table/table_text.h"

namespace ldb::words {
namespace {

std::string sentence_for(const app::notice::AboutEvent& n) {
    using enum app::notice::EventNews;
    switch (n.news) {
        case entered: return n.name + " has entered";
        case entered_as_guest: return n.name + " has entered, as a guest";
        case declined: return n.name + " has declined";
        case too_late: return n.name + " accepted after the start, and does not play";
        case withdrawn: return n.name + " is withdrawn";
        case started: return "it has started";
        case paired: return fmt::format("{} plays {}", n.name, n.other);
        case won:
            return fmt::format("{} beat {}{}", n.name, n.other,
                               n.score.empty() ? "" : ", recorded as " + n.score);
        case reinstated: return n.name + " is back in, and the forfeits are undone";
        case plays_as_guest:
            return "you entered it by replying to mail, so you go on playing it that way. Your ldb "
                   "shows its standings, and can enter the next event";
        case resumed:
            return fmt::format("the table of {} and {} goes on from where it stood", n.name,
                               n.other);
        case struck:
            return fmt::format("after a correction, the table of {} and {} no longer counts",
                               n.name, n.other);
        case won_on_time: return fmt::format("{} beat {} on time", n.name, n.other);
        case won_by_forfeit: return fmt::format("{} beat {} by forfeit", n.name, n.other);
        case was_awarded:
            return fmt::format("the director gave {} the table with {}", n.name, n.other);
        case given_time:
            return fmt::format("the director gave {} and {} more time", n.name, n.other);
        case over:
            return n.name.empty() ? "it is over, with no winner"
                                  : "it is over, and the winner is " + n.name;
        case forgotten:
            return n.name +
                   " was added after the backup that this game file is from, and their tables "
                   "wait. Unless their ldb reports, give their address with -member, or withdraw "
                   "them";
        case both_withdrew:
            return fmt::format("{} and {} have both withdrawn, so their table is nobody's win",
                               n.name, n.other);
        case asked_to_upgrade:
            return n.name +
                   " has been asked to upgrade ldb, and until then gets no new table and no ruling "
                   "on time";
        case entered_twice:
            return n.name +
                   " is in the event already under another entry, so the second does not play";
    }
    return "";
}

}  // namespace

std::string describe_event_news(const app::notice::AboutEvent& news) {
    return fmt::format("{}: {}", news.event, sentence_for(news));
}

std::string cannot_be_done(club::Obstacle obstacle, const std::string& name) {
    return "that cannot be done: " + describe(obstacle, name);
}

std::string describe_matter(const app::notice::ForDirector& n) {
    if (n.matter != app::notice::EventMatter::accepted_elsewhere) {
        const std::string id = app::short_id(n.detail);
        return fmt::format(
            "{}: {} lost table {} on time, but their move has been found, and was in your mailbox "
            "before the notice ended. {}",
            n.event, n.name, id,
            n.matter == app::notice::EventMatter::ruling_undone
                ? "So the ruling is undone"
                : fmt::format("More rests on that ruling, so it stands. To undo it, run ldb -event "
                              "with its name and: -do \"void {}\"",
                              id));
    }
    return fmt::format(
        "{0}: the invitation to {1} was accepted by an ldb with another address, {2}, and waits "
        "for "
        "your word.\nIf that is {1}, run ldb -event with its name and: -do \"accept {1}\"\nIf not, "
        "-do \"add\" with their address invites them again.",
        n.event, n.name, n.detail);
}

std::string describe_event_mail(app::Client& client, const app::purpose::OfEvent& letter) {
    using enum app::EventOccasion;
    const auto event = load_event(client, letter.event);
    if (!event) return "";
    const auto say = [&](std::string_view words) {
        return paragraph(fmt::format("{}: {}", event->row.name, words));
    };
    switch (letter.occasion) {
        case invitation:
        case entered: return say("you are in. Run ldb now and then, and it starts your tables.");
        case too_late: return say("it began before your answer came, so you do not play.");
        case withdrawn: return say("you are withdrawn.");
        case holiday: return say(kHolidayNoted);
        case nothing_waits:
        case help:
        case wish_noted: break;
        case reinstated: return say("you are back in. Run ldb, which takes up your tables.");
        case corrected:
            return say("the director has corrected a table of yours. Run ldb to see how.");
        case plays_as_guest:
            return say(
                "you entered by replying to mail, so you go on playing this event that way. Your "
                "ldb can enter the next one.");
        case standings:
            return say(describe(digest_of(client, *event).progress) + '.') +
                   as_columns(standings_cells(digest_of(client, *event), letter.reader));
        case message:
            return say("a word from the director.") + quotation(event->director, {letter.text});
        case refusal: return say(cannot_be_done(letter.obstacle, letter.text) + '.');
        case pairing: return say("you have a new table. Run ldb, which starts it.");
        case question:
            return say("the director's ldb asks how things stand. Run ldb, which answers.");
        case final_notice:
            return say(fmt::format(
                "final notice. By the director's clock, time has run out at a table of yours. Run "
                "ldb, and if it is your turn move within {}, or you lose on time.",
                describe_duration(notice_period(event->terms.clock))));
        case more_time: return say("play goes on at a table of yours. Run ldb for the time left.");
        case result: return say("a table of yours has its result. Run ldb to record it.");
        case upgrade:
            return say(
                "please upgrade ldb to version 3 or later, as the director has, and then run ldb "
                "-read. If you already have, just run it. Your tables go on meanwhile, and you "
                "cannot lose on time, but you get no new table.");
        case to_director:
            return say(client.settings.my_name + " has news for the director. Run ldb -read.");
    }
    return "";
}

std::string describe_entry(const std::string& name, const protocol::Terms& terms) {
    return paragraph(fmt::format("{} enters {}. Run ldb -read.", name, terms.event.name));
}

std::string subject_of_event(const std::string& name) {
    return "[ldb] " + name;
}

}  // namespace ldb::words
