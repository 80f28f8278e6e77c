// Whole events in the simulation, and the mail that they cost their director.
// usage: ldb-bench-club scale | mail | ladder HOME MEMBERS
// `ladder` fills a home for bench/speed.py, and leaves a guest's reply in its mailbox.

#include <algorithm>
#include <ctime>

#include "base/files.h"
#include "base/format.h"
#include "base/text.h"
#include "bench/decisions.h"
#include "bench/post.h"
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
    std::array<int, 4> decisions{};
    for (const club::Pairing& pairing : view.event.pairings)
        ++decisions.at(static_cast<std::size_t>(pairing.outcome.value().decision));
    fmt::print(
        "{}: {} in {} days; {} played, {} on time, {} forfeited\n  the director sent {} mails, at "
        "most {} in a day, and got {}\n",
        title, words::describe_progress(view), (club.world.now - began) / app::kDay, decisions[0],
        decisions[1], decisions[2], club.mails_from_director(),
        std::ranges::max_element(by_day, {}, [](const auto& day) { return day.second; })->second,
        club.director.mailbox.size());
    std::fflush(stdout);
}

void finish(Club& club) {
    if (!club.play_out(kMostSteps)) throw std::runtime_error{"the event did not finish"};
}

void run_with_faults(Format format, int players) {
    Club club{1, players / 2, players / 2};
    club.faults = {.lost = 5, .repeated = 5, .late = 10};
    club.begin(format, kTerms);
    club.silent = {"m1"};
    for (int count = 0; count < 10; ++count) club.step();
    club.silent.insert("g2");
    if (const auto done = club.command(club.director, "withdraw m3"); !done) require(done.error());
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

// Each guest challenges the next four, so there are four tables for each member.
void fill_ladder(const std::string& home, int members) {
    constexpr int kChallenges = 4;
    Club club{1, 0, members};
    club.world.now = std::time(nullptr);
    club.begin(Format::ladder, kTerms);
    for (int member = 0; member < members; ++member) {
        for (int ahead = 1; ahead <= kChallenges; ++ahead)
            club.reply(fmt::format("g{}", member + 1),
                       fmt::format("challenge g{}", (member + ahead) % members + 1));
    }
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
    fmt::print("{}\n", club.view().event.pairings.size());
}

void run(const std::vector<std::string>& words) {
    if (words == std::vector<std::string>{"scale"}) {
        run_with_faults(Format::knockout, 64);
        return run_with_faults(Format::round_robin, 20);
    }
    if (words == std::vector<std::string>{"mail"}) {
        for (const Format format : {Format::knockout, Format::round_robin}) {
            for (const int guests : {0, 4, 8}) count_mail(format, 8 - guests, guests);
        }
        return;
    }
    const auto members =
        words.size() == 3 && words[0] == "ladder" ? parse_int(words[2], 2, 1000) : std::nullopt;
    if (!members)
        throw std::runtime_error{"usage: ldb-bench-club scale | mail | ladder HOME MEMBERS"};
    fill_ladder(words[1], *members);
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
