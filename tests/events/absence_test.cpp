// Whole events, and a host's table, with a director who is off and mail that fails in every way.

#include "app/play/actions.h"
#include "app/play/invitations.h"
#include "app/table/ending.h"
#include "base/format.h"
#include "events/club_checks.h"

namespace ldb::sim {
namespace {

// The clock is so short that any time wrongly charged brings a notice.
const protocol::Terms kTightGame{.clock = {app::kDay, app::kDay / 2}};

// Everyone answers within the increment, but for one who may fall silent for good.
class AbsenceRun : public Club {
public:
    explicit AbsenceRun(unsigned seed)
        : Club{seed, 2, 3},
          has_unread_mail_{world.chance(50)},
          has_two_accounts_{world.chance(30)} {
        protocol::Terms terms = kTightGame;
        terms.strict = world.chance(25);
        begin(seed % 3 == 0 ? club::Format::round_robin : club::Format::knockout, terms);
        if (world.chance(50)) quitter_ = std::array{"m1", "g1"}.at(seed % 2);
        edits_reply = [this](const Mail& mail, mail::Message& reply) { write(mail, reply); };
        hosted_ = *start_table(director.client(), {"g1@ldb.test", app::kGuestSeat, kTightGame});
        director.send();
    }

    void play_through_faults() {
        for (int spells = 2 + world.below(6); spells > 0; --spells) {
            go_on_for(world.below(3 * app::kDay));
            if (world.chance(40)) silent.insert(quitter_);
            begin_fault();
            go_on_for(world.below(30 * app::kDay));
            end_fault();
        }
    }

    void check_it_ends() {
        for (int days = 0; !is_over(view().event) || is_hosted_open(); ++days) {
            REQUIRE(days < 400);
            go_on_for(app::kDay);
        }
    }

    void check_only_silence_loses() {
        const club::EventView event = view();
        INFO(words::describe_tables(event));
        for (const club::Pairing& pairing : event.event.pairings) {
            const club::Outcome outcome = pairing.outcome.value();
            if (outcome.decision == club::Decision::played) continue;
            REQUIRE(outcome.decision == club::Decision::on_time);
            REQUIRE(name_of_entrant(event, pairing.first + pairing.second - outcome.winner) ==
                    quitter_);
        }
        const app::Closure hosted = closure_of(director.client(), director.table(hosted_));
        REQUIRE((hosted == app::Closure::finished || quitter_ == "g1"));
    }

    void check_mail() {
        for (const Mail& mail : world.sent) {
            const std::string& text = mail.message.own_text;
            INFO(mail.to << '\n' << text);
            // A refusal may quote the guest's words back to them.
            REQUIRE_FALSE(contains(replace_all(text, mail.to.substr(0, 2) + "-0199", ""), "-0199"));
            for (const protocol::Packet& packet : packets_in(mail.message))
                REQUIRE_FALSE(contains(packet.bytes(), "-0199"));
            // Otherwise a notice can cross an answer, and members get each other's.
            const bool is_spared = !has_unread_mail_ && !has_two_accounts_ &&
                                   mail.to.starts_with('g') && mail.to != quitter_ + "@ldb.test";
            if (is_spared) REQUIRE_FALSE(contains(text, "Final notice"));
        }
    }

private:
    bool is_hosted_open() {
        const app::Table table = director.table(hosted_);
        return table.log.size() > 1 && closure_of(director.client(), table) == app::Closure::open;
    }

    void go_on_for(protocol::Time time) {
        for (const protocol::Time end = world.now + time; world.now < end;) {
            step(0);
            deliver();
            if (!silent.contains("dora") && director.turn(hosted_).allows(rules::Verb::claim))
                std::ignore = director.say(hosted_, "claim");
            world.now += app::kHour + world.below(kTightGame.clock.increment - 2 * app::kHour);
        }
    }

    void begin_fault() {
        const int kind = world.below(has_unread_mail_ ? 7 : 5);
        if (kind == 0) silent.insert("dora");
        if (kind == 1) director.client().settings.quota = 1 + world.below(3);
        if (kind == 2) director.usual_sending = Sending::fails;
        if (kind == 3 || kind == 4) {
            const std::string victim = std::array{"m2", "g2", ""}.at(world.random() % 3);
            bounces = [=](const Mail& mail) {
                return mail.to.starts_with(victim)
                           ? std::optional{bounce_of(mail, "550", kind == 3)}
                           : std::nullopt;
            };
        }
        if (kind == 5) director.is_mailbox_missing = true;
        if (kind == 6)
            director.is_unreadable = [](const mail::Message& mail) { return mail.from < "h"; };
    }

    void end_fault() {
        silent.erase("dora");
        director.client().settings.quota = 0;
        director.usual_sending = Sending::works;
        director.is_mailbox_missing = false;
        director.is_unreadable = nullptr;
        if (!std::exchange(bounces, nullptr)) return;
        // What has come back for good goes again when the director asks.
        for (const std::string& id : view().table_ids)
            std::ignore = command(director, fmt::format("extend {} 1h", id));
        std::ignore = director.say(hosted_, "resend");
    }

    void write(const Mail& mail, mail::Message& reply) {
        std::string words = reply.own_text;
        if (contains(mail.message.own_text, "Was that reply yours?")) {
            words = contains(mail.message.own_text, "phone-") ? "that was me" : "that was not me";
        } else if (!words.empty() && world.chance(5)) {
            mail::Message friends = reply_to(
                mail,
                std::array{"Unsubscribe", "resign", "withdraw", "say hi"}.at(world.random() % 4));
            friends.from = "friend@ldb.test";
            world.in_flight.push_back({director.address(), friends, world.now});
        }
        if (words.empty()) return;
        if (world.chance(20)) words += "\nsay Good luck";
        if (world.chance(30) && !contains(mail.message.own_text, "did not make a move")) {
            words +=
                fmt::format("\n{}Ring {}-0199", world.chance(50) ? "\n" : "", mail.to.substr(0, 2));
        }
        reply = reply_to(mail, words);
        if (has_two_accounts_) reply.from = "phone-" + reply.from;
    }

    bool has_unread_mail_;
    bool has_two_accounts_;
    std::string quitter_;
    std::string hosted_;
};

TEST_CASE("whatever befalls the director, only a silent player loses on time, and nothing leaks") {
    for (const unsigned seed : seeds(4)) {
        INFO("LDB_FIRST_SEED=" << seed);
        AbsenceRun run{seed};
        run.play_through_faults();
        run.check_it_ends();
        run.check_only_silence_loses();
        run.check_mail();
    }
}

}  // namespace
}  // namespace ldb::sim
