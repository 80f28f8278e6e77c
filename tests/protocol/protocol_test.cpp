#include <functional>
#include <map>
#include <set>

#include "base/format.h"
#include "pair.h"
#include "protocol/armor.h"
#include "protocol/codec.h"
#include "protocol/log.h"
#include "rules/legal_plays.h"
#include "support/catch.h"
#include "support/scratch.h"

namespace ldb::protocol {
namespace {

using rules::Side;
using test::refusal;

TEST_CASE("the manual's test vectors are what the code computes") {
    const Pair pair;
    const std::string manual =
        replace_all(test::contents_of(test::source_path("man/ldb-protocol.7")), "\\-", "-");
    const Id table = pair.log.state().table;
    std::string rolls;
    for (int n = 2; n <= 9; ++n) {
        rolls += ' ' + roll_of(table, n,
                               {pair.chain(Side::first).link(n), pair.chain(Side::second).link(n)})
                           .digits();
    }
    const rules::Position opening = pair.facing();
    const std::vector<std::string> vectors{
        encode(pair.log.at(0).body()),
        encode(pair.log.at(1).body()),
        armor(pair.log.at(1).bytes()),
        fingerprint(pair.ann.key()),
        fmt::format("roll 1: player {} opens with {}", opening.turn == Side::first ? 1 : 2,
                    opening.dice->digits()),
        "rolls 2 to 9:" + rolls};
    for (const std::string& vector : vectors) {
        INFO(vector);
        CHECK(contains(manual, vector));
    }
}

Body timed_invitation() {
    Body body = Pair{}.log.at(0).body();
    body.version = 2;
    body.time = 1'797'408'000;
    Terms& terms = std::get<Invite>(body.content).terms;
    terms.clock = *parse_time_control("10+1");
    terms.nackgammon = true;
    return body;
}

TEST_CASE("the manual's test vectors of version 2 are what the code computes") {
    const Pair pair;
    const std::string manual = test::contents_of(test::source_path("man/ldb-protocol.7"));
    const Packet invite = Packet::sign(timed_invitation(), pair.ann);
    const Packet away = write_note(*start_table(invite), pair.ann,
                                   Away{1'797'408'000, 1'798'272'000}, 1'797'408'000);
    for (const std::string& vector :
         {encode(invite.body()), encode(away.body()), away.id().hex()}) {
        INFO(vector);
        CHECK(contains(manual, vector));
    }
}

TEST_CASE("unknown fields of version 2 are signed and kept, in one order only") {
    Body body = timed_invitation();
    const std::string known = encode(body);
    body.unknown_fields = "prize Spring Cup\nround 2\n";
    const Packet packet = Packet::sign(body, Pair{}.ann);
    const auto read = Packet::read(packet.bytes());
    REQUIRE(read);
    CHECK(encode(read->body()) == known + body.unknown_fields);
    CHECK(start_table(*read));
    CHECK_FALSE(Packet::read(replace_all(packet.bytes(), "round 2", "round 3")));
    for (const char* bad :
         {"b 1\na 1\n", "a 1\na 2\n", "a\n", "a \n", "A 1\n", "a \x1b\n", "a 1", "jacoby yes\n"}) {
        CHECK_CONTAINS(test::refusal(decode(known + bad)), "standard form");
    }
    CHECK_CONTAINS(test::refusal(decode(known + "must-raccoon yes\n")), "newer ldb");
    CHECK_CONTAINS(test::refusal(decode(replace_all(known, "version 2", "version 4"))),
                   "newer ldb");
}

TEST_CASE("version 1 has nothing of version 2, and a table keeps to its version") {
    Pair pair;
    CHECK_FALSE(decode(encode(pair.log.at(0).body()) + "round 2\n"));
    CHECK_FALSE(decode(replace_all(encode(timed_invitation()), "version 2", "version 1")));
    Body claim = write_note(pair.log.state(), pair.ann, Claim{1}, 1).body();
    claim.version = 1;
    CHECK_FALSE(decode(encode(claim)));
    if (pair.facing().turn != pair.writer()) REQUIRE(pair.write(Open{}));
    Body body = pair.draft(pair.some_play())->body();
    body.version = 2;
    CHECK_CONTAINS(test::refusal(pair.log.append(Packet::sign(body, pair.who(pair.writer())))),
                   "another version");
}

TEST_CASE("a clock is typed in days or hours, and a bad one is named") {
    CHECK(parse_time_control("36h + 12 Hours")->increment == 12 * kSecondsInHour);
    CHECK(parse_time_control("10d")->reserve == 10 * kSecondsInDay);
    CHECK_FALSE(*parse_time_control("none"));
    for (const char* bad : {"", "0+1", "1.5", "10+", "+1", "10+1+1", "366", "10+31", "10m", "-1"})
        CHECK_FALSE(parse_time_control(bad));
    CHECK_CONTAINS(test::refusal(parse_time_control("10+31")),
                   "gained a turn, use from 0 to 30 days");
}

TEST_CASE("the 36 rolls are equally likely, and an opening is never a tie") {
    constexpr int kRolls = 72'000;
    std::map<std::string, int> seen;
    int first_opens = 0;
    const rules::BySide<Link> links{filled<Link>(1), filled<Link>(2)};
    for (int n = 1; n <= kRolls; ++n) {
        ++seen[roll_of(filled<Id>(9), n, links).digits()];
        const Opening opening = opening_of(filled<Id>(9), n, links);
        if (opening.dice.is_double()) FAIL("a tied opening at " << n);
        first_opens += opening.winner == Side::first ? 1 : 0;
    }
    double chi_square = 0;
    for (const auto& [digits, count] : seen) {
        const double expected = kRolls / (digits[0] == digits[1] ? 36.0 : 18.0);
        chi_square += (count - expected) * (count - expected) / expected;
    }
    CHECK(seen.size() == 21);
    // The limits at one in a thousand: twenty degrees of freedom, and 3.3 standard deviations.
    CHECK(chi_square < 45.3);
    CHECK(std::abs(first_opens - kRolls / 2) < 443);
}

TEST_CASE("tied openings double the stake up to the lower limit, and never in a match") {
    std::set<int> money;
    std::set<int> match;
    for (int nonce = 5; nonce < 200; ++nonce) {
        const rules::Cube cube =
            Pair{{.autodouble = 4}, {.nonce = nonce, .invitees_autodouble = 1}}.facing().cube;
        CHECK_FALSE(cube.owner);
        money.insert(cube.value);
        if (nonce < 40) {
            match.insert(Pair{{.rules = {.match_length = 9}, .autodouble = 4},
                              {.nonce = nonce, .invitees_autodouble = 4}}
                             .facing()
                             .cube.value);
        }
    }
    CHECK(money == std::set{1, 2});
    CHECK(match == std::set{1});
}

TEST_CASE("a take leaves the roll as it was") {
    Pair pair;
    pair.open_game();
    const auto dice = pair.facing().dice;
    REQUIRE(pair.write(Double{}));
    REQUIRE(pair.write(Take{}));
    CHECK(pair.facing().dice == dice);
    CHECK(pair.facing().cube.value == 2);
    CHECK(refusal(pair.write(Double{})) == "only the cube's owner may redouble");
}

TEST_CASE("a resignation is an offer that can be refused, and then only raised") {
    Pair pair{{.rules = {.match_length = 7}}};
    pair.open_game();
    const Side resigner = pair.writer();
    REQUIRE(pair.write(Double{}));
    REQUIRE(pair.write(Take{}));
    REQUIRE(pair.write(Resign{rules::Win::single}));
    REQUIRE(pair.write(Refuse{}));
    CHECK_CONTAINS(refusal(pair.write(Resign{rules::Win::single})), "has been refused");
    REQUIRE(pair.write(Resign{rules::Win::gammon}));
    REQUIRE(pair.write(Agree{}));
    CHECK(pair.log.state().position.score[other(resigner)] == 4);
    CHECK(pair.log.state().phase == Phase::opening);
}

TEST_CASE("at a strict table a player must ask for the dice before playing") {
    Pair pair{{.strict = true}};
    pair.open_game();
    CHECK_FALSE(pair.write(Play{}));
    REQUIRE(pair.write(Roll{}));
    REQUIRE(pair.write(GiveDice{}));
    CHECK_FALSE(pair.write(Double{}));
    CHECK(pair.write(pair.some_play()));
}

TEST_CASE("a packet with the wrong key, table, turn, link or play is refused") {
    Pair pair;
    pair.open_game();
    const Packet good = *pair.draft(pair.some_play());
    const Identity& author = pair.who(pair.writer());
    const auto verdict = [&](const std::function<void(Body&)>& spoil) {
        Body body = good.body();
        spoil(body);
        return refusal(apply(pair.log.state(), Packet::sign(body, author)));
    };
    const int due = pair.log.state().roll + 1;
    CHECK(verdict([](Body&) {}).empty());
    CHECK_CONTAINS(verdict([](Body& body) { body.table = filled<Id>(7); }), "another place");
    CHECK_CONTAINS(verdict([](Body& body) { body.seq += 2; }), "another place");
    CHECK_CONTAINS(verdict([](Body& body) { body.link = filled<Link>(7); }), "not from the chain");
    CHECK_CONTAINS(
        verdict([&](Body& body) { body.link = pair.chain(pair.writer()).link(due - 1); }),
        "link that is due");
    CHECK_CONTAINS(
        verdict([&](Body& body) { body.link = pair.chain(pair.writer()).link(due + 1); }),
        "link that is due");
    CHECK_CONTAINS(verdict([](Body& body) { body.content = Play{}; }), "still to play");
    CHECK_CONTAINS(verdict([](Body& body) { body.content = Take{}; }), "not allowed");
    CHECK_CONTAINS(
        refusal(apply(pair.log.state(), Packet::sign(good.body(), pair.who(other(pair.writer()))))),
        "not signed by");
}

TEST_CASE("no byte of a packet can be changed") {
    const std::string bytes = Pair{}.log.at(1).bytes();
    REQUIRE(Packet::read(bytes));
    for (std::size_t at = 0; at < bytes.size(); ++at) {
        std::string changed = bytes;
        changed[at] ^= 1;
        CHECK_FALSE(Packet::read(changed));
    }
}

TEST_CASE("a body has one form only, and its text is printable") {
    const std::string text = encode(Pair{}.log.at(1).body());
    CHECK_CONTAINS(refusal(decode(text + "extra 1\n")), "standard form");
    CHECK_CONTAINS(refusal(decode(replace_all(text, "seq 1", "seq 01"))), "standard form");
    CHECK_CONTAINS(refusal(decode(replace_all(text, "Bob", "B\x1b[2Job"))), "\"name\"");
    CHECK_CONTAINS(refusal(decode(replace_all(text, "bob@", "|bob@"))), "\"address\"");
    CHECK_CONTAINS(refusal(decode(replace_all(text, "version 1", "version 4"))), "newer ldb");
}

TEST_CASE("armor survives what mail does to text, and damage is never taken for a packet") {
    const std::string bytes = Pair{}.log.at(1).bytes();
    const std::string text = armor(bytes);
    for (const std::string& arrived :
         {lower(text), replace_all(text, "\n", "\r\n> > "), replace_all(text, "\n", "\nAB> "),
          replace_all(text, "\n", "\u00A0"), replace_all(text, "Q", "Q\n"),
          "Hello\n" + text + "-- \nfooter",
          replace_all(text, "\n", " ") + "Ann <ann@example.org>"}) {
        const auto blocks = unarmor(arrived);
        REQUIRE(blocks.size() == 1);
        CHECK(*blocks[0] == bytes);
    }
    const auto blocks = unarmor(text.substr(0, 200) + '\n' + text + replace_all(text, "Q", "R"));
    REQUIRE(blocks.size() == 3);
    CHECK(refusal(blocks[0]) == "part of it is missing");
    CHECK(*blocks[1] == bytes);
    CHECK(refusal(blocks[2]) == "it was damaged on the way");
    CHECK(unarmor(without_markers("see ldb packet begin and LDBPACKETEND")).empty());
    CHECK(unarmor(without_markers("LDBPACKET\nAB> BEGIN")).empty());
}

}  // namespace
}  // namespace ldb::protocol
