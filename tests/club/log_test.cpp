// The fold of a club's lines, and the decisions that make them.

#include "club/corrections.h"
#include "club/decisions.h"
#include "club/events.h"
#include "club/standings.h"
#include "support/catch.h"

namespace ldb::club {
namespace {

using test::Chance;

// A director with no mail, whose tables have all had their first moves.
class Season {
public:
    Season(Format format, int players) : format_{format} {
        write([&](Draft& draft) {
            draft.put(EventLine{.id = "e", .at_once = 2, .has_fair_places = true});
            std::vector<int> numbers;
            for (int number = 1; number <= players; ++number) {
                enter(draft, {number, std::to_string(number)});
                numbers.push_back(number);
            }
            start(draft, numbers);
        });
    }

    void write(const std::function<void(Draft&)>& decide) {
        now_ += 3600;
        Draft draft{state,
                    {format_, 5, now_,
                     [](const PairingLine&) {
                         return TableState{2, 1, true, true};
                     },
                     [](const EntrantLine&) { return true; }}};
        decide(draft);
        for (const PairingLine& line : unfounded_pairings(draft)) strike(draft, line);
        settle(draft);
        log.push_back(draft.changes(now_ * kRevisionsInSecond));
        apply(state, log.back());
    }

    std::vector<PairingLine> pairings(bool are_open) const {
        std::vector<PairingLine> lines;
        for (const auto& [key, line] : state.pairings) {
            if (line.struck_at == 0 && line.is_open() == are_open) lines.push_back(line);
        }
        return lines;
    }

    void play(Chance& chance) {
        write([&](Draft& draft) {
            const int players = static_cast<int>(state.entrants.size());
            const auto due = challenge(draft.facts(), 1 + chance.below(players),
                                       1 + chance.below(players), now_);
            if (due) pair(draft, *due);
            std::vector<PairingLine> open = pairings(true);
            if (open.empty()) return;
            const PairingLine& line = chance.one_of(open);
            record(draft, line, chance.below(2) == 0 ? line.first : line.second, 5,
                   chance.below(5));
        });
    }

    void correct(Chance& chance) {
        std::vector<PairingLine> decided = pairings(false);
        const int number = 1 + chance.below(std::ssize(state.entrants));
        const int kind = chance.below(3);
        write([&](Draft& draft) {
            if (kind == 0 || decided.empty())
                return draft.entrant(number).answer == EntrantAnswer::withdrawn
                           ? reinstate(draft, number)
                           : withdraw(draft, number);
            const PairingLine& line = chance.one_of(decided);
            kind == 1 ? award(draft, line, line.other_than(line.winner))
                      : static_cast<void>(take_result_away(draft, line));
        });
    }

    // The standings, and the results in the order in which they are rated.
    std::string outcome() const {
        std::string text;
        for (const Standing& one : standings(facts_of(state, format_, 5)))
            text += std::to_string(one.entrant) + ':' + std::to_string(one.place) + ':' +
                    std::to_string(one.won) + ':' + std::to_string(one.points_for) + ' ';
        std::vector<PairingLine> results = pairings(false);
        std::ranges::stable_sort(results, {}, &PairingLine::decided_at);
        for (const PairingLine& line : results) {
            if (line.is_rated)
                text += std::to_string(line.winner) + '>' +
                        std::to_string(line.other_than(line.winner)) + ' ';
        }
        return text;
    }

    EventState state;
    std::vector<Chapter> log;

private:
    Format format_;
    std::int64_t now_ = 1'800'000'000;
};

constexpr std::array kFormats{Format::round_robin, Format::knockout, Format::ladder};

TEST_CASE("the fold gives one state whatever the order and repetition of the records") {
    for (int seed = 0; seed < 30; ++seed) {
        CAPTURE(seed);
        Chance chance{seed};
        Season season{kFormats.at(static_cast<std::size_t>(seed % 3)), 3 + chance.below(6)};
        for (int step = 0; step < 30; ++step)
            chance.below(3) == 0 ? season.correct(chance) : season.play(chance);
        EventState shuffled;
        for (std::vector<Chapter> left = season.log; !left.empty();) {
            apply(shuffled, chance.one_of(season.log));
            std::swap(chance.one_of(left), left.back());
            apply(shuffled, left.back());
            left.pop_back();
        }
        REQUIRE(shuffled == season.state);
    }
}

TEST_CASE("a correction and its reverse restore the standings and the order of the ratings") {
    for (int seed = 0; seed < 90; ++seed) {
        CAPTURE(seed);
        Chance chance{seed};
        Season season{kFormats.at(static_cast<std::size_t>(seed % 3)), 4 + chance.below(5)};
        for (int step = 2 + chance.below(12); step > 0; --step) season.play(chance);
        const std::string before = season.outcome();
        std::vector<PairingLine> decided = season.pairings(false);
        if (decided.empty()) continue;
        const PairingLine old = chance.one_of(decided);
        const int loser = old.other_than(old.winner);
        const auto present = [&](Draft& draft) {
            return draft.pairing(draft.latest_replay(old.key()));
        };
        const auto record_as_it_was = [&](Draft& draft) {
            record(draft, present(draft), old.winner, 5,
                   std::min(old.first_score, old.second_score));
        };
        const int kind = seed / 3 % 4;
        if (kind == 0) {
            season.write([&](Draft& draft) { award(draft, old, loser); });
            season.write([&](Draft& draft) { award(draft, present(draft), old.winner); });
        } else if (kind == 1) {
            season.write([&](Draft& draft) { record(draft, old, loser, 5, 0); });
            season.write(record_as_it_was);
        } else if (kind == 2) {
            season.write([&](Draft& draft) { take_result_away(draft, old); });
            season.write(record_as_it_was);
        } else {
            season.write([&](Draft& draft) { withdraw(draft, old.winner); });
            season.write([&](Draft& draft) { reinstate(draft, old.winner); });
        }
        REQUIRE(season.outcome() == before);
    }
}

TEST_CASE("a result outranks a later line without it, and a correction outranks the result") {
    const PairingLine open{{1, 1, 2}};
    PairingLine won = open;
    won.winner = 1;
    won.revision = 5;
    PairingLine forgetful = open;
    forgetful.revision = 9;
    PairingLine voided = open;
    voided.corrections = 1;
    voided.revision = 7;
    CHECK(supersedes(won, forgetful));
    CHECK(supersedes(voided, won));
    CHECK_FALSE(supersedes(won, won));
}

TEST_CASE("a line whose winner did not play is passed over") {
    PairingLine line{{1, 1, 2}};
    line.winner = 3;
    EventState state;
    CHECK(apply(state, {.pairings = {line, PairingLine{{1, 2, 2}}}}).pairings.empty());
}

}  // namespace
}  // namespace ldb::club
