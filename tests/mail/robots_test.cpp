#include "mail/message/parse.h"
#include "mail/message/refusal.h"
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

std::string report_with(std::string_view fields) {
    return multipart("report", {entity("text/plain", "Sorry. It may have been taken for spam.\n"),
                                entity("message/delivery-status",
                                       fmt::format("Reporting-MTA: dns; mx\n\n{}\n", fields)),
                                entity("message/rfc822", "{MAIL}")});
}

TEST_CASE("only a refusal that is known to be of the address is final") {
    using enum Cause;
    const auto [words, cause] = GENERATE(table<std::string, Cause>({
        {"550 5.1.1 <spam@x.test>: Recipient address rejected: User unknown", address},
        {"550-5.1.1 The email account that you tried to reach does not exist.", address},
        {"550 5.1.10 RESOLVER.ADR.RecipientNotFound", address},
        {"550 5.2.1 The account is inactive", address},
        {"550 5.5.0 Requested action not taken: mailbox unavailable", address},
        {"554 delivery error: no such user at 10.4.2.2", address},
        {"550 5.4.6 Unusual sending activity detected", sender},
        {"550 5.1.0 <a@x.test>: Sender address rejected: User unknown", sender},
        {"530 5.7.0 Must issue a STARTTLS command first", sender},
        {"550 5.2.1 The user is receiving mail at a rate that prevents more", passing},
        {"554 5.7.1 rifiutato", passing},
        {"552 5.2.2 piena", passing},
        {"450 4.1.1 User unknown", passing},
        {"550 Blocked by a list", passing},
        {"554 6.6.0 Error sending message for delivery", unknown},
        {"550 5.9.9 Nein", unknown},
        {"550 Relay not permitted", unknown},
        {"553 You may not", unknown},
        {"554 Nein", unknown},
    }));
    CAPTURE(words);
    CHECK(cause_of(words, Refused::recipient) == cause);
    CHECK(cause_of(words, Refused::mail) == cause);
}

TEST_CASE("a bare 550 blames the address only in answer to the address") {
    CHECK(cause_of("550 Nein", Refused::recipient) == Cause::address);
    CHECK(cause_of("550 Nein", Refused::mail) == Cause::unknown);
}

TEST_CASE("a bounce may pass only if it gives a cause other than the address") {
    const std::string daemon = "From: MAILER-DAEMON@x.test\nSubject: failure notice\n\n";
    const auto [raw, may_pass] = GENERATE_COPY(table<std::string, bool>({
        {report_with("Action: failed\nStatus: 5.1.1"), false},
        {report_with("Action: failed\nStatus: 5.0.0"), false},
        {report_with("Action: failed\nStatus: 5.0.0\nDiagnostic-Code: smtp; 552 5.2.2 x"), true},
        {report_with("Action: failed\nStatus: 4.4.1"), true},
        {report_with("Action: failed\nStatus: 5.7.26"), true},
        {daemon + "No mailbox here by that name. (#5.1.1)\n\n{MAIL}", false},
        {daemon + "It did not work out.\n\n{MAIL}", false},
        {daemon + "gus@ldb.test\n  mailbox is full\n\n{MAIL}", true},
        {daemon + "gus@ldb.test\n  retry timeout exceeded\n\n{MAIL}", true},
    }));
    CAPTURE(raw);
    const Message message = with_our_mail(raw);
    CHECK(message.bounce);
    CHECK(message.bounce_may_pass == may_pass);
    CHECK(message.bounced_recipient == "gus@ldb.test");
    CHECK_CONTAINS(join(message.texts, ""), "Message-ID: <1@x>");
}

TEST_CASE("a bounce names the recipient who was not reached") {
    const auto recipient_in = [](const std::string& raw) {
        return with_our_mail(raw).bounced_recipient;
    };
    CHECK(recipient_in(report_with("Final-Recipient: rfc822; a@x.test\nAction: delivered\n\n"
                                   "Final-Recipient: rfc822; <b@x.test>\nAction: failed")) ==
          "b@x.test");
    CHECK(recipient_in(report_with("Final-Recipient: rfc822; b@x.test\nAction: failed\n"
                                   "Original-Recipient: rfc822;c@x.test")) == "c@x.test");
    CHECK(recipient_in("X-Failed-Recipients: d@x.test\n\nNo.\n\n{MAIL}") == "d@x.test");
    CHECK(recipient_in("From: MAILER-DAEMON@x.test\n\nNo.\n").empty());
}

TEST_CASE("a report is of a failure unless it is known to be of a delay or a delivery") {
    for (const std::string action : {"expired", "Rejected", "delivery failed", ""}) {
        CHECK(with_our_mail(report_with("Action: " + action)).bounce);
    }
    for (const std::string action :
         {"Delayed", "delivered", "relayed", "expanded (to a list)", "done\nStatus: 2.0.0"}) {
        CHECK_FALSE(with_our_mail(report_with("Action: " + action)).bounce);
    }
}

TEST_CASE("a delay, an absence notice and a complaint are no bounce") {
    const std::string raw = GENERATE(
        as<std::string>{}, "From: postmaster@x.test\nSubject: Hinweis\n\n451 4.4.1\n\n{MAIL}",
        "From: postmaster@x.test\nSubject: Zustellung verzögert\n\nGeduld.\n\n{MAIL}",
        "From: gus@ldb.test\nReturn-Path: <>\nSubject: Afwezig\n\nVraag bob@x.test.\n\n{MAIL}",
        enclosing("From: desk@x.test\nSubject: Beschwerde\n", "Ein Kunde beschwert sich."));
    CAPTURE(raw);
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
