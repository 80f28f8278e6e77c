// What version 3 adds: links that are held back, doubles that are given up, and foregone games.
#include "base/format.h"
#include "pair.h"
#include "protocol/clock.h"
#include "protocol/codec.h"
#include "protocol/sync.h"
#include "rules/ids.h"
#include "support/boards.h"
#include "support/scratch.h"

namespace ldb::protocol {
namespace {

using rules::Side;
using test::refusal;

Pair opened(const Terms& terms = {}, int version = kLatestVersion) {
    Pair pair{terms, {.version = version}};
    pair.open_game();
    return pair;
}

Play held(Play play) {
    play.holds_link = true;
    return play;
}

// As the writer can, from the links that the opponent has shown.
bool can_work_out_roll(const Pair& pair) {
    return pair.log.state().seats[other(pair.writer())].revealed >= pair.log.state().roll;
}

TEST_CASE("the manual's test vector of a held link is what the code computes") {
    Pair pair{{}, {.version = 3}};
    if (pair.facing().turn != pair.writer()) REQUIRE(pair.write(Open{}));
    REQUIRE(pair.write(held(pair.some_play()), {.gives_up_double = true}));
    REQUIRE(pair.write(Roll{}));
    REQUIRE(pair.write(GiveDice{}));
    const std::string manual = test::contents_of(test::source_path("man/ldb-protocol.7"));
    std::vector<std::string> vectors{pair.log.state().table.hex(),
                                     "roll 2: " + pair.facing().dice.value().digits()};
    for (int seq = 2; seq < pair.log.size(); ++seq)
        vectors.push_back(encode(pair.log.at(seq).body()));
    for (const std::string& vector : vectors) {
        INFO(vector);
        CHECK(contains(manual, vector));
    }
}

TEST_CASE("a held link must be asked for, and gives the roll that a sent one would") {
    Pair sent = opened();
    Pair pair = sent;
    REQUIRE(sent.write(sent.some_play()));
    CHECK(can_work_out_roll(sent));
    CHECK_FALSE(sent.write(Roll{}));

    REQUIRE(pair.write(held(pair.some_play())));
    CHECK_FALSE(can_work_out_roll(pair));
    CHECK_FALSE(pair.write(sent.some_play()));
    if (GENERATE(false, true)) {
        REQUIRE(pair.write(Double{}));
        REQUIRE(pair.write(Take{}));
    } else {
        REQUIRE(pair.write(Roll{}));
        REQUIRE(pair.write(GiveDice{}));
    }
    CHECK_FALSE(pair.write(Double{}));
    CHECK(pair.facing().dice == sent.facing().dice);
}

TEST_CASE("no link may be held back from a player who cannot double, or before version 3") {
    const Terms terms =
        GENERATE(Terms{.rules = {.match_length = 1}}, Terms{.strict = true}, Terms{});
    Pair pair = opened(terms, terms == Terms{} ? 2 : 3);
    if (terms.strict) {
        REQUIRE(pair.write(Roll{}));
        REQUIRE(pair.write(GiveDice{}));
    }
    CHECK_CONTAINS(refusal(pair.write(held(pair.some_play()))), "holds back");
}

TEST_CASE("a double that has been given up cannot be had back once the roll is seen") {
    const bool is_strict = GENERATE(false, true);
    Pair pair{{.strict = is_strict}, {.version = 3}};
    if (pair.facing().turn != pair.writer()) REQUIRE(pair.write(Open{}));
    const Side cheat = pair.writer();
    const Packet without = *pair.draft(pair.some_play());
    REQUIRE(pair.write(pair.some_play(), {.gives_up_double = true}));
    if (is_strict) {
        REQUIRE(pair.write(Roll{}));
        REQUIRE(pair.write(GiveDice{}));
    }
    CHECK_FALSE(pair.write(held(pair.some_play())));
    REQUIRE(pair.write(pair.some_play()));
    REQUIRE(can_work_out_roll(pair));
    CHECK_FALSE(pair.write(Double{}));

    // Not by signing the earlier play anew, nor by a later packet that gives up nothing.
    const Id head = pair.log.state().head;
    settle(pair.log, {without}, other(cheat), without.id());
    CHECK(pair.log.state().head == head);
    REQUIRE(pair.write(Resign{}));
    REQUIRE(pair.write(Refuse{}));
    CHECK_FALSE(pair.write(Double{}));

    REQUIRE(pair.write(pair.some_play()));
    if (is_strict) {
        REQUIRE(pair.write(Roll{}));
        REQUIRE(pair.write(GiveDice{}));
    }
    REQUIRE(pair.write(pair.some_play()));
    CHECK(pair.write(Double{}));
}

TEST_CASE("before version 3 the dice cost their giver no time, however late") {
    constexpr Time kDay = kSecondsInDay;
    const int version = GENERATE(2, 3);
    Pair pair = opened({.strict = true, .clock = {10 * kDay, kDay}}, version);
    REQUIRE(pair.write(Roll{}));
    const Side giver = pair.writer();
    const Timeline timeline{
        .log = pair.log,
        .notes = {},
        .observed = [](const Packet& packet) { return std::optional{packet->time}; },
        .waits = [](int) { return std::vector<Pause>{}; },
        .now = 5 * kDay};
    const Account before = brought_up_to_date({}, timeline);
    REQUIRE(pair.log.append(*write_packet(pair.log.state(), pair.who(giver), pair.chain(giver),
                                          GiveDice{}, {}, timeline.now)));
    CHECK(before.balance[giver] - brought_up_to_date(before, timeline).balance[giver] ==
          (version == 2 ? 0 : 4 * kDay));
}

TEST_CASE("from version 3 a game ends with the play after which no dice can change it") {
    const int version = GENERATE(2, 3);
    const rules::Position start{.board = test::board_from("6x9 | 1x2"), .dice = test::roll(2, 1)};
    Pair pair{{.start = rules::gnu_id(start)}, {.version = version}};
    CHECK_FALSE(pair.write(held(pair.some_play())));
    REQUIRE(pair.write(pair.some_play()));
    CHECK(pair.log.results().empty() == (version == 2));
    if (version == 2) return;
    CHECK(pair.log.state().phase == Phase::over);
    CHECK(pair.log.results().at(0).outcome ==
          rules::Outcome{Side::second, rules::Ending::foregone});
}

TEST_CASE("an abandonment is a note of its own kind, and was a sentence before version 3") {
    const Chat words{
        "I have abandoned this table after 60 silent days. The unfinished game does not count."};
    const Pair old{{}, {.version = 1}};
    const Pair present{{}, {.version = 3}};
    CHECK(is_abandonment(write_note(old.log.state(), old.ann, words, 1).body()));
    CHECK_FALSE(is_abandonment(write_note(present.log.state(), old.ann, words, 1).body()));
    const auto typed = Packet::read(write_note(old.log.state(), old.ann, Abandon{}, 1).bytes());
    CHECK(is_abandonment(typed->body()));
}

}  // namespace
}  // namespace ldb::protocol
