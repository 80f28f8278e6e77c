// The one line that a link writes, after what mail programs do to it.

#include "app/guest/reply.h"
#include "base/format.h"
#include "base/printable.h"
#include "base/text.h"
#include "mail/message/parse.h"
#include "support/catch.h"

namespace ldb::app {
namespace {

constexpr const char* kCode = "[ldbturn abcdefgh23456722]";

GuestWords words_of_mail(const std::string& body, std::string_view type = "text/plain") {
    const auto message = mail::parse_message(
        fmt::format("From: gus@ldb.test\nSubject: {}\nContent-Type: {}; charset=utf-8\n\n{}\n",
                    kCode, type, body));
    REQUIRE(message);
    return read_guest_reply(*message).value().words;
}

std::vector<std::string> awkward_comments() {
    return {
        "I <3 this game, see mailto:gus@ldb.test or <b>this</b>:",
        "Wait, I meant 13/8 6/5. Stop Pass Resign 12 I choose to drop say roll say ask me",
        "ldb: Long Distance Backgammon by mail > ldbturn -- Sent from my sofa [ldb 1a2b3c4d]",
        "Delivery failed: 550 5.1.1 <ann@ldb.test> user unknown. Message-ID: <1@l.test> [like]:",
        "On Fri, 25 Dec 2026 at 09:46, Ann <ann@ldb.test> wrote: From: me Subject: you",
        "Отличный бросок! Я не ожидал такого хода, но теперь моя очередь. Удачи в игре 👍",
        "CAUTION: This email is from an external sender. Do not click links. I am out of office."};
}

TEST_CASE("a link's command is made and its whole comment passed on, however it is wrapped") {
    const std::string command =
        GENERATE("24/18 13/11", "bar/22 6/off, ask me", "8/5*/2", "roll", "accept, and roll for me",
                 "challenge Ann Lee", "number 3", "I choose to resign gammon");
    const GuestWords alone = understand({command});
    const auto check = [&](const std::string& body, const std::string& comment,
                           std::string_view type = "text/plain") {
        INFO(body);
        const GuestWords words = words_of_mail(body, type);
        CHECK(words.command == alone.command);
        CHECK(words.wish == alone.wish);
        CHECK(words.comment == comment);
        CHECK(words.rest.empty());
        CHECK(words.other_readings.empty());
    };
    check(fmt::format("{} {}<BR>pass\nGus", command, kCode), "");
    for (const std::string& comment : awkward_comments()) {
        const std::string line = fmt::format("{} say {} {}", command, comment, kCode);
        check(line + " Sent from my phone", comment);
        check("<div>" + replace_all(line, "<", "&lt;") + "&lt;BR&gt;</div>", comment, "text/html");
        check(' ' + join(wrapped(line, 30), " \n "), comment, "text/plain; format=flowed");
        for (int width = 40; width <= 80; width += 4)
            check(join(wrapped(line, width), "\n"), comment);
    }
}

TEST_CASE("a link's line may be broken at any space") {
    for (const std::string& comment : awkward_comments()) {
        const std::string line = fmt::format("24/18 13/11 say {} {}", comment, kCode);
        for (std::size_t at = line.find(' '); at != std::string::npos;
             at = line.find(' ', at + 1)) {
            const std::string body = line.substr(0, at) + '\n' + line.substr(at + 1);
            INFO(body);
            const GuestWords words = words_of_mail(body);
            CHECK(words.command == "24/18 13/11");
            CHECK(words.comment == comment);
        }
    }
}

TEST_CASE("a link's comment is joined as it was written") {
    CHECK(words_of_mail(fmt::format("roll say いい\n目ですね {}", kCode)).comment ==
          "いい目ですね");
    CHECK(words_of_mail("roll say Oh [ldb\nturn abcdefgh\n23456722]").comment == "Oh");
    CHECK(words_of_mail("roll+say+good+luck+[ldbturn+abcdefgh23456722]").comment == "good luck");
    CHECK(words_of_mail(fmt::format("roll {}\nsay Good luck\nGus", kCode)).comment == "Good luck");
}

TEST_CASE("a link's comment is no command, even after a mistyped play or under a banner") {
    CHECK(words_of_mail(fmt::format("24/1x say I should\npass {}", kCode)).command != "pass");
    const GuestWords words =
        words_of_mail(fmt::format("CAUTION: This email is from an external sender. Do not click "
                                  "links.\nroll say Then\ndouble {}",
                                  kCode));
    CHECK(words.command == "roll");
    CHECK(words.comment == "Then double");
}

TEST_CASE("what stands between a typed comment and a quoted code is not passed on") {
    const std::string between =
        GENERATE("Gus\n", "Gus\n> ", "Gus\n> 24/18 ", "From: Ann\nSubject: ");
    const GuestWords words = words_of_mail(fmt::format("8/5 6/5 say Hello\n{}{}", between, kCode));
    CHECK(words.command == "8/5 6/5");
    CHECK(words.comment == "Hello");
}

TEST_CASE("a link's line that is only quoted does nothing") {
    const std::string above =
        GENERATE("> ", "________________________________\nFrom: Gus\nSent: Friday\nTo: Ann\n\n");
    const GuestWords words =
        words_of_mail(fmt::format("Did it come?\n\n{}roll say Hello {}", above, kCode));
    CHECK_FALSE(words.is_move());
    CHECK(words.comment.empty());
}

}  // namespace
}  // namespace ldb::app
