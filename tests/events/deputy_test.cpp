// A club that is directed through a folder: from two computers at once, and after a lost disk.

#include <map>

#include "app/club/records.h"
#include "app/club/views.h"
#include "base/format.h"
#include "events/club_checks.h"
#include "store/fields.h"

namespace ldb::sim {
namespace {

using app::kHour;
using club::Format;
using test::refusal;

// The director's mail is read only when the test says so.
class Office : public Club {
public:
    Office(unsigned seed, int members, int guests) : Club{seed, members, guests} {
        director.use_folder();
    }

    Player& add_computer() {
        Player& computer = world.add("dora");
        computer.become_twin_of(director);
        return computer;
    }

    // Returns false if it has crashed.
    bool read_at(Player& computer) {
        const auto& mailbox = director.mailbox;
        const auto read =
            static_cast<std::ptrdiff_t>(std::exchange(read_[&computer], mailbox.size()));
        try {
            computer.read({mailbox.begin() + read, mailbox.end()});
        } catch (const Crash&) {
            return false;
        }
        return true;
    }

    void lose_disk(Player& computer) {
        computer.lose_database();
        read_[&computer] = 0;
    }

    std::string state_at(Player& computer) {
        club::EventView seen = view(computer);
        seen.waits.clear();
        return words::describe_standings(seen) + words::describe_tables(seen) +
               words::describe_members(app::views_of_members(computer.client()));
    }

    void check_no_guest_noticed() {
        std::map<std::string, int> counts;
        for (const Mail& mail : world.sent) {
            if (!mail.to.starts_with('g')) continue;
            const std::string& text = mail.message.own_text;
            INFO(mail.to << '\n' << text);
            REQUIRE(++counts[mail.to + mail.message.message_id] == 1);
            // Standings may well be the same twice. Of a turn, what follows the clocks is compared.
            if (const std::size_t clocks = text.find("Time left"); clocks != std::string::npos)
                REQUIRE(++counts[mail.to + text.substr(text.find("\n\n", clocks))] == 1);
            REQUIRE_FALSE(
                contains_any(text, {"A reminder", "Final notice", "has lost", "cannot be done"}));
        }
        for (const club::Pairing& pairing : view().event.pairings)
            REQUIRE(pairing.outcome.value().decision == club::Decision::played);
    }

private:
    std::map<Player*, std::size_t> read_;
};

TEST_CASE("two computers that direct at once converge, and no guest gets a mail twice") {
    for (const unsigned seed : seeds(4)) {
        INFO("LDB_FIRST_SEED=" << seed);
        Office club{seed, 1, 3};
        REQUIRE(club.create(seed % 2 == 0 ? Format::knockout : Format::round_robin, kTimedGame));
        club.silent = {"dora"};
        const std::array computers{&club.director, &club.add_computer()};
        // Either may cut in on the other at any step.
        bool is_cutting_in = false;
        for (const int one : {0, 1}) {
            computers.at(one == 0 ? 0 : 1)->between_steps = [&, one] {
                if (is_cutting_in || !club.world.chance(30)) return;
                is_cutting_in = true;
                club.read_at(*computers.at(one == 0 ? 1 : 0));
                is_cutting_in = false;
            };
        }
        const auto either = [&]() -> Player& { return *computers.at(club.world.random() % 2); };
        for (int count = 0; count < 1000 && !is_over(club.view().event); ++count) {
            club.step(60);
            club.deliver();
            club.read_at(either());
            if (club.world.chance(50)) club.read_at(either());
            if (club.view().event.field == 0 && club.view().event.entrants.size() == 4)
                std::ignore = club.command(either(), "start");
        }
        for (Player* computer : {computers[0], computers[1], computers[0]}) club.read_at(*computer);
        REQUIRE(is_over(club.view().event));
        REQUIRE(club.state_at(*computers[0]) == club.state_at(*computers[1]));
        club.check_no_guest_noticed();
        for (Player* computer : computers)
            CHECK(store::outbox(computer->client().database).empty());
    }
}

TEST_CASE("of two commands at once, the later is decided again on what the first has done") {
    Office club{1, 0, 2};
    club.begin(Format::knockout, kTimedGame);
    Player& deputy = club.add_computer();
    const std::string id = club.view().table_ids.at(0);
    const std::string others = GENERATE("g1", "g2");
    deputy.between_steps = [&] {
        deputy.between_steps = nullptr;
        // In the same second the two records would be one.
        ++club.world.now;
        REQUIRE(club.command(club.director, fmt::format("award {} g1", id)));
    };
    const auto done = club.command(deputy, fmt::format("award {} {}", id, others));
    CHECK(refusal(done) == (others == "g1" ? "g1 has won it already" : ""));
    club.director.read({});
    for (Player* computer : {&club.director, &deputy})
        CHECK(first_result(club.view(*computer)) == others + " awarded");
}

TEST_CASE("a disk can be lost at every kind of moment, and no guest notices") {
    for (const unsigned seed : seeds(4)) {
        INFO("LDB_FIRST_SEED=" << seed);
        Office club{seed, 1, 3};
        club.silent = {"dora"};
        // Not between a mail and the copy that says so, since nothing can know that it has gone.
        int losses = 0;
        bool is_lost = false;
        std::size_t sent_before_copy = 0;
        std::size_t copies = 0;
        club.director.between_steps = [&] {
            if (std::exchange(copies, club.director.folder->size()) != copies)
                sent_before_copy = static_cast<std::size_t>(club.mails_from_director());
            if (copies == 0 || !club.world.chance(6) ||
                sent_before_copy != static_cast<std::size_t>(club.mails_from_director()))
                return;
            is_lost = true;
            throw Crash{};
        };
        const auto survive = [&](const auto& work) {
            try {
                work();
            } catch (const Crash&) {
                is_lost = true;
            }
            while (std::exchange(is_lost, false)) {
                ++losses;
                club.lose_disk(club.director);
                club.read_at(club.director);
            }
        };
        survive([&] { std::ignore = club.create(Format::round_robin, kTimedGame); });
        for (int count = 0; count < 1000 && !is_over(club.view().event); ++count) {
            club.step(kHour);
            club.deliver();
            survive([&] { club.read_at(club.director); });
            if (club.view().event.field == 0 && club.view().event.entrants.size() == 4)
                survive([&] { std::ignore = club.command(club.director, "start"); });
        }
        club.director.between_steps = nullptr;
        club.world.now += 2 * kHour;
        club.read_at(club.director);
        REQUIRE(is_over(club.view().event));
        CHECK(losses > 0);
        club.check_no_guest_noticed();
        for (const char* guest : {"g1", "g2", "g3"})
            CHECK_CONTAINS(join(club.mail_to(guest), ""), "won by");
    }
}

TEST_CASE("a mail that went just before the disk was lost goes again under the same Message-ID") {
    Office club{1, 0, 1};
    club.director.usual_sending = Sending::dies_after_handing_over;
    REQUIRE(club.create(Format::ladder, kTimedGame));
    club.director.usual_sending = Sending::works;
    club.lose_disk(club.director);
    club.read_at(club.director);
    CHECK(club.world.sent.size() == 1);
    club.world.now += kHour;
    club.read_at(club.director);
    REQUIRE(club.world.sent.size() == 2);
    CHECK(club.world.sent[0].message.message_id == club.world.sent[1].message.message_id);
}

TEST_CASE("while the folder cannot be reached, nothing is paired, ruled or corrected") {
    Office club{1, 0, 2};
    club.begin(Format::knockout, kTimedGame);
    club.director.is_offline = true;
    const std::string award = fmt::format("award {} g1", club.view().table_ids.at(0));
    CHECK_CONTAINS(refusal(club.command(club.director, award)), "folder cannot be read");
    club.wait(30);
    CHECK(first_result(club.view()) == "open");
    club.director.is_offline = false;
    club.wait(2);
    CHECK(first_result(club.view()) == "open");
    club.wait(2);
    CHECK_CONTAINS(first_result(club.view()), "on time");
}

TEST_CASE("a rebuilt club mails nobody, and needs none of the copies that a server hides") {
    Office club{1, 1, 3};
    club.at_once = 1;
    club.begin(Format::round_robin, kTimedMatch);
    std::vector<mail::Message>& folder = *club.director.folder;
    while (count_finished_rounds(club.view().event) == 0) club.step();
    const std::size_t oldest = folder.size();
    const bool hides = GENERATE(false, true);
    if (hides) folder.resize(oldest + 2000, {.own_text = "a reply that was dealt with"});
    club.step();
    club.deliver();
    Player& rebuilt = club.add_computer();
    if (hides) rebuilt.most_shown = folder.size() - oldest;
    const std::size_t sent = club.world.sent.size();
    club.read_at(rebuilt);
    CHECK(club.world.sent.size() == sent);
    REQUIRE(club.state_at(rebuilt) == club.state_at(club.director));
    club.silent = {"dora"};
    for (int count = 0; count < 1000 && !is_over(club.view(rebuilt).event); ++count) {
        club.step();
        club.deliver();
        club.read_at(rebuilt);
    }
    club.director.read({});
    club.check_no_guest_noticed();
}

TEST_CASE("a computer that lacks part of the log decides nothing, unless it is forced to") {
    Office club{1, 0, 3};
    club.begin(Format::ladder, kTimedGame);
    REQUIRE(club.command(club.director, "record g1 beat g2 1-0"));
    const std::size_t before = club.director.folder->size();
    REQUIRE(club.command(club.director, "record g2 beat g3 1-0"));
    REQUIRE(club.command(club.director, "record g3 beat g1 1-0"));
    club.director.folder->at(before) = {};
    Player& deputy = club.add_computer();
    CHECK_CONTAINS(refusal(club.command(deputy, "withdraw g1")), "lacks part of the club's log");
    REQUIRE(club.command(deputy, "withdraw g1", app::Force::yes));
    // The first computer had more, and says so.
    for (Player* computer : {&club.director, &deputy}) computer->read({});
    CHECK(club.view(deputy).event.pairings.size() == 3);
    CHECK(club.state_at(deputy) == club.state_at(club.director));
}

TEST_CASE("no member or stranger can sign a record, or have an old one count again") {
    Office club{1, 2, 0};
    club.begin(Format::knockout, kTimedGame);
    club.deliver();
    app::Client& client = club.director.client();
    auto record = store::value_in<club::Record>(app::restatement_of(client).bytes);
    club::PairingLine& line = record.chapters.at(0).pairings.at(0);
    line.winner = 1;
    line.corrections = 1;
    app::SignedRecord forged = sign_record(club.member(1).client(), record, {});
    const app::Copy copy{.memo = {.is_clubs = true, .record = store::bytes_of(forged)}};
    std::vector<mail::Message>& folder = *club.director.folder;
    const std::vector<mail::Message> old = folder;
    for (const app::Client* sealer : {&club.member(1).client(), &client})
        folder.push_back({.own_text = text_of(*sealer, {copy})});
    folder.insert(folder.end(), old.begin(), old.end());
    const std::size_t sent = club.world.sent.size();
    club.director.read({});
    CHECK(first_result(club.view()) == "open");
    CHECK(club.world.sent.size() == sent);
    CHECK_CONTAINS(refusal(club.command(club.member(1), "void 1")), "only the director");
}

TEST_CASE("a member has one view whatever the order and repetition of the director's mail") {
    Club club{1, 1, 3};
    club.begin(Format::ladder, kTimedGame);
    club.deliver();
    Player& member = club.member(1);
    member.back_up();
    const std::size_t had = member.mailbox.size();
    for (const char* words : {"record g1 beat m1 1-0", "withdraw g2", "record m1 beat g3 1-0",
                              "reinstate g2", "record m1 beat g1 2-0"}) {
        REQUIRE(club.command(club.director, words));
        club.wait(8);
    }
    REQUIRE(club.command(club.director, fmt::format("award {} m1", club.view().table_ids.at(0))));
    club.deliver();
    const std::string right = words::describe_standings(club.view());
    for (int attempt = 0; attempt < 10; ++attempt) {
        member.restore();
        std::vector<mail::Message> mails{member.mailbox.begin() + static_cast<std::ptrdiff_t>(had),
                                         member.mailbox.end()};
        mails.insert(mails.end(), member.mailbox.begin(), member.mailbox.end());
        for (; !mails.empty(); mails.pop_back()) {
            std::swap(mails.at(club.world.random() % mails.size()), mails.back());
            member.take_in({mails.back()});
        }
        REQUIRE(words::describe_standings(club.view(member)) == right);
    }
}

}  // namespace
}  // namespace ldb::sim
