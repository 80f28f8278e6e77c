#include "mail/message/message.h"
#include "base/rtf.h"
#include "mail/imap/response.h"
#include "mail/limits.h"
#include "mail/message/header.h"
#include "mail/message/html.h"
#include "mail/message/packed_rtf.h"
#include "mail/message/parse.h"
#include "mail/message/reply.h"
#include "mail/samples.h"

namespace ldb::mail {
namespace {

using namespace test;

Message parsed(std::string_view raw) {
    const auto message = parse_message(raw);
    INFO(refusal(message));
    REQUIRE(message);
    return *message;
}

Strings typed_in(std::string_view body, std::string_view type = "text/plain; charset=utf-8") {
    return own_lines(parsed(with_crlf(letter("Re: your move", entity(type, body)))).own_text);
}

Strings typed_in_html(std::string_view html) {
    return typed_in(html, "text/html; charset=utf-8");
}

Strings the_reply() {
    return {"24/18 13/11", "Good luck!"};
}

TEST_CASE("a message's header is unfolded and decoded") {
    const Message message = parsed(
        "From ann Mon Mar  3 09:15:00 2025\r\nFROM: \"Lee, Ann <x@y>\" (home)\r\n <ann@example.org>"
        "\r\nSubject: Re: =?utf-8?Q?caf=C3?=\r\n =?UTF-8?B?qQ==?= and "
        "=?iso-8859-2?q?=B1_b?=\x1b\r\n"
        "Message-Id: <1@example.org>\r\n\r\nHello\r\n");
    CHECK(message.from == "ann@example.org");
    CHECK(message.subject == "Re: café and ą b");
    CHECK(message.message_id == "1@example.org");
    CHECK(message.own_text == "Hello\n");
    CHECK_FALSE(message.automatic);
    CHECK(bare_address("ann@example.org (Ann (A.) Lee)") == "ann@example.org");
    CHECK(bare_address("Lee, Ann <ann@example.org>") == "ann@example.org");
    CHECK(bare_address("Ann Lee").empty());
}

TEST_CASE("a bare body is all text, in any encoding and with any line ends") {
    const std::string body = "Zoë: moved 24/13\nLDBTURN\n";
    CHECK(parsed(body).own_text == body);
    CHECK(parsed(utf16(body)).own_text == body);
    CHECK(parsed("Zo\xEB: moved 24/13\rLDBTURN\r").own_text == body);
    CHECK(parsed("Note: hello\n\nmore\n").own_text == "Note: hello\n\nmore\n");
    CHECK_CONTAINS(parsed("From: a@b\rSubject: x\r\rLDBTURN\r").own_text, "LDBTURN");
}

TEST_CASE("every text is found, and only the sender's own is theirs") {
    const std::string forwarded = letter("old", base64_entity("text/plain", "inner"));
    const std::string raw = letter(
        "all", multipart("mixed", {multipart("alternative",
                                             {entity("text/html", "<p>rich</p>"),
                                              entity("text/plain; charset=koi8-r",
                                                     "=E4=\n=C1 = b=3d", "Quoted-Printable")}),
                                   base64_entity("image/png", "not text"),
                                   base64_entity("application/octet-stream", "a file"),
                                   base64_entity("application/octet-stream", std::string{"\1\2\3"}),
                                   base64_entity("text/plain; charset=utf-16", utf16("wide")),
                                   entity("message/rfc822", forwarded),
                                   base64_entity("application/octet-stream", forwarded)}) +
                   "footer\n");
    const Message message = parsed(raw);
    CHECK(message.texts ==
          Strings{"rich\n", "Да = b=", "a file", "wide", "inner", "inner", "footer\n"});
    CHECK(message.own_text == "Да = b=");
    CHECK(parsed(letter("fwd", entity("message/rfc822", forwarded))).own_text.empty());
}

TEST_CASE("broken structure loses no text") {
    const auto texts = [](std::string_view type, std::string_view body) {
        return parsed(letter("x", entity(type, body))).texts;
    };
    CHECK(texts("multipart/mixed; boundary=b", "--b\n\none\n--b \n\ntwo") == Strings{"one", "two"});
    CHECK(texts("multipart/mixed; boundary=b", "--b\n\none\n--bb\n--b--") == Strings{"one\n--bb"});
    CHECK(texts("multipart/mixed; boundary=b", "no parts") == Strings{"no parts"});
    CHECK(texts("multipart/mixed", "no boundary") == Strings{"no boundary"});
    CHECK(texts("text/plain; charset=utf-16", "narrow") == Strings{"narrow"});
    CHECK(parsed("Subject: x\nno gap\n").own_text == "no gap\n");
}

TEST_CASE("flowed lines are joined within one level of quoting") {
    const auto text = [](std::string_view more, std::string_view body) {
        return parsed(entity("text/plain; format=flowed" + std::string{more}, body)).own_text;
    };
    CHECK(text("", "one \ntwo \n> three \n> four\n-- \nAnn\n") ==
          "one two \n> three four\n-- \nAnn\n");
    CHECK(text("; DelSp=Yes", "LDBPACKET \nBEGIN\n From\n") == "LDBPACKETBEGIN\nFrom\n");
}

TEST_CASE("HTML reads as it is shown") {
    CHECK(html_to_text("<head><title>t</title><style>p{}</style></head><!-- <p>no --><p title='>'>"
                       "a &lt;\n b&nbsp;&eacute;&#x41;&#66;&frac12;&bad;<wbr>c<br>1 < 2</p>") ==
          "a < b éAB½&bad;c\n1 < 2\n");
    CHECK(html_to_text("<pre>a  b\nc</pre><table><tr><td>1<td>2<tr><td>3</table>") ==
          "a  b\nc\n1 2\n3\n");
    CHECK(html_to_text("<blockquote><div>a</div></div>b</blockquote>c") == "> a\n> b\nc\n");
}

TEST_CASE("HTML from Word, and with newer entities or a stale label, reads as it is shown") {
    CHECK(html_to_text("<p><![if !supportLists]>1. <![endif]>13&sol;8&ast;<o:p></o:p></br>x") ==
          "1. 13/8*\nx\n");
    CHECK(html_to_text("<meta charset=koi8-r><b>é</b> <i>&alpha;</i></body></html>z") ==
          "é α\nz\n");
    CHECK(html_to_text("").empty());
}

TEST_CASE("huge or deep HTML is read up to a limit, which a picture does not use up") {
    const auto repeated = [](std::string_view text, int count) {
        return join(Strings(static_cast<std::size_t>(count), std::string{text}), "");
    };
    CHECK(html_to_text(repeated("<div>", 20000) + "deep") == "deep\n");
    CHECK(html_to_text("<img src='" + std::string(kMegabyte, 'A') + "'>after") == "after\n");
    CHECK(html_to_text("take" + repeated("<b>", 4 * kMostHtmlWords) + "lost") == "take\n");
}

TEST_CASE("an attribution may have its date in any script's digits") {
    CHECK(typed_in("24/18 13/11\nGood luck!\n\n۲۵ دسامبر ۲۰۲۶، ۹:۴۶ Ann:\n> double\n") ==
          the_reply());
}

TEST_CASE("a message past a limit is refused by name") {
    std::string deep = entity("text/plain", "core");
    for (int level = 0; level < kDeepestNesting; ++level) deep = multipart("mixed", {deep});
    CHECK(parsed(deep).own_text == "core");
    CHECK_CONTAINS(refusal(parse_message(multipart("mixed", {deep}))), "more than 32 deep");
    CHECK_CONTAINS(refusal(parse_message(multipart("mixed", Strings(kMostParts, "\nx")))),
                   "over 5000 parts");
    CHECK_CONTAINS(refusal(parse_message(std::string(kLargestMessage + 1, 'x'))), "64 MB");
}

TEST_CASE("compressed RTF is expanded, as far as it goes") {
    using namespace std::string_literals;
    const std::string compressed =
        "\x2d\0\0\0\x2b\0\0\0LZFu\xf1\xc5\xc7\xa7\x03\0\x0a\0rcpg125B2\x0a\xf3 hel\x09\0 "
        "bw\x05\xb0ld}"
        "\x0a\x80\x0f\xa0"s;
    const std::string rtf = "{\\rtf1\\ansi\\ansicpg1252\\pard hello world}\r\n";
    CHECK(expand_rtf(compressed) == rtf);
    for (std::size_t size = 0; size < compressed.size(); ++size)
        CHECK(rtf.starts_with(expand_rtf(compressed.substr(0, size))));
}

TEST_CASE("the text of RTF is read in its character set, without what is hidden") {
    CHECK(rtf_to_text(R"({\rtf1\ansicpg1251{\fonttbl{\f0 Arial;}}{\*\htmltag <p>}8/5\par )"
                      R"(\'e4\'e0 \{\u-10179?\u-9139?\}}}})") == "8/5\nда {👍}");
    CHECK(rtf_to_text(R"({\rtf1\ansicpg932 \'82\'cd\'82\'a2})") == "はい");
}

TEST_CASE("a reaction that is only quoted or forwarded is none") {
    const std::string picture =
        "<img src='https://outlook-1.cdn.office.net/assets/reaction/like.png'>";
    CHECK(parsed(letter("x", entity("text/html", picture))).reaction == "👍");
    CHECK_FALSE(parsed(letter("x", entity("text/html", "3<div id=divRplyFwdMsg></div>" + picture)))
                    .reaction);
    CHECK_FALSE(
        parsed(letter("x", entity("message/rfc822", letter("x", entity("text/html", picture)))))
            .reaction);
}

TEST_CASE("mail that no person wrote is marked") {
    for (const std::string field :
         {"Auto-Submitted: auto-replied", "Precedence: bulk", "X-Autoreply: yes", "Return-Path: <>",
          "Subject: Automatic reply: your move", "Subject: Out of Office: your move",
          "Subject: Odpowiedź automatyczna: x", "Subject: Otomatik yanıt: x",
          "Subject: 자동 회신: x", "Subject: =?utf-8?q?R=C3=A9ponse_automatique_:_x?="}) {
        const Message message = parsed(field + "\n\nroll\n");
        CHECK(message.automatic);
        CHECK_FALSE(message.bounce);
    }
    for (const std::string mail : {"Subject: Re: move (Out of office)\n\nx\n",
                                   "X-Auto-Response-Suppress: All\nSubject: x\n\nx\n",
                                   "Subject: x\n\nBob reacted via Gmail\n"}) {
        CHECK(parsed(mail).may_be_automatic);
        CHECK_FALSE(parsed(mail).automatic);
    }
    CHECK_FALSE(parsed("Subject: x\n\nroll\n> I am out of the office\n").may_be_automatic);
    CHECK_FALSE(parsed("Subject: x\n\nroll\n________\nI am away until May\n").may_be_automatic);
    CHECK_FALSE(parsed("Auto-Submitted: no\nSubject: Re: out of office game\n\nroll\n").automatic);
}

TEST_CASE("a failure report is a bounce, and a delay or a forwarded report is not") {
    const auto report = [](const std::string& action) {
        return multipart(
            "report", {entity("text/plain", "Sorry.\n"),
                       entity("message/delivery-status",
                              "Reporting-MTA: dns; mx\n\nFinal-Recipient: rfc822; b@c\nAction: " +
                                  action + "\nDiagnostic-Code: smtp; 550 no\n  such user\n"),
                       entity("message/rfc822", letter("move", "\nLDBPACKETBEGIN\n"))});
    };
    const Message failed = parsed(with_crlf(report("failed")));
    CHECK(failed.bounce == "550 no such user");
    CHECK(failed.texts.back() == "LDBPACKETBEGIN\n");
    CHECK_FALSE(parsed(report("delayed")).bounce);
    CHECK(parsed(report("delayed")).automatic);
    CHECK_FALSE(parsed(letter("Fwd", entity("message/rfc822", report("failed")))).bounce);

    CHECK(parsed("From: MAILER-DAEMON@c\nSubject: failure notice\n\n<b@c>:\nNo mailbox. (#5.1.1)\n")
              .bounce == "No mailbox. (#5.1.1)");
    CHECK(parsed("From: postmaster@c\nSubject: Undeliverable: move\n\nNo.\n").bounce ==
          "Undeliverable: move");
    CHECK_FALSE(parsed("From: Mailer-Daemon@c\nSubject: Warning: delayed 24 hours\n\nx\n").bounce);
}

TEST_CASE("a reply from Gmail") {
    const std::string quote =
        "On Mon, Mar 3, 2025 at 9:15\u202fAM Ann Lee <\nann@example.org> wrote:\n\n> double\n>\n";
    CHECK(typed_in("24/18 13/11\nGood luck!\n\n" + quote + "\n\n-- \nBob\n") == the_reply());
    CHECK(typed_in("24/18 13/11\nGood luck!\n" + quote) == the_reply());
    CHECK(typed_in(quote + "24/18 13/11\n\nGood luck!\n") == the_reply());

    const std::string typed = "<div>24/18&nbsp;13/11</div><div>Good luck!</div>";
    const std::string quoted =
        R"(<div class="gmail_quote"><div class="gmail_attr">On Mon, Ann wrote:<br></div>)"
        R"(<blockquote class="gmail_quote"><div>double</div></blockquote>)";
    CHECK(typed_in_html(typed + R"(<div class="gmail_signature">Bob</div>)" + quoted + "</div>") ==
          the_reply());
    CHECK(typed_in_html(quoted + typed + "</div>") == the_reply());
    CHECK(typed_in_html(R"(<div class="gmail_quote">Forwarded<div>double</div></div>)").empty());
}

TEST_CASE("a reply from Outlook") {
    const std::string heading = GENERATE(
        "________________________________\nFrom: Ann <ann@example.org>\nSent: Monday\n",
        "-----Original Message-----\nFrom: Ann\n", "-----Ursprüngliche Nachricht-----\n",
        "From: Ann Lee\nSent: Monday, March 3, 2025 9:15 AM\nTo: Bob\nSubject: your move\n",
        "De\u00a0: Ann Lee\n\nEnvoyé\u00a0: lundi\n\nÀ\u00a0: Bob\n", "*Von:* Ann\n*Gesendet:* x\n",
        "发件人：Ann\n发送时间：x\n", "Kimden: ann@example.org\nTarih: x\nKime: Bob\n");
    CHECK(typed_in("24/18 13/11\n\nGood luck!\n\n" + heading + "\ndouble\n") == the_reply());
    CHECK(own_lines(text_after_line(heading + "\ndouble\n> [end]\n24/18 13/11\nGood luck!\n",
                                    "[end")) == the_reply());
    CHECK(typed_in(heading + "\ndouble\n").empty());
}

TEST_CASE("an HTML reply from Outlook") {
    const std::string typed = "<p class=MsoNormal>24/18 13/11<o:p></o:p></p><p>Good luck!</p>";
    CHECK(typed_in_html(typed + R"(<hr><div id="divRplyFwdMsg">Ann</div><div>double</div>)") ==
          the_reply());
    CHECK(typed_in_html(R"(<div id="divRplyFwdMsg">Ann</div><p>double</p>)").empty());
    CHECK(typed_in_html(typed + "<div style='border-top:solid'><p><b>From:</b> Ann<br><b>Sent:</b> "
                                "Monday</p></div><p>double</p>") == the_reply());
}

TEST_CASE("a mail server's warning is not the sender's") {
    CHECK(typed_in("take, I cannot click links\n").size() == 1);
    CHECK(typed_in("CAUTION: This email originated from outside of the organization. Do not\nclick "
                   "links.\n\n24/18 13/11\nGood luck!\n") == the_reply());
}

TEST_CASE("a reply from Apple Mail") {
    CHECK(typed_in("24/18 13/11\nGood luck!\n\n> On 3 Mar 2025, at 09:15, "
                   "Ann <ann@example.org> wrote:\n> \n> \ufeffdouble\n") == the_reply());
    CHECK(typed_in("\n\n> double\n\n\ufeff24/18 13/11\nGood luck!\n") == the_reply());
    CHECK(typed_in_html("<body>24/18 13/11<div>Good luck!<br><div>"
                        "<br>Le 3 mars 2025 à 09:15, Ann &lt;ann@example.org&gt; a écrit&nbsp;:<br>"
                        "<br></div><blockquote type=cite>double</blockquote></div>") ==
          the_reply());
}

TEST_CASE("a reply from Thunderbird") {
    CHECK(typed_in("On 3/3/25 09:15, Ann Lee wrote:\n> Shall I \n> double\n24/18 \n13/11\n"
                   "Good luck!\n\n-- \nBob\n",
                   "text/plain; format=flowed") == the_reply());
    CHECK(
        typed_in_html(R"(<div class="moz-cite-prefix">Am 03.03.25 um 09:15 schrieb Ann:<br></div>)"
                      "<blockquote type=cite><pre>double\n</pre></blockquote><p>24/18 13/11</p>"
                      "<p>Good luck!</p><pre class=moz-signature>-- \nBob</pre>") == the_reply());
}

TEST_CASE("an attribution in any language is dropped, with an unmarked quotation after it") {
    const std::string attribution =
        GENERATE("El lun, 3 mar 2025 a las 9:15, Ann (<ann@example.org>)\nescribió:",
                 "Am Mo., 3. März 2025 um 09:15 Uhr schrieb Ann Lee <\nann@example.org>:",
                 "On Mon, Mar 3, 2025 at 9:15 AM Ann Lee <ann@example.org\n> wrote:",
                 "Ann <ann@example.org> escreveu (segunda, 3/03/2025 à(s)\n09:15):",
                 "2025年3月3日(月) 9:15 Ann <ann@example.org>:",
                 "Ann <ann@example.org> 于2025年3月3日写道：",
                 "пн, 3 мар. 2025 г. в 09:15, Ann <ann@example.org>:", "Ann Lee wrote:",
                 "On Monday, March 3, 2025,\n09:15 AM, Ann wrote:", "---- Ann Lee wrote ----");
    CHECK(typed_in("24/18 13/11\nGood luck!\n" + attribution + "\n\ndouble\n") == the_reply());
    CHECK(typed_in(attribution + "\n> double\n24/18 13/11\nGood luck!\n") == the_reply());
}

TEST_CASE("what only resembles a mail program's lines is kept") {
    CHECK(typed_in("take\nOp ma 3 mrt 2025 om 09:15 schreef Ann <ann@example.org>\n\n> x\n") ==
          Strings{"take"});
    CHECK(typed_in("take\nSee you at 19:30\nOn 3/3/25 09:15, Ann wrote:\n> x\n") ==
          Strings{"take", "See you at 19:30"});
    CHECK(typed_in("My move:\n> x\nNote: 20/14\n") == Strings{"My move:", "Note: 20/14"});
    CHECK(typed_in("> " + std::string(70, 'x') + "\ndouble\n> y\n").empty());
}

TEST_CASE("IMAP responses are read however the bytes arrive") {
    const std::string bytes =
        "* OK [UIDNEXT 9] hello {5}\r\n* 1 FETCH (X {1}\r\nx BODY[]<0> {9}\r\nL1 OK\r\n{} FLAGS "
        "(UID 3)"
        " UID 8)\r\n* 2 FETCH (UID 9 BODY[] \"a\\\"\")\r\n* SEARCH 4 8\r\n* 3 exists\r\n";
    const std::size_t piece = GENERATE(1U, 7U, 1000U);
    ImapStream stream;
    std::vector<ImapResponse> responses;
    for (std::size_t at = 0; at < bytes.size(); at += piece) {
        stream.add(bytes.substr(at, piece));
        while (const auto response = *stream.next()) responses.push_back(*response);
    }
    REQUIRE(responses.size() == 5);
    CHECK(response_code(responses[0], "UIDNEXT") == 9U);
    CHECK(fetched_message(responses[1]).value().uid == 8);
    CHECK(fetched_message(responses[1]).value().sections.at("") == "L1 OK\r\n{}");
    CHECK(fetched_message(responses[2]).value().sections.at("") == "a\"");
    CHECK(search_hits(responses[3]) == std::vector<std::uint32_t>{4, 8});
    CHECK(message_count(responses[4]) == 3U);
    CHECK(imap_quoted(server_spelling("Entwürfe & \"x\"\r\n")) ==
          R"("Entw&APw-rfe &- \"x\"&AA0ACg-")");
}

}  // namespace
}  // namespace ldb::mail
