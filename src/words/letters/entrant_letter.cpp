#include "words/letters/entrant_letter.h"

#include <algorithm>
#include <cmath>

#include "app/club/views.h"
#include "app/folder/inbox.h"
#include "app/guest/words.h"
#include "app/outbox/guest_tokens.h"
#include "app/table/ending.h"
#include "base/format.h"
#include "base/printable.h"
#include "base/text.h"
#include "club/pairing.h"
#include "club/standings.h"
#include "protocol/armor.h"
#include "render/mail/guest_html.h"
#include "words/game/standings.h"
#include "words/game/terms.h"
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

void offer_challenges(render::GuestPage& page, const club::EventView& view, int reader) {
    const std::vector<club::Standing> rungs = standings(view.event);
    auto rung = std::ranges::find(rungs, reader, &club::Standing::entrant);
    if (rung == rungs.end() || is_over(view.event)) return;
    for (int offered = 0; rung != rungs.begin() && offered < kChallengesOffered; ++offered) {
        const auto above =
            std::ranges::find(view.event.entrants, (--rung)->entrant, &club::Entrant::number);
        page.buttons.push_back({"challenge " + above->name, "challenge " + above->name});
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
    const std::string how = row.decision == club::Decision::played
                                ? fmt::format("{}-{}", mine.score, theirs.score)
                                : std::string{describe(*row.decision)};
    return fmt::format("You {} {} ({}).", mine.has_won ? "beat" : "lost to", theirs.name, how);
}

void add_standings(render::GuestPage& page, const club::EventView& view) {
    constexpr std::size_t kMostTablesTold = 10;
    std::vector<club::TableRow> tables = table_rows(view);
    std::erase_if(tables, [&](const club::TableRow& row) {
        return row.first.entrant != view.me && row.second.entrant != view.me;
    });
    put_newest_first(tables);
    tables.resize(std::min(tables.size(), kMostTablesTold));
    for (const club::TableRow& row : tables) page.story.push_back(describe_own_table(row, view.me));
    page.rows = {{"", "Player", "Won", "Lost", "Rating"}};
    for (const club::StandingRow& row : standing_rows(view)) {
        page.rows.push_back({describe_place(row),
                             row.name + (row.has_withdrawn ? " (withdrawn)" : ""),
                             std::to_string(row.won), std::to_string(row.lost),
                             std::to_string(std::lround(row.rating))});
    }
    if (is_over(view.event)) return;
    if (view.event.format == club::Format::ladder) offer_challenges(page, view, view.me);
    page.small_print = {
        "You can also say standings, away 10 for a holiday of ten days, or withdraw. Stop "
        "withdraws you and ends the mail."};
}

void tell(render::GuestPage& page, const club::EventView& view,
          const app::purpose::ToEntrant& letter) {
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
    if (letter.occasion == EventOccasion::message) {
        page.said = {letter.text};
        return say("a word from " + view.director);
    }
    const bool has_started = view.event.field > 0;
    if (letter.occasion == EventOccasion::entered) {
        say("you are in", {has_started ? "Each turn will come as a mail."
                                       : fmt::format("Nothing more is needed until {} starts it.",
                                                     view.director)});
    } else {
        say(describe_progress(view));
    }
    if (letter.occasion == EventOccasion::refusal)
        page.opening = "That cannot be done: " + letter.text + '.';
    if (has_started) add_standings(page, view);
}

std::string aligned(const std::vector<std::vector<std::string>>& rows) {
    std::vector<int> widths(rows.empty() ? 0 : rows.front().size());
    for (const auto& row : rows) {
        for (std::size_t at = 0; at < row.size(); ++at)
            widths[at] = std::max(widths[at], columns_of(row[at]));
    }
    std::string text;
    for (const auto& row : rows) {
        text += '\n';
        for (std::size_t at = 0; at < row.size(); ++at)
            text += at + 1 < row.size() ? padded(row[at], widths[at] + 2) : row[at];
    }
    return text.empty() ? "" : text + '\n';
}

std::string text_for_entrant(const render::GuestPage& page) {
    std::string text = fmt::format("{}\n{}\n\n", page.news, page.banner);
    if (!page.opening.empty()) text += paragraph(page.opening) + '\n';
    if (!page.story.empty()) text += paragraph(join(page.story, " "));
    text += quotation(page.host, page.said);
    text += aligned(page.rows);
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
                           .code = fmt::format("[{} {}]", app::kTokenWord, token)};
    if (invites) {
        invite(page, *event, table);
    } else {
        club::EventView view = view_of(client, *event);
        view.me = entrant->number;
        view.unanswered.clear();
        view.declined.clear();
        tell(page, view, letter);
    }
    page.news = std::string{app::kGuestNewsMark} + page.headline;
    std::string text = protocol::without_markers(text_for_entrant(page));
    if (invites)
        text += fmt::format("\n{}\n\n{}", app::kPacketsFollow,
                            protocol::armor(table.log.at(0).bytes()));
    return Wording{page.subject, std::move(text), render::render_html(page), token};
}

}  // namespace ldb::words
