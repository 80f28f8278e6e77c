// -remotestart and -notify: what the director says, hears and keeps.

#include "app/outbox/to_director.h"
#include "app/pairing_by_hand/ledger.h"
#include "app/pairing_by_hand/proposals.h"
#include "app/play/actions.h"
#include "base/format.h"
#include "sim/friends.h"
#include "support/catch.h"
#include "words/notices/director_words.h"

namespace ldb::sim {
namespace {

using protocol::Packet;
using protocol::ProposalOutcome;

struct Paired : Friends {
    // Leaves `id` as the table that the proposal has made at ann's.
    void propose(protocol::Terms terms = kMatch, const std::string& say = "") {
        terms.notify = dee.settings.my_address;
        REQUIRE(propose_table(dee.client(), ann.address(), bob.address(), terms, say));
        dee.send();
        world.deliver_all();
        id = store::all_summaries(ann.client().database).at(0).id;
    }
    void answer(Player& player, const std::string& command) {
        REQUIRE(player.say(id, command));
        world.deliver_all();
    }
    void seat(const protocol::Terms& terms) {
        propose(terms);
        answer(ann, "accept");
        world.play(id, 4);
    }
    // The opponent takes any turn that stands in the way.
    void concede(Player& loser) {
        while (!loser.turn(id).allows(rules::Verb::resign))
            answer(mover(), world.plain_command(mover().turn(id)));
        answer(loser, "resign gammon");
        answer(mover(), "agree");
    }
    void wait(int days) {
        world.now += days * app::kDay;
        for (Player& player : world.players) player.read({});
        world.deliver_all();
    }
    [[nodiscard]] app::Ledger ledger() const { return app::read_ledger(dee.client().database); }
    [[nodiscard]] std::string record() const { return words::describe_ledger(ledger()); }
    [[nodiscard]] std::vector<Packet> proposal_and_cover() const {
        std::vector<Packet> packets = packets_in(ann.mailbox.at(0));
        return {packets.at(1), packets.at(0)};
    }

    Player& dee = world.add("dee");
};

TEST_CASE("a director's words reach both players, even when the invitation is drawn up again") {
    Paired club;
    club.propose(kMatch, "Round 2.\nldb packet v2 end");
    CHECK_CONTAINS(club.ann.mailbox.at(0).own_text, "dee says:\n  Round 2.\n");
    CHECK_CONTAINS(club.ann.notices(),
                   "goes to dee@ldb.test.\nThe director says: Round 2. ldb packet v2 end\nTo ans");
    REQUIRE(perform(club.ann.client(), club.id, {rules::Verb::accept},
                    {.strict = GENERATE(false, true)}));
    club.ann.send();
    club.world.deliver_all();
    CHECK_CONTAINS(club.bob.notices(), "From the director dee: Round 2.");
    club.id = store::all_summaries(club.bob.client().database).at(0).id;
    club.answer(club.bob, "accept");
    CHECK_CONTAINS(club.record(), "You said: Round 2.");
    CHECK_CONTAINS(club.record(), "have begun table " + app::short_id(club.id));
}

TEST_CASE("a director's longest words are passed on whole, and longer ones are refused") {
    Paired club;
    club.dee.client().settings.my_name = std::string(protocol::kLongestName, 'd');
    const std::string words(protocol::kLongestCoverWords, 'x');
    CHECK_FALSE(propose_table(club.dee.client(), "a@ldb.test", "b@ldb.test", kMatch, words + 'x'));
    club.propose(kMatch, words);
    club.answer(club.ann, "accept");
    CHECK_CONTAINS(club.bob.notices(), words);
}

TEST_CASE("the director hears once that a proposal was declined, and the invitee hears nothing") {
    Paired club;
    club.propose();
    REQUIRE(perform(club.ann.client(), club.id, {rules::Verb::decline}, {.say = "away in May"}));
    club.wait(1);
    club.wait(90);
    club.dee.read(club.dee.mailbox);
    const std::string news =
        "ann@ldb.test declined to invite bob@ldb.test. They say: away in May\n";
    CHECK(club.dee.notices() ==
          fmt::format("Proposal {:.8}: {}", club.ledger().proposals.at(0).id.hex(), news));
    CHECK_CONTAINS(club.record(), news);
    CHECK(club.world.sent.size() == 2);
}

TEST_CASE(
    "the director hears once of an invitation that is declined, withdrawn or left to expire") {
    Paired club;
    club.propose();
    club.answer(club.ann, "accept");
    const ProposalOutcome::Kind fate =
        GENERATE(ProposalOutcome::Kind::invitee_declined, ProposalOutcome::Kind::withdrawn,
                 ProposalOutcome::Kind::expired);
    if (fate == ProposalOutcome::Kind::invitee_declined) club.answer(club.bob, "decline");
    if (fate == ProposalOutcome::Kind::withdrawn) club.answer(club.ann, "leave");
    club.wait(61);
    club.wait(61);
    CHECK(club.dee.mailbox.size() == 1);
    CHECK(club.ledger().proposals.at(0).fate.value().kind == fate);
}

TEST_CASE("no mail follows a proposal that is not answered") {
    Paired club;
    club.propose();
    club.wait(31);
    club.wait(31);
    CHECK(club.world.sent.size() == 1);
    CHECK_CONTAINS(club.record(), "No word has come.");
}

TEST_CASE("a refusal on one computer is not mailed again by the other") {
    Paired club;
    club.ann.use_folder();
    club.world.add("ann").become_twin_of(club.ann);
    club.propose();
    club.answer(club.ann, "decline");
    club.wait(1);
    CHECK(club.dee.mailbox.size() == 1);
}

TEST_CASE("a cover counts only from the director who signed the proposal") {
    Paired club;
    club.propose();
    const Packet proposal = club.proposal_and_cover().at(0);
    const protocol::ProposalDetails cover{club.bob.settings.my_address,
                                          *Address::parse("cy@ldb.test"),
                                          club.bob.client().new_nonce(), "not from dee"};
    Player& eve = club.world.add("eve");
    eve.read(
        {message_with(sign_about(club.bob.client(), proposal, cover)), message_with(proposal)});
    REQUIRE(eve.say(store::all_summaries(eve.client().database).at(0).id, "decline"));
    CHECK_FALSE(contains(eve.notices(), "not from dee"));
    CHECK(club.world.in_flight.empty());
}

TEST_CASE("word of a proposal counts only from the first key that has seen its cover") {
    Paired club;
    club.propose();
    const std::vector<Packet> sent = club.proposal_and_cover();
    const ProposalOutcome begun{ProposalOutcome::Kind::begun};
    club.dee.read({message_with(sign_about(club.bob.client(), sent.at(0), begun))});
    CHECK(club.dee.notices().empty());
    club.answer(club.ann, "decline");
    club.dee.read({message_with(sign_about(club.bob.client(), sent.at(1), begun))});
    CHECK(club.ledger().proposals.at(0).fate.value().kind ==
          ProposalOutcome::Kind::inviter_declined);
}

TEST_CASE("the result of a match counts a carried score, and each match of a series starts anew") {
    Paired club;
    club.seat(
        {.rules = {.match_length = 4}, .permanent = true, .chain_length = 90, .score = {1, 2}});
    club.concede(club.ann);
    const std::string won = "bob@ldb.test won the 4-point match against ann@ldb.test, 4-1";
    CHECK_CONTAINS(club.dee.notices(), won);
    CHECK_CONTAINS(club.dee.notices(), "confirms the result of the match");
    CHECK_CONTAINS(club.dee.mailbox.back().own_text, won);
    club.concede(club.bob);
    CHECK_CONTAINS(club.record(), "Match: " + won + ". The two reports agree.");
    CHECK_CONTAINS(club.record(),
                   "Match: ann@ldb.test has 2 and bob@ldb.test has 0 in the 4-point");
    CHECK(club.ledger().tables.at(0).proposal == club.ledger().proposals.at(0).id);
}

TEST_CASE("leaving loses the match on the director's record, whatever the score") {
    Paired club;
    club.seat(kLongMatch);
    club.answer(club.bob, "leave");
    CHECK_CONTAINS(club.record(),
                   "ann@ldb.test won the 99-point match against bob@ldb.test by forfeit");
}

TEST_CASE(
    "a stranger's reports change nothing in the record of a table, but a player's dispute it") {
    Paired club;
    club.seat({.rules = {.match_length = 2}, .chain_length = 90});
    club.concede(club.ann);
    const std::string before = club.record();
    const Packet bobs = club.ledger().tables.at(0).games.at(0).by.second.value().packet;
    const app::Client& eve = club.world.add("eve").client();
    const protocol::MatchScore other_score{2, {1, 2}};
    protocol::Body body = bobs.body();
    std::get<protocol::Report>(body.content).keys.second = eve.me.key();
    club.dee.read({message_with(sign_about(eve, bobs, other_score)),
                   message_with(Packet::sign(body, eve.me))});
    CHECK(club.record().starts_with(before));
    CHECK(club.ledger().tables.at(1).proposal.empty());

    club.dee.read({message_with(sign_about(club.bob.client(), bobs, other_score))});
    CHECK_CONTAINS(club.dee.notices(), "the two reports of the match DISAGREE");
    CHECK_CONTAINS(club.record(), "Game 1: the two reports DISAGREE.");
}

TEST_CASE("a game that was played out stands against a forfeit of it that comes later") {
    Paired club;
    protocol::Report report{
        .keys = {club.ann.client().me.key(), club.bob.client().me.key()},
        .addresses = {club.ann.settings.my_address, club.bob.settings.my_address}};
    const protocol::Id table{club.world.random_bytes()};
    for (const rules::Ending ending : {rules::Ending::borne_off, rules::Ending::forfeited}) {
        report.outcome.ending = ending;
        club.dee.read(
            {message_with(Packet::sign({table, 9, table, {}, report}, club.ann.client().me))});
    }
    CHECK_CONTAINS(club.record(), "by bearing off: 1 point, single");
    CHECK_CONTAINS(club.record(), "Reported only by ann@ldb.test.");
}

}  // namespace
}  // namespace ldb::sim
