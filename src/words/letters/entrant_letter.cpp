#include "words/letters/entrant_letter.h"

#include <algorithm>

#include "app/club/views.h"
#include "app/folder/inbox.h"
#include "app/guest/words.h"
#include "app/outbox/guest_tokens.h"
#include "app/table/ending.h"
#include "base/format.h"
#include "base/text.h"
#include "protocol/armor.h"
#include "render/link/turn_link.h"
#include "words/game/standings.h"
#include "words/game/terms.h"
#include "words/letters/guest_news.h"
#include "words/letters/guest_question.h"
#include "words/notices/event_words.h"
#include "words/table/table_text.h"

namespace ldb::words {
namespace {

using app::EventOccasion;

// The nearest rungs above. Anyone else can be challenged by name.
constexpr int kChallengesOffered = 5;

void invite(render::GuestPage& page, const app::StoredEvent& event, const app::Table& entry) {
    protocol::Terms terms = event.terms_of_tables();
    terms.event = {};
    page.headline = fmt::format("{} invites you to {}", event.director, event.row.name);
    page.story = {fmt::format("It is a backgammon {}, played by mail. Each table: {}.",
                              describe(event.format()), describe(terms))};
    if (terms.clock) page.story.push_back(about_clock(terms.clock));
    if (const std::string& say = entry.log.at(0)->remarks.say; !say.empty()) page.said = {say};
    const std::string rolling = fmt::format("accept, and {}", app::kRollForMe);
    for (const std::string& answer : {std::string{"accept"}, rolling, std::string{"decline"}})
        page.buttons.push_back({answer, app::as_tapped(answer)});
    page.how =
        "Reply with accept or decline on the first line. Each turn then comes as a mail, and you "
        "need no program and no account. " +
        about_asking(entry);
    page.small_print = {
        fmt::format("If you have ldb (Long Distance Backgammon) 3 or later, run it and accept "
                    "there instead. "
                    "The director's key fingerprint is {}.",
                    fingerprint(event.terms.event.director)),
        fmt::format("Without ldb, {}'s computer holds your seat and rolls for you, so you trust it "
                    "as you would trust a game server.",
                    event.director),
        "The director sees the moves of every table, comments included. Your name and results may "
        "be published, and an opponent with ldb gets your address if you have ldb too.",
        "No more mail comes unless you accept. Reply stop at any time to end it all."};
}

void offer_challenges(render::GuestPage& page, const club::Digest& digest, int reader) {
    const auto above = digest.rows_above(reader);
    for (auto rung = above.rbegin();
         rung != above.rend() && std::ssize(page.buttons) < kChallengesOffered; ++rung) {
        if (!rung->has_withdrawn)
            page.buttons.push_back({"challenge " + rung->name, "challenge " + rung->name});
    }
    page.how =
        "To play, reply with challenge and a name on the first line; a mail comes when it is your "
        "turn. If you beat someone above you, you take their rung.";
}

std::string describe_own_table(const club::TableRow& row, int reader) {
    const bool is_first = row.first.entrant == reader;
    const club::TableRow::Seat& mine = is_first ? row.first : row.second;
    const club::TableRow::Seat& theirs = is_first ? row.second : row.first;
    if (!row.decision) return fmt::format("You are playing {}.", theirs.name);
    if (row.is_void()) return fmt::format("You and {} both withdrew.", theirs.name);
    const std::string how = is_played_out(*row.decision)
                                ? fmt::format("{}-{}", mine.score, theirs.score)
                                : std::string{describe(*row.decision)};
    return fmt::format("You {} {} ({}).", mine.has_won ? "beat" : "lost to", theirs.name, how);
}

// The table that put the reader out, if there is one.
const club::TableRow* defeat_in_cup(const club::Digest& digest, int reader) {
    if (digest.progress.format != club::Format::knockout) return nullptr;
    for (const club::TableRow& row : digest.tables_of(reader)) {
        if (row.decision && !(row.first.entrant == reader ? row.first : row.second).has_won)
            return &row;
    }
    return nullptr;
}

void add_standings(render::GuestPage& page, const club::Digest& digest, int reader) {
    constexpr std::size_t kMostTablesTold = 10;
    const auto tables = digest.tables_of(reader);
    const auto latest = tables.first(std::min(tables.size(), kMostTablesTold));
    std::transform(latest.rbegin(), latest.rend(), std::back_inserter(page.story),
                   [&](const club::TableRow& row) { return describe_own_table(row, reader); });
    page.rows = standings_cells(digest, reader);
    if (digest.progress.state == club::Progress::State::over) return;
    if (digest.progress.format == club::Format::ladder) offer_challenges(page, digest, reader);
    if (defeat_in_cup(digest, reader) != nullptr) {
        page.small_print = {"You can also say standings. Stop ends the mail."};
        return;
    }
    page.small_print = {
        "You can also say standings, away 10 for a holiday of ten days, or withdraw. Stop "
        "withdraws you and ends the mail."};
}

// How the pairing now stands, for one of its players.
std::string describe_correction(app::Client& client, const app::StoredEvent& event,
                                const store::PairingRow& pairing, int reader) {
    const std::string opponent = entrant_of(client, event, pairing.other_than(reader)).name;
    if (pairing.struck_at != 0) {
        club::PairingKey anew = pairing.key();
        ++anew.replay;
        return fmt::format(
            "Your table with {} no longer counts{}.", opponent,
            pairing_of(client, event, anew).stamp != 0 ? ", and is played anew" : "");
    }
    if (pairing.is_open())
        return fmt::format("Your table with {} goes on from where it stood.", opponent);
    const bool is_first = pairing.first == reader;
    return describe_own_table(
        {.first = {reader, "", is_first ? pairing.first_score : pairing.second_score,
                   pairing.winner == reader},
         .second = {0, opponent, is_first ? pairing.second_score : pairing.first_score,
                    pairing.winner == pairing.other_than(reader)},
         .decision = pairing.decision},
        reader);
}

// What has become of the reader, if that matters more to them than how far the event has got.
std::string own_news(const club::Digest& digest, int reader) {
    const club::Progress& progress = digest.progress;
    const bool is_cup = progress.format == club::Format::knockout;
    if (progress.state == club::Progress::State::over) {
        if (!progress.winner || digest.standings.empty() ||
            digest.standings.front().entrant != reader)
            return "";
        return is_cup                                    ? "you won the cup"
               : progress.format == club::Format::ladder ? "you won the ladder"
                                                         : "you won the league";
    }
    if (!is_cup || progress.state != club::Progress::State::playing) return "";
    if (const club::TableRow* defeat = defeat_in_cup(digest, reader))
        return defeat->round >= progress.finished_rounds ? "you are out" : "";
    const auto tables = digest.tables_of(reader);
    const bool has_bye =
        progress.finished_rounds == 0 && std::ranges::count(tables, 1, &club::TableRow::round) == 0;
    return has_bye ? "you have a bye into the second round" : "";
}

void tell(render::GuestPage& page, const club::Digest& digest, int reader,
          const app::purpose::ToEntrant& letter) {
    const club::EventView& view = digest.view;
    const auto say = [&](std::string_view headline, std::vector<std::string> story = {}) {
        page.headline = fmt::format("{}: {}", view.name, headline);
        page.story = std::move(story);
    };
    const std::string ask =
        fmt::format("If that is a mistake, reply and {} will read it.", view.director);
    if (letter.occasion == EventOccasion::too_late)
        return say("it began before your answer came", {"So you do not play.", ask});
    if (letter.occasion == EventOccasion::withdrawn)
        return say("you are withdrawn", {"Any tables of yours go to your opponents.", ask});
    if (letter.occasion == EventOccasion::holiday)
        return say("your holiday is noted", {capitalized(kHolidayNoted)});
    if (letter.occasion == EventOccasion::wish_noted)
        return say("your wish is noted", {"It holds for your rolls at every table of the event."});
    if (letter.occasion == EventOccasion::nothing_waits)
        return say("no turn is waiting for you", {"A mail comes as soon as one is."});
    if (letter.occasion == EventOccasion::help) {
        return say("what you can reply",
                   {"To this mail you can reply with board for every turn that waits for you, "
                    "standings, away 10 for a holiday of up to 30 days, always roll for me, always "
                    "ask me, ask me when it is close, challenge and a name on a ladder, withdraw, "
                    "or stop; anything about one game goes in a reply to that game's mail."});
    }
    if (letter.occasion == EventOccasion::message) {
        page.said = {letter.text};
        return say("a word from " + view.director);
    }
    const bool has_started = view.event.field > 0;
    if (letter.occasion == EventOccasion::entered) {
        say("you are in", {has_started ? "Each turn will come as a mail."
                                       : fmt::format("Nothing more is needed until {} starts it.",
                                                     view.director)});
    } else if (letter.occasion == EventOccasion::reinstated) {
        say("you are back in", {"Your forfeits are undone, and each turn will come as a mail."});
    } else if (letter.occasion == EventOccasion::corrected) {
        say("a decision of the director's");
    } else if (const std::string own = own_news(digest, reader); !own.empty()) {
        say(own, {fmt::format("{}: {}.", view.name, describe(digest.progress))});
    } else {
        say(describe(digest.progress));
    }
    if (letter.occasion == EventOccasion::refusal)
        page.opening = capitalized(cannot_be_done(letter.obstacle, letter.text)) + '.';
    if (has_started) add_standings(page, digest, reader);
}

std::string text_for_entrant(const render::GuestPage& page) {
    std::string text = fmt::format("{}\n{}\n\n", page.news, page.banner);
    if (!page.opening.empty()) text += paragraph(page.opening) + '\n';
    if (!page.story.empty()) text += paragraph(join(page.story, " "));
    text += quotation(page.host, page.said);
    text += as_columns(page.rows);
    if (page.link) text += fmt::format("\n{}:\n{}\n", page.link->label, page.link->url);
    if (!page.how.empty()) text += '\n' + paragraph(page.how);
    for (const std::string& line : page.small_print) text += '\n' + paragraph(line);
    return text + '\n' + page.code + '\n';
}

}  // namespace

std::optional<Wording> write_entrant_letter(app::Client& client, const std::string& entry,
                                            const app::purpose::ToEntrant& letter) {
    const auto event = load_event(client, letter.event);
    const auto entrant = store::entrant_with_entry(client.database, entry);
    if (!event || !entrant) return std::nullopt;
    const app::Table table = read_table(client, entry);
    const bool invites = letter.occasion == EventOccasion::invitation;
    if (invites && (entrant->answer != app::EntrantAnswer::none ||
                    closure_of(client, table) != app::Closure::open))
        return std::nullopt;
    const std::string token = current_token(client, table, table.them());
    render::GuestPage page{.subject = subject_of_event(event->row.name),
                           .banner = std::string{app::kGuestBanner},
                           .host = event->director,
                           .reply_to = table.row.my_address,
                           .code = code_with(token)};
    if (invites) {
        invite(page, *event, table);
        if (!client.settings.site.empty()) {
            const render::LinkedTurn linked{.token = token,
                                            .subject = page.subject,
                                            .opponent = page.host,
                                            .headline = page.headline,
                                            .news = page.story,
                                            .said = page.said,
                                            .verbs = {"accept", "decline"}};
            page.link = {"See the invitation", link_to(linked, client.settings.site)};
        }
    } else {
        tell(page, digest_of(client, *event), entrant->number, letter);
        if (!client.settings.site.empty() && !page.rows.empty())
            page.link = {"See the club's pages", client.settings.site + '/'};
        if (const auto pairing = letter.occasion == EventOccasion::corrected
                                     ? store::find_pairing(client.database, letter.text)
                                     : std::nullopt) {
            page.opening = describe_correction(client, *event, *pairing, entrant->number);
            std::erase(page.story, page.opening);
            if (pairing->corrections > 0 && pairing->has_result() && pairing->struck_at == 0)
                page.opening.insert(0, "This is now the result that counts: ");
        }
    }
    page.news = std::string{app::kGuestNewsMark} + page.headline;
    Wording wording = wording_of(client, page, text_for_entrant(page), token);
    if (invites)
        wording.text += fmt::format("\n{}\n\n{}", app::kPacketsFollow,
                                    protocol::armor(table.log.at(0).bytes()));
    return wording;
}

}  // namespace ldb::words
