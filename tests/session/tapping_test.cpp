#include <set>

#include "app/guest/choices.h"
#include "base/encodings.h"
#include "base/format.h"
#include "base/text.h"
#include "mail/send/outgoing.h"
#include "rules/legal_plays.h"
#include "sim/friends.h"
#include "support/boards.h"
#include "words/letters/guest_question.h"

namespace ldb::sim {
namespace {

constexpr std::string_view kCode = " [ldbturn aaaaaaaaaaaaaaaa]";

// What each link of the page writes before the code, with which its one line must end.
std::vector<std::string> replies_in(std::string_view html) {
    constexpr std::string_view kBody = "&amp;body=";
    std::vector<std::string> replies;
    for (std::size_t at = html.find(kBody); at != html.npos; at = html.find(kBody, at)) {
        std::string reply;
        for (at += kBody.size(); html[at] != '"'; at += html[at] == '%' ? 3U : 1U) {
            reply +=
                html[at] == '%' ? *from_hex(lower(html.substr(at + 1, 2))) : std::string{html[at]};
        }
        REQUIRE((reply.ends_with(kCode) && !contains_any(reply, {"\r", "\n"})));
        replies.push_back(reply.substr(0, reply.size() - kCode.size()));
    }
    return replies;
}

render::GuestPage page_of(const rules::Position& position, int shortlist) {
    words::Question question = words::play_question(position, store::Asking::never, shortlist);
    return {.subject = "[ldb 0123abcd] Backgammon, 11-point match",

            .groups = std::move(question.groups),
            .reply_to = "annabel.lee@mail.example.org",
            .code = std::string{trim(kCode)}};
}

void check_links(const rules::Board& board, rules::Dice dice) {
    const rules::Position position{.board = board, .dice = dice};
    std::multiset<rules::Board> plain;

    for (std::vector<int> pages{0}; !pages.empty();) {
        const std::string html = render_html(page_of(position, pages.back())).html;
        pages.pop_back();
        for (const std::string& reply : replies_in(html)) {
            const app::GuestWords words = app::understand({reply});
            if (const auto shortlist = app::choice_number(words.command)) {
                pages.push_back(*shortlist);
                continue;
            }
            const auto play = play_meant(words, board, dice);
            if (!play) FAIL(reply << ": " << describe(play.error()));
            plain.insert(after(board, *play));
        }
    }
    std::multiset<rules::Board> legal;
    for (const rules::LegalPlay& play : rules::legal_plays(board, dice)) legal.insert(play.after);
    CHECK((plain == legal));
}

TEST_CASE("every legal play has one link, which makes just that play") {
    const std::string text = GENERATE("24x2 13x5 8x3 6x5 | 24x2 13x5 8x3 6x5",
                                      "bar 24 13x2 8 | 2 3 4 5 7 14 15 16 20 21",
                                      "8 6x2 5 3x2 1 | 21 23 6x5", "5 2 | 24 22");
    for (const char* dice : {"21", "43", "65", "11", "22", "55"}) {
        CAPTURE(text, dice);
        check_links(test::board_from(text), *rules::Dice::parse(dice));
    }
    check_links(test::board_from("24 21 17 13 10 8 6 | 2 6 7"), test::roll(1, 1));
}

TEST_CASE("the longest list leaves a mail within 60 KB, with its picture") {
    const rules::Position position{.dice = test::roll(1, 1)};
    render::GuestPage page = page_of(position, 0);
    const std::string play = "24/23* 22/21 13/12 8/7";
    page.groups = {
        {"From 24", std::vector(app::kMostPlaysListed, render::NumberedButton{120, {play, play}})}};
    page.board = {{position}};
    const Address address = *Address::parse(page.reply_to);
    const auto [html, pictures] = render_html(page);
    constexpr std::size_t kLongestText = 6000;
    CHECK(
        mail::compose({.from = address, .to = address, .html = html, .pictures = pictures}).size() <
        60'000 - kLongestText);
    CHECK(replies_in(html).size() == app::kMostPlaysListed);
}

TEST_CASE("a page needs no board, and other people's words stay text in it") {
    const auto [html, pictures] = render::render_html({.host = "<i>",
                                                       .said = {"<b>"},
                                                       .link = {{"<s>", "\"><s>"}},
                                                       .buttons = {{"<u>", "a&b\"c"}},
                                                       .reply_to = "a?b@ldb.test",
                                                       .code = std::string{trim(kCode)}});
    CHECK(pictures.empty());
    CHECK_FALSE(contains_any(html, {"<table", "<i>", "<b>", "<u>", "<s>", "a?b"}));
    CHECK(replies_in(html) == std::vector<std::string>{"a&b\"c"});
}

struct Hosting {
    explicit Hosting(const std::string& answer) {
        ann.send();
        reply(answer);
    }
    void reply(const std::string& words) { ann.read({reply_to(world.sent.back(), words)}); }
    app::Turn guests_turn() { return turn_at(ann.client(), ann.table(id), rules::Side::second); }
    void let_host_move() {
        while (ann.turn(id).is_mine) REQUIRE(ann.say(id, world.plain_command(ann.turn(id))));
    }
    void play(const std::string& addition = "") {
        let_host_move();
        reply(world.plain_command(guests_turn()) + addition);
        let_host_move();
    }
    void finish() {
        let_host_move();
        while (!guests_turn().allows(rules::Verb::resign)) play();
        reply("resign");
        REQUIRE(ann.say(id, "agree"));
    }
    std::size_t tables() { return store::all_summaries(ann.client().database).size(); }
    const std::string& last_mail() { return world.sent.back().message.texts.at(0); }

    World world{1};
    Player& ann = world.add("ann");
    std::string id = *start_table(
        ann.client(),
        {.opponent = "gus@ldb.test", .seat = app::kGuestSeat, .terms = {.chain_length = 100}});
};

TEST_CASE("a guest who is rolled for is asked once when they wish it") {
    Hosting hosting{"accept, and roll for me"};
    hosting.play();
    CHECK(hosting.guests_turn().allows(rules::Verb::move));
    hosting.play(", ask me before my next roll");
    REQUIRE(hosting.guests_turn().allows(rules::Verb::offer_double));
    hosting.reply(GENERATE("roll", "always roll for me"));
    CHECK_FALSE(hosting.guests_turn().allows(rules::Verb::roll));
    hosting.play();
    CHECK(hosting.guests_turn().allows(rules::Verb::move));
}

TEST_CASE("the first line says who has won, and a report on the guest's play follows") {
    Hosting hosting{"accept"};
    hosting.ann.settings.review = GENERATE(false, true);
    hosting.ann.restart();
    for (int turn = 0; turn < 4; ++turn) {
        if (hosting.guests_turn().allows(rules::Verb::roll)) hosting.reply("roll");
        hosting.play();
    }
    hosting.finish();
    CHECK(hosting.last_mail().starts_with("ldb: ann won 1 point\n"));
    CHECK(contains(hosting.last_mail(), "Your PR was") == hosting.ann.settings.review);
}

TEST_CASE("with a site, the mail links to its page, and the link has the turn") {
    Hosting hosting{"accept, and roll for me"};
    hosting.ann.settings.site = "https://ldb.test/club";
    hosting.ann.restart();
    hosting.play();
    const std::string_view start = "https://ldb.test/club/play.html#";
    const std::string text = hosting.last_mail();
    REQUIRE(contains(text, start));
    const std::size_t data = text.find(start) + start.size();
    const std::string turn = from_base64(replace_all(
        replace_all(text.substr(data, text.find('.', data) - data), "-", "+"), "_", "/"));
    const rules::Dice dice = hosting.guests_turn().position.dice.value();
    CHECK_CONTAINS(turn, fmt::format(R"("dice":[{},{}],"last")", dice.high(), dice.low()));
    CHECK_CONTAINS(turn, R"("them":"ann")");
}

TEST_CASE("a guest's rematch starts only where the host's settings cover it, and only once") {
    Hosting hosting{"I'm in"};
    const bool is_covered = GENERATE(true, false);
    hosting.ann.settings.accept = is_covered ? app::Trust::known : app::Trust::none;
    hosting.ann.restart();
    hosting.reply("rematch");
    hosting.finish();
    REQUIRE(hosting.tables() == 1);
    const Mail last = hosting.world.sent.back();
    const std::size_t sent = hosting.world.sent.size();
    for (const char* words : {"Rematch!", "rematch please"})
        hosting.ann.read({reply_to(last, words)});
    CHECK(hosting.tables() == (is_covered ? 2 : 1));
    CHECK(hosting.world.sent.size() == sent + 1);
    CHECK_CONTAINS(hosting.last_mail(), is_covered ? "invites you" : "has been asked");
    CHECK_CONTAINS(hosting.ann.notices(), "asks for a rematch");
}

}  // namespace
}  // namespace ldb::sim
