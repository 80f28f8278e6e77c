#include "mail/message/parse.h"
#include "mail/samples.h"

namespace ldb::mail {
namespace {

using namespace test;

Message with_our_mail(std::string_view raw) {
    const std::string whole =
        replace_all(raw, "{MAIL}",
                    "From: ann@ldb.test\nTo: gus@ldb.test\nSubject: {S}\nMessage-ID: <1@x>\n\nx\n");
    return *parse_message(replace_all(whole, "{S}", "[ldb 1a2b3c4d] Backgammon"));
}

std::string enclosing(std::string_view header, std::string_view text) {
    return std::string{header} +
           multipart("mixed", {entity("text/plain", text), entity("message/rfc822", "{MAIL}")});
}

TEST_CASE("a bounce is known by its structure, in any language") {
    const std::string raw = GENERATE(
        as<std::string>{},
        "From: Postmaster@x.test\nSubject: Nachricht nicht zugestellt\n\nLeider.\n\nSubject: {S}\n",
        "From: postmaster@x.test\nSubject: 配信不能: {S}\n\ngus@ldb.test は存在しません\n",
        "From: postmaster@x.test\nSubject: Re: {S}\n\n550 5.1.1 sconosciuto\n",
        "From: <>\nSubject: Bericht geweigerd\n\nOnbekend.\n\n{MAIL}",
        "From: gate@x.test\nReturn-Path: <>\nSubject: Virhe\n\ngus@ldb.test: ei ole\n\n{MAIL}",
        "From: gate@x.test\nReturn-Path: <>\nSubject: Blad\n\n(#5.2.2)\n\nSubject: {S}\n",
        "From: filter@x.test\nSubject: Rifiutato\n\n554 5.7.1 rifiutato\n\nSubject: {S}\n",
        "From: filter@x.test\nSubject: Avvisat\n\n550 <gus@ldb.test>\n\n{MAIL}",
        enclosing("From: postmaster@x.test\nSubject: Teslim edilemedi\n", "Yok."),
        "From: gate@x.test\nSubject: x\nContent-Type: multipart/report; boundary=b;\n"
        " report-type=delivery-status\n\n--b\n\nNon.\n--b\nContent-Type: text/rfc822-headers\n\n"
        "Subject: {S}\n--b--\n");
    CAPTURE(raw);
    const Message message = with_our_mail(raw);
    CHECK(message.bounce);
    CHECK_CONTAINS(message.subject + join(message.texts, ""), "[ldb 1a2b3c4d]");
}

TEST_CASE("a delay, a complaint and a list's refusal are automatic, and no bounce") {
    const std::string raw = GENERATE(
        as<std::string>{}, "From: postmaster@x.test\nSubject: Hinweis\n\n451 4.4.1\n\n{MAIL}",
        "From: postmaster@x.test\nSubject: Zustellung verzögert\n\nGeduld.\n\n{MAIL}",
        "From: gus@ldb.test\nReturn-Path: <>\nSubject: Afwezig\n\nVraag bob@x.test.\n\n{MAIL}",
        "From: club-owner@x.test\nSubject: Non sei iscritto\n\nSolo soci.\n\n  Subject: {S}\n",
        "From: club@x.test\nList-Id: <club>\nSubject: Moderation\n\nWarten.\n\nSubject: {S}\n",
        enclosing("From: desk@x.test\nSubject: Beschwerde\n", "Ein Kunde beschwert sich."),
        enclosing("From: desk@x.test\nSubject: FW: {S}\n", ""),
        enclosing("From: club@x.test\nSubject: {S}\n", "Refusé."));
    CAPTURE(raw);
    CHECK(with_our_mail(raw).automatic);
    CHECK_FALSE(with_our_mail(raw).bounce);
}

TEST_CASE("a person's reply is not taken for a robot's") {
    const std::string block = "\n\nFrom: Ann <ann@ldb.test>\nTo: Gus\nSubject: {S}\n\nx\n";
    const std::string raw = GENERATE_COPY(
        as<std::string>{}, "From: postmaster@gus.test\nSubject: AW: {S}\n\ntake, 550 to go" + block,
        "From: postmaster@gus.test\nSubject: [EXT] 回复：{S}\n\ntake\nask bob@x.test" + block,
        "From: gus@ldb.test\nSubject: my move\n\ntake\nRoom 550, 5.1.2027" + block,
        "From: gus@ldb.test\nSubject: Re: {S}\n\ntake\nI got 550 5.1.1 user unknown" + block,
        "From: club-admin@x.test\nList-Id: <club>\nSubject: Re: {S}\n\ntake" + block,
        enclosing("From: gus@ldb.test\nSubject: my move\n", "take"),
        enclosing("From: gus@home.test\nSubject: Fwd: {S}\n", "take"));
    CAPTURE(raw);
    CHECK_FALSE(with_our_mail(raw).automatic);
}

}  // namespace
}  // namespace ldb::mail
