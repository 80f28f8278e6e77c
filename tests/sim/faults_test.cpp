// Whole tables under a faulty post, crashes and restored backups.
#include <algorithm>
#include <map>

#include "app/play/actions.h"
#include "app/table/ending.h"
#include "app/table/history.h"
#include "base/format.h"
#include "engine/search/cube_nearness.h"
#include "sim/world.h"
#include "support/catch.h"

namespace ldb::sim {
namespace {

using protocol::Packet;
using protocol::Phase;
using rules::Side;

enum class Faults { none, post_and_crashes, real_account, one_restores, both_restore };

class Run {
public:
    Run(unsigned seed, Faults faults) : world_{seed}, faults_{faults} {
        for (Player* player : {&ann_, &bob_}) {
            player->settings.autoroll = world_.chance(70);
            player->settings.autosend = world_.chance(30);
            player->settings.autodouble = world_.below(3);
            player->restart();
        }
        protocol::Terms terms{.rules = {world_.chance(25) ? 0 : 1 + world_.below(7),
                                        world_.chance(30), world_.chance(70), world_.chance(30)},
                              .permanent = world_.chance(25),
                              .strict = world_.chance(40),
                              .autodouble = ann_.settings.autodouble,
                              .chain_length = world_.chance(10) ? 300 : 5 + world_.below(60),
                              .nackgammon = world_.chance(20)};
        terms.rules.beavers =
            terms.rules.match_length == 0 && faults != Faults::none && world_.chance(60);
        id_ = ann_.invite(bob_, terms);
        restorer_ = world_.chance(50) ? &ann_ : &bob_;
    }

    void play_through_faults() {
        for (int step = world_.below(250); step > 0; --step) {
            Player& player = world_.chance(50) ? ann_ : bob_;
            const int what = world_.below(100);
            if (what < 45) {
                carry_one_mail();
            } else if (what < 47) {
                switch_autoroll(player);
            } else if (what < 88) {
                take_turn(player);
            } else if (what < 91 && faults_ != Faults::none) {
                world_.now += app::kDay;
                player.read({});
            } else if (what < 93 && faults_ != Faults::none) {
                forge_packet(player);
            } else if (what >= 93 && faults_ == Faults::real_account) {
                trouble_account(player);
            } else if (what >= 93 && faults_ >= Faults::one_restores) {
                back_up_or_restore(faults_ == Faults::both_restore ? player : *restorer_);
            }
            watch();
        }
    }

    // Liveness: with the faults over, patience alone finishes the table.
    void finish() {
        const Faults earlier = std::exchange(faults_, Faults::none);
        release_withheld();
        ann_.is_offline = bob_.is_offline = false;
        for (int idle_days = 0; idle_days < 20;) {
            for (Player* player : {&ann_, &bob_}) player->send();
            world_.deliver_all();
            const bool moved = take_turn(ann_) || take_turn(bob_);
            watch();
            if (moved) continue;
            if (earlier == Faults::none) break;
            world_.now += 2 * app::kDay;
            idle_days += is_settled() ? 10 : 0;
            REQUIRE(world_.now < kStart + 2000 * app::kDay);
            for (Player* player : {&ann_, &bob_}) player->read({});
        }
        REQUIRE(is_settled());
    }

    [[nodiscard]] bool is_disputed() { return ann_.table(id_).row.disputed; }

    void check_leaving_is_free() {
        // Her branch may have ended the table.
        if (closure_of(ann_.client(), ann_.table(id_)) != app::Closure::open) return;
        REQUIRE(ann_.say(id_, "leave"));
        world_.deliver_all();
        for (Player* player : {&ann_, &bob_}) {
            REQUIRE(closure_of(player->client(), player->table(id_)) != app::Closure::forfeited);
        }
    }

    void check_same_result() {
        if (!bob_.has(id_) || is_disputed()) return;
        const app::Table mine = ann_.table(id_);
        const app::Table theirs = bob_.table(id_);
        REQUIRE(position_of(mine).score == position_of(theirs).score);
        REQUIRE(mine.log.size() == theirs.log.size());
        // A restored player's last word may have been lost, with nothing left to ask about.
        const int last = std::max(0, mine.log.size() - (has_restored_ ? 2 : 1));
        REQUIRE(mine.log.at(last).id() == theirs.log.at(last).id());
    }

    void check_idempotence() {
        for (Player* player : {&ann_, &bob_}) {
            if (!player->has(id_)) continue;
            // A restored database has forgotten some of its mailbox, and so reads it once first.
            if (has_restored_) player->take_in(player->mailbox);
            player->send();
            const std::size_t sent = world_.sent.size();
            const protocol::Id head = player->table(id_).state().head;
            const std::string notices = player->notices();
            std::shuffle(player->mailbox.begin(), player->mailbox.end(), world_.random);
            player->read(player->mailbox);
            REQUIRE(world_.sent.size() == sent);
            REQUIRE(player->table(id_).state().head == head);
            REQUIRE(player->notices() == notices);
        }
    }

    // Roll n is what the two seeds alone make it, each index serves once, and a match has at most
    // one Crawford game.
    void check_dice_and_series() {
        const app::Table table = ann_.table(id_);
        int roll = 1;
        int crawford_games = 0;
        bool is_opening = true;
        for (int seq = 0; seq < table.log.size(); ++seq) {
            const auto& [packet, event] = table.log.entry(seq);
            const bool is_play = packet.as<protocol::Play>() != nullptr;
            if (is_play) {
                const rules::BySide<protocol::Link> links{chain_of(table, Side::first).link(roll),
                                                          chain_of(table, Side::second).link(roll)};
                REQUIRE(event.faced.dice == (is_opening
                                                 ? opening_of(packet.table(), roll, links).dice
                                                 : roll_of(packet.table(), roll, links)));
            }
            if (is_play || event.outcome) {
                ++roll;
                is_opening = event.outcome.has_value();
            }
            if (event.outcome && event.faced.crawford == rules::Crawford::during) {
                REQUIRE(++crawford_games == 1);
            }
            if (event.outcome && event.faced.crawford == rules::Crawford::after) {
                REQUIRE(crawford_games == 1);
            }
            if (event.ends_match) crawford_games = 0;
        }
        REQUIRE(roll <= table.terms().chain_length + 1);
    }

    void check_mail_budget() {
        const app::Table table = ann_.table(id_);
        std::map<std::string_view, int> count;
        int undoubled_turns = 0;
        bool was_held = false;
        for (int seq = 0; seq < table.log.size(); ++seq) {
            const auto& [packet, event] = table.log.entry(seq);
            const std::string_view kind = kind_of(packet->content);
            ++count[kind];
            if (kind == "play" && was_held) ++undoubled_turns;
            if (kind == "play" || kind == "take" || event.outcome)
                was_held = table.log.cut_to(seq + 1).state().phase == Phase::decide;
        }
        REQUIRE(std::ssize(world_.sent) == table.log.size());
        REQUIRE(count["open"] <= std::ssize(results_of(table)) + 1);
        REQUIRE(count["roll"] == count["dice"]);
        // A player may also ask for the dice, and resign on seeing them.
        REQUIRE(count["roll"] >= undoubled_turns);
        REQUIRE(count["roll"] <= undoubled_turns + count["agree"]);
    }

private:
    static constexpr protocol::Time kStart = 1'800'000'000;

    protocol::Chain chain_of(const app::Table& table, Side side) {
        return {(side == Side::first ? ann_ : bob_).client().me,
                table.state().seats[side].player.nonce, table.terms().chain_length};
    }

    bool is_settled() {
        const app::Table mine = ann_.table(id_);
        const app::Closure closure = closure_of(ann_.client(), mine);
        if (!bob_.has(id_)) return closure == app::Closure::expired;
        const app::Table theirs = bob_.table(id_);
        if (mine.row.disputed || theirs.row.disputed) {
            return mine.row.disputed && theirs.row.disputed;
        }
        return closure != app::Closure::open && closure == closure_of(bob_.client(), theirs);
    }

    Sending some_sending() {
        return faults_ == Faults::none || world_.chance(85) ? Sending::works
                                                            : static_cast<Sending>(world_.below(4));
    }

    // Sometimes the process dies before the commit.
    void with_crashes(Player& player, const std::function<void()>& work) {
        if (faults_ != Faults::none && world_.chance(5)) {
            const store::Transaction never_committed{player.client().database};
            work();
        } else {
            work();
        }
        player.send(some_sending());
    }

    bool take_turn(Player& player) {
        const app::Turn turn = player.turn(id_);
        if (!turn.is_mine) return false;
        watch();
        if (!has_restored_) check_knowledge(player.table(id_));
        const rules::Command command = *rules::parse_command(world_.choose_command(turn));
        with_crashes(player, [&] {
            REQUIRE(test::refusal(
                        perform(player.client(), id_, command,
                                {command.verb == rules::Verb::move && world_.chance(10) ? "hello"
                                                                                        : ""}))
                        .empty());
        });
        return true;
    }

    void switch_autoroll(Player& player) {
        if (!player.has(id_) || player.table(id_).log.size() < 2) return;
        std::ignore = player.say(id_, player.table(id_).row.autoroll ? "autoroll off" : "autoroll");
    }

    void carry_one_mail() {
        if (world_.in_flight.empty()) return;
        const bool is_faulty = faults_ != Faults::none;
        const auto chosen =
            world_.in_flight.begin() + (is_faulty ? world_.below(std::ssize(world_.in_flight)) : 0);
        Mail mail = *chosen;
        if (!is_faulty || !world_.chance(15)) world_.in_flight.erase(chosen);
        if (is_faulty && world_.chance(12)) return;
        std::string& text = mail.message.texts[0];
        if (is_faulty && world_.chance(10)) {
            const auto at = static_cast<std::size_t>(world_.below(std::ssize(text)));
            world_.chance(50) ? text.resize(at) : void(text[at] = text[at] == 'A' ? 'B' : 'A');
        }
        Player& reader = mail.to == ann_.address() ? ann_ : bob_;
        reader.mailbox.push_back(mail.message);
        // After a crash the mail is still in the mailbox, and is read again.
        with_crashes(reader, [&] { reader.take_in({mail.message}); });
        reader.take_in({mail.message});
    }

    void release_withheld() {
        for (Mail& mail : std::exchange(withheld_, {})) world_.in_flight.push_back(std::move(mail));
    }

    void trouble_account(Player& player) {
        switch (world_.below(5)) {
            case 0:
                // It stays in the outbox to the end.
                REQUIRE(start_table(player.client(), {.opponent = fmt::format("mistyped{}@ldb.test",
                                                                              world_.below(2)),
                                                      .terms = {.chain_length = 1}}));
                break;
            case 1:
                player.clock_error = (1 + world_.below(400)) * app::kDay;
                world_.chance(50) ? carry_one_mail() : void(take_turn(player));
                player.read({});
                player.clock_error = 0;
                player.read({});
                break;
            case 2:
                // The server will not hand it over for a while.
                if (world_.in_flight.empty()) return release_withheld();
                withheld_.push_back(std::move(world_.in_flight.front()));
                world_.in_flight.pop_front();
                break;
            case 3: player.is_offline = !player.is_offline; break;
            default: release_withheld();
        }
    }

    void back_up_or_restore(Player& player) {
        if (!player.has(id_)) return;
        if (!has_backup_[&player] || world_.chance(40)) {
            player.back_up();
            has_backup_[&player] = true;
            return;
        }
        player.restore();
        has_restored_ = true;
        longest_.erase(&player);
        if (world_.chance(30)) player.read(player.mailbox);
    }

    // The packet that the victim waits for, but wrong in one way.
    void forge_packet(Player& victim) {
        if (!victim.has(id_)) return;
        const app::Table before = victim.table(id_);
        if (before.state().writer() == before.me() || before.log.size() < 2) return;
        protocol::Body body{
            .table = before.state().table,
            .seq = before.log.size(),
            .prev = before.state().head,
            .content = protocol::Play{rules::Play{}.then({24, 1}).then({24, 2}).then({24, 3})},
            .link = chain_of(before, before.them()).link(before.state().roll),
            .version = before.state().version};
        const int fault = world_.below(3);
        if (fault > 0) body.content = protocol::Resign{};
        if (fault == 1) body.link = {};
        const protocol::Identity stranger{{world_.random_bytes()}};
        Player& opponent = &victim == &ann_ ? bob_ : ann_;
        const Packet forged = Packet::sign(body, fault == 1 ? stranger : opponent.client().me);
        victim.read({message_with(forged)});
        const protocol::Log after = victim.table(id_).log;
        // After restores, any mail can be the occasion for placing a packet that came earlier.
        if (has_restored_ && after.size() > before.log.size()) {
            REQUIRE(after.at(forged->seq).id() != forged.id());
        } else {
            REQUIRE(after.state().head == before.state().head);
        }
    }

    // The player knows all of their own chain, so what they can compute is what the opponent has
    // sent.
    void check_knowledge(const app::Table& table) {
        const protocol::State& state = table.state();
        if (state.phase == Phase::invited) return;
        const protocol::Chain theirs = chain_of(table, table.them());
        const auto was_sent = [&](int index) {
            return index <= state.terms.chain_length && links_sent_.contains(theirs.link(index));
        };
        for (int ahead = 1; ahead <= 4; ++ahead) REQUIRE_FALSE(was_sent(state.roll + ahead));
        if (state.phase == Phase::doubled || state.phase == Phase::decide) {
            REQUIRE_FALSE(was_sent(state.roll));
        }
        // The one peek that is left.
        if (state.phase == Phase::turn)
            REQUIRE_FALSE(can_cube_matter(state.position, engine::CubeConcern::peeking));
    }

    void watch() {
        for (; watched_ < world_.sent.size(); ++watched_) {
            for (const Packet& packet : packets_in(world_.sent[watched_].message)) {
                links_sent_.insert(packet->link);
                if (is_note(packet->content) || has_restored_) continue;
                REQUIRE(signed_.try_emplace(packet->seq, packet.id()).first->second == packet.id());
            }
        }
        if (!bob_.has(id_)) return;
        const protocol::Log mine = ann_.client().log(id_);
        const protocol::Log& theirs = bob_.client().log(id_);
        if (!has_restored_) {
            const int shared = std::min(mine.size(), theirs.size());
            REQUIRE(mine.at(shared - 1).id() == theirs.at(shared - 1).id());
            if (mine.size() == theirs.size()) {
                REQUIRE(mine.state().position == theirs.state().position);
            }
        }
        check_keeps_answered(ann_, mine);
        check_keeps_answered(bob_, theirs);
    }

    void check_keeps_answered(Player& player, const protocol::Log& log) {
        if (const auto kept = longest_.find(&player); kept != longest_.end()) {
            REQUIRE(log.at(kept->second.first).id() == kept->second.second);
        }
        const int answered = std::max(0, log.size() - 2);
        longest_[&player] = {answered, log.at(answered).id()};
    }

    World world_;
    Faults faults_;
    Player& ann_ = world_.add("ann");
    Player& bob_ = world_.add("bob");
    std::string id_;
    Player* restorer_;
    std::vector<Mail> withheld_;
    bool has_restored_ = false;
    std::map<Player*, bool> has_backup_;
    std::map<Player*, std::pair<int, protocol::Id>> longest_;
    std::size_t watched_ = 0;
    std::set<protocol::Link> links_sent_;
    std::map<int, protocol::Id> signed_;
};

void simulate(Faults faults) {
    for (const unsigned seed : seeds()) {
        INFO("LDB_FIRST_SEED=" << seed);
        Run run{seed, faults};
        run.play_through_faults();
        run.finish();
        if (faults != Faults::both_restore) REQUIRE_FALSE(run.is_disputed());
        run.check_same_result();
        run.check_dice_and_series();
        if (faults == Faults::none) run.check_mail_budget();
        run.check_idempotence();
        if (run.is_disputed()) run.check_leaving_is_free();
    }
}

TEST_CASE("with a perfect post a table keeps to its mail budget") {
    simulate(Faults::none);
}

TEST_CASE("lost, repeated, late, damaged and forged mail and crashes change no result") {
    simulate(Faults::post_and_crashes);
}

TEST_CASE("bad addresses, withheld mail, refused logins and wrong clocks stall no table") {
    simulate(Faults::real_account);
}

TEST_CASE("a player who is restored from backups always catches up") {
    simulate(Faults::one_restores);
}

TEST_CASE("when both are restored they agree, or both see a dispute") {
    simulate(Faults::both_restore);
}

}  // namespace
}  // namespace ldb::sim
