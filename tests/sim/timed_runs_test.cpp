// Whole tables with clocks, under random faults of the mail and of the players' dates.

#include <algorithm>
#include <map>

#include "app/play/actions.h"
#include "app/table/ending.h"
#include "app/table/history.h"
#include "app/time/holiday.h"
#include "sim/timed_tables.h"

namespace ldb::sim {
namespace {

using app::Closure;
using app::kDay;
using rules::Verb;

// One player is honest. The other's clock may be wrong, jump or lie, and either may fall silent.
class TimedRun : public Friends {
public:
    explicit TimedRun(unsigned seed) : Friends{seed}, is_bob_honest_{world.chance(50)} {
        const protocol::Terms terms{.rules = {world.below(3)},
                                    .strict = world.chance(40),
                                    .chain_length = 24,
                                    .clock = {(1 + world.below(6)) * kDay, world.below(2) * kDay}};
        begin(terms, 2);
    }

    void play_through_faults() {
        for (int step = world.below(140); step > 0; --step) {
            Player& player = world.chance(50) ? ann : bob;
            const int what = world.below(100);
            if (what < 35) {
                carry_one_mail();
            } else if (what < 60) {
                act(player);
            } else if (what < 92) {
                world.now += world.below(40) * app::kHour;
                player.read({});
            } else if (what < 95 && closure(player) == Closure::open) {
                world.chance(50) ? void(go_away(player.client(), world.below(4) * kDay))
                                 : void(player.say(id, "extend 1"));
            } else if (!is_bob_honest_) {
                bob.clock_error = world.chance(30) ? 0 : (world.below(81) - 40) * kDay;
            }
            watch(ann);
            if (is_bob_honest_) watch(bob);
        }
    }

    // Bob has gone for good.
    void check_silence_can_be_ended() {
        for (int day = 0; closure(ann) == Closure::open && !ann.table(id).has_gap; ++day) {
            REQUIRE(day < 200);
            world.now += kDay;
            ann.read({});
            act(ann);
        }
    }

    void check_convergence() {
        bob.clock_error = 0;
        for (int day = 0;
             day < 60 || closure(ann) == Closure::open || closure(bob) == Closure::open; day += 2) {
            REQUIRE(day < 1000);
            world.now += 2 * kDay;
            for (Player* player : {&ann, &bob}) {
                player->read({});
                world.deliver_all();
                act(*player);
            }
        }
        if (closure(ann) == Closure::contested || closure(bob) == Closure::contested) return;
        REQUIRE(closure(ann) == closure(bob));
        REQUIRE(record_of(ann).won.points == record_of(bob).lost.points);
        REQUIRE(record_of(bob).won.points == record_of(ann).lost.points);
    }

private:
    void act(Player& player) {
        if (player.turn(id).allows(Verb::claim)) player.read({});
        const app::Turn turn = player.turn(id);
        if (turn.allows(Verb::claim)) REQUIRE(player.say(id, "claim"));
        if (turn.is_mine) REQUIRE(player.say(id, world.choose_command(turn)));
    }

    void carry_one_mail() {
        if (world.in_flight.empty()) return;
        const auto chosen = world.in_flight.begin() + world.below(std::ssize(world.in_flight));
        const Mail mail = *chosen;
        if (!world.chance(15)) world.in_flight.erase(chosen);
        if (!world.chance(15)) world.deliver(mail);
    }

    // By the true time: the loser's own time had run out, and they had let a notice's period pass.
    void watch(Player& honest) {
        const app::Table table = honest.table(id);
        if (table.state().writer() == table.me()) {
            deadlines_[{&honest, table.log.size()}] = table.clock.value().deadline;
        }
        const protocol::Ruling ruling = table.ruling();
        if (ruling.state != protocol::ClaimState::decided || ruling.loser != table.me()) return;
        const protocol::Time answered =
            table.log.size() > ruling.length ? table.log.at(ruling.length)->time : world.now;
        REQUIRE(answered >= deadlines_.at({&honest, ruling.length}) + protocol::kLaterNoticePeriod);
        REQUIRE(std::ranges::any_of(table.notes, [&](const protocol::Packet& note) {
            return note.as<protocol::FinalNotice>() != nullptr && note->seq == ruling.length &&
                   mailed_at(note) + protocol::kLaterNoticePeriod <= answered;
        }));
    }

    protocol::Time mailed_at(const protocol::Packet& note) {
        return std::ranges::find_if(world.sent,
                                    [&](const Mail& mail) {
                                        return std::ranges::count(packets_in(mail.message),
                                                                  note.id(),
                                                                  &protocol::Packet::id) > 0;
                                    })
            ->sent_at;
    }

    bool is_bob_honest_;
    std::map<std::pair<Player*, int>, protocol::Time> deadlines_;
};

TEST_CASE("under faulty mail and wrong or lying clocks, time ends tables fairly and for both") {
    // In these, the loser's date is put right after the claim was ruled on.
    std::vector<unsigned> chosen{1091, 2436, 5039};
    for (const unsigned seed : seeds()) chosen.push_back(seed);
    for (const unsigned seed : chosen) {
        INFO("LDB_FIRST_SEED=" << seed);
        TimedRun run{seed};
        run.play_through_faults();
        if (seed % 2 == 0) run.check_silence_can_be_ended();
        run.check_convergence();
    }
}

}  // namespace
}  // namespace ldb::sim
