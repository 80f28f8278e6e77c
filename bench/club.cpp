// Whole events in the simulation, and the mail that they cost their director.

// `ladder` fills a home for bench/speed.py, and leaves a guest's reply in its mailbox.

#include <algorithm>
#include <ctime>

#include "base/files.h"
#include "base/format.h"
#include "base/text.h"
#include "bench/decisions.h"
#include "bench/post.h"
#include "club/corrections.h"
#include "club/decisions.h"
#include "rules/notation.h"
#include "sim/club.h"
#include "store/seed_file.h"
#include "words/game/standings.h"

namespace ldb::sim {
namespace {

using club::Format;

const protocol::Terms kTerms{.rules = {.match_length = 5, .crawford = true},
                             .clock = {10 * app::kDay, app::kDay}};
constexpr int kMostSteps = 100'000;
constexpr int kChallenges = 4;
constexpr protocol::Time kTwiceADay = 12 * app::kHour;
constexpr const char* kUsage =
    "usage: ldb-bench-club scale | mail | league | rebuild | start | ladder HOME MEMBERS RESULTS";

double seconds_for(const std::function<void()>& work) {
    const std::clock_t start = std::clock();
    work();
    return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

void command(Club& club, const std::string& words) {
    if (const auto done = club.command(club.director, words); !done) require(done.error());
}

std::string sound_play(const app::Turn& turn) {
    if (turn.verbs.empty()) return "";
    const rules::Position& position = turn.position;
    const rules::Verb verb =
        turn.allows(rules::Verb::move) ? rules::Verb::move : decision_in(turn).verb;
    if (verb != rules::Verb::move) return std::string{name_of(verb)};
    const rules::Play play = engine::choose_play(position, engine::Level::intermediate);
    return play.empty() ? "move" : notation(position.board, play);
}

void report(Club& club, std::string_view title) {
    const protocol::Time began = club.world.sent.front().sent_at;
    std::map<protocol::Time, int> by_day;
    for (const Mail& mail : club.world.sent) {
        if (mail.message.from == club.director.address())
            ++by_day[(mail.sent_at - began) / app::kDay];
    }
    const club::EventView view = club.view();
    std::map<club::Decision, int> decisions;
    for (const club::Pairing& pairing : view.event.pairings)
        ++decisions[pairing.outcome.value().decision];
    fmt::print(
        "{}: {} in {} days; {} played, {} on time, {} forfeited\n  the director sent {} mails, at "
        "most {} in a day, and got {}\n",
        title, words::describe_progress(view), (club.world.now - began) / app::kDay,
        decisions[club::Decision::played], decisions[club::Decision::on_time],
        decisions[club::Decision::forfeited], club.mails_from_director(),
        std::ranges::max_element(by_day, {}, [](const auto& day) { return day.second; })->second,
        club.director.mailbox.size());
    std::fflush(stdout);
}

void finish(Club& club, protocol::Time pause = 3 * app::kHour) {
    if (!club.play_out(kMostSteps, pause)) throw std::runtime_error{"the event did not finish"};
}

void run_with_faults(Format format, int players) {
    Club club{1, players / 2, players / 2};
    club.faults = {.lost = 5, .repeated = 5, .late = 10};
    club.begin(format, kTerms);
    club.silent = {"m1"};
    for (int count = 0; count < 10; ++count) club.step();
    club.silent.insert("g2");
    command(club, "withdraw m3");
    finish(club);
    report(club, fmt::format("A {} of {}", describe(format), players));
}

void count_mail(Format format, int members, int guests) {
    Club club{1, members, guests};
    club.style = sound_play;
    club.begin(format, kTerms);
    finish(club);
    report(club,
           fmt::format("A {} of {} with ldb and {} guests", describe(format), members, guests));
}

void time_league(int at_once) {
    Club club{1, 6, 6};
    club.style = sound_play;
    club.at_once = at_once;
    club.begin(Format::round_robin, kTerms);
    finish(club, kTwiceADay);
    report(club, fmt::format("A league of 12 with -atonce {}", at_once));
}

void time_rebuilding() {
    Club club{1, 12, 12};
    club.director.use_folder();
    club.style = sound_play;
    club.begin(Format::round_robin, kTerms);
    finish(club, kTwiceADay);
    report(club, "A league of 24");
    const std::string standings = words::describe_standings(club.view());
    const std::size_t mails = club.world.sent.size();
    club.director.lose_database();
    const double seconds = seconds_for([&] { club.director.read(club.director.mailbox); });
    if (words::describe_standings(club.view()) != standings || club.world.sent.size() != mails)
        throw std::runtime_error{"the rebuilt club differs, or has sent mail"};
    fmt::print("  rebuilt from {} copies and {} mails in {:.1f} s\n", club.director.folder->size(),
               club.director.mailbox.size(), seconds);
}

void time_start(int guests) {
    Club club{1, 0, guests};
    if (const auto made = club.create(Format::ladder, kTerms); !made) require(made.error());
    club.step();
    club.deliver();
    const double seconds = seconds_for([&] { command(club, "start"); });
    fmt::print("A ladder of {} starts in {:.3f} s, with {} bytes of text for a guest\n", guests,
               seconds, club.last_mail_to("g50").message.own_text.size());
}

// Each guest beats another over the board. One record has them all, which is quicker to make.
void record_evening(Club& club, int members, int ahead) {
    app::Client& client = club.director.client();
    const app::StoredEvent event = *find_event(client, kEvent);
    const auto done = put_on_record(client, app::Force::no, [&](app::Minutes& minutes) {
        club::Draft& draft = minutes.draft(event);
        for (int member = 0; member < members; ++member) {
            const club::Pairing due{.round = (kChallenges + ahead - 1) * members + member + 1,
                                    .first = member + 1,
                                    .second = (member + ahead) % members + 1};
            record(draft, pair(draft, due), due.first, 5, 3);
        }
        return Result<std::string>{""};
    });
    if (!done) require(done.error());
    club.director.send();
    club.deliver();
}

// Each guest challenges the next four, so there are four tables for each member.
void fill_ladder(const std::string& home, int members, int results) {
    Club club{1, 0, members};
    club.world.now = std::time(nullptr);
    club.begin(Format::ladder, kTerms);
    for (int member = 0; member < members; ++member) {
        for (int ahead = 1; ahead <= kChallenges; ++ahead)
            club.reply(fmt::format("g{}", member + 1),
                       fmt::format("challenge g{}", (member + ahead) % members + 1));
    }
    for (int ahead = 1; ahead <= results / members; ++ahead) record_evening(club, members, ahead);
    const auto turn =
        std::find_if(club.world.sent.rbegin(), club.world.sent.rend(),
                     [](const Mail& mail) { return contains(mail.message.own_text, "   1. "); });
    require(replace_file(home + "/reply",
                         fmt::format("From: {}\nIn-Reply-To: <{}@ldb.test>\n\n1\n", turn->to,
                                     turn->message.message_id),
                         Access::ordinary));
    require(store::create_seed_file(home + "/.ldbkey", club.director.client().me.seed().bytes()));
    app::take_notices(club.director.client().database);
    store::Database file{home + "/.ldbdata"};
    club.director.client().database.copy_to(file);
    fmt::print("{}\n", std::ssize(club.view().event.pairings) - results);
}

void run(const std::vector<std::string>& words) {
    const std::string part = join(words, " ");
    if (part == "scale") {
        run_with_faults(Format::knockout, 64);
        run_with_faults(Format::round_robin, 20);
    } else if (part == "mail") {
        for (const Format format : {Format::knockout, Format::round_robin}) {
            for (const int guests : {0, 4, 8}) count_mail(format, 8 - guests, guests);
        }
    } else if (part == "league") {
        for (const int at_once : {1, 4, 11}) time_league(at_once);
    } else if (part == "rebuild") {
        time_rebuilding();
    } else if (part == "start") {
        for (const int guests : {100, 1000}) time_start(guests);
    } else {
        if (words.size() != 4 || words[0] != "ladder") throw std::runtime_error{kUsage};
        const auto members = parse_int(words[2], 2, 1000);
        const auto results = parse_int(words[3], 0, 40'000);
        if (!members || !results) throw std::runtime_error{kUsage};
        fill_ladder(words[1], *members, *results);
    }
}

}  // namespace
}  // namespace ldb::sim

int main(int count, char** words) try {
    ldb::sim::run({words + 1, words + count});
    return 0;
} catch (const std::exception& failure) {
    std::fprintf(stderr, "%s\n", failure.what());
    return 1;
}
