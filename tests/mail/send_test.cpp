#include <algorithm>

#include "mail/message/parse.h"
#include "mail/samples.h"
#include "mail/send/sendcmd.h"
#include "support/scratch.h"

namespace ldb::mail {
namespace {

using namespace test;
using namespace std::chrono_literals;

// What the command writes to its standard output, or why it failed.
std::string output_of(const std::string& sendcmd, const Outgoing& mail,
                      std::chrono::seconds limit = 20s) {
    const Scratch scratch;
    const std::string home = folder_of(scratch.write("my 'home'/out", ""));
    CommandMailer mailer{"exec >out; " + sendcmd, home, "ldb.tmp", limit};
    const auto failure = mailer.send(mail);
    CHECK(*list_folder(home) == Strings{"out"});
    if (!failure) return contents_of(home + "/out");
    CHECK(failure->kind == SendFailure::Kind::temporary);
    return failure->reason;
}

TEST_CASE("plain ASCII is composed as it stands") {
    Outgoing mail = outgoing("bob@ldb.test", "Your move", "a = b\n");
    mail.thread = "t1";
    mail.author = mail::Author::program;
    CHECK(compose(mail) ==
          "From: \"Alice\" <alice@ldb.test>\nTo: bob@ldb.test\nSubject: Your move\n"
          "Date: Tue, 14 Nov 2023 22:13:20 +0000\nMessage-ID: <id1@ldb.test>\n"
          "In-Reply-To: <t1@ldb.invalid>\nReferences: <t1@ldb.invalid>\n"
          "Auto-Submitted: auto-generated\nX-Auto-Response-Suppress: OOF, AutoReply\n"
          "X-Ldb: play\nMIME-Version: 1.0\nContent-Type: text/plain; charset=utf-8\n"
          "Content-Transfer-Encoding: 7bit\n\na = b\n");
}

TEST_CASE("a reference is written after the thread's, or alone") {
    Outgoing mail = outgoing("bob@ldb.test", "Your move", "x\n");
    mail.reference = "ldbturn.a1";
    CHECK(parse_message(compose(mail))->references == "<ldbturn.a1@ldb.invalid>");
    CHECK(parse_message(compose(mail))->in_reply_to.empty());
    mail.thread = "t1";
    CHECK(parse_message(compose(mail))->references == "<t1@ldb.invalid> <ldbturn.a1@ldb.invalid>");
    CHECK(parse_message(compose(mail))->in_reply_to == "<t1@ldb.invalid>");
}

TEST_CASE("any text is composed in short ASCII lines and reads back the same") {
    const std::string awkward = "From Zoë \n.\n--=_alternative\n" + std::string(2000, '=') + '\n';
    Outgoing mail =
        outgoing("bob@ldb.test", "Zoë’s move in the very long match 東京\nBcc: x", awkward);
    mail.from_name = "Zoë <x@y>\r\nBcc: x";
    mail.html = "<p>Zoë</p>";
    const std::string raw = compose(mail);
    CHECK(is_ascii(raw));
    CHECK(std::ranges::none_of(split_lines(raw), [](std::string_view line) {
        return line.size() > 76 || line.starts_with("From ") || line.starts_with("Bcc") ||
               line == ".";
    }));
    const Message message = *parse_message(raw);
    CHECK(message.from == "alice@ldb.test");
    CHECK(message.subject == "Zoë’s move in the very long match 東京 Bcc: x");
    CHECK(message.texts == Strings{awkward, "Zoë\n"});
}

TEST_CASE("each value reaches sendcmd as one literal word, however it is quoted") {
    const std::string subject = R"x(it's "$(echo no)" `echo no`; * \ $a)x";
    const Outgoing mail = outgoing("o'brien@example.org", subject, "");
    const std::string words = GENERATE("$s $a", "'$s' '$a'", R"("$s" "$a")", "${s} ''$a",
                                       R"x("$(printf %s '$s')" "$(echo $a)")x");
    CHECK(output_of("printf '[%s]' " + words, mail) == '[' + subject + "][o'brien@example.org]");
    CHECK(output_of(R"(echo "it's $a" 'say "$a"' \'$a)", mail) ==
          "it's o'brien@example.org say \"o'brien@example.org\" 'o'brien@example.org\n");
}

TEST_CASE("sendcmd leaves other dollars to the shell") {
    const Outgoing mail = outgoing("bob", "", "");
    CHECK(output_of("foo=1 a=2; echo $foo $$a '$$' \\$a $a.x", mail) == "1 2 $ $a bob.x\n");
}

TEST_CASE("sendcmd gets a safe ASCII body in $f, and the whole message in $m") {
    const Outgoing mail = outgoing("bob", "-Zoë\nBcc: x", "Zoë\n~!ls\n.\nFrom me\n  a  b");
    CHECK(output_of("echo \"$s\"; cat < $f", mail) ==
          " -Zoe Bcc: x\nZoe\n ~!ls\n .\n From me\n  a  b\n");
    CHECK(output_of("cat '$m'", mail) == compose(mail));
}

TEST_CASE("a sendcmd that fails or hangs is a temporary failure") {
    const Outgoing mail = outgoing("bob", "", "");
    CHECK(output_of("echo no route >&2; exit 67 # $f", mail) ==
          "sendcmd exited with status 67: no route");
    CHECK(output_of("sleep 100 < $f", mail, 1s) == "sendcmd did not finish within 1 second");
    CommandMailer homeless{"cat $f", "/", "no/such/ldb.tmp", 1s};
    CHECK_CONTAINS(homeless.send(mail).value().reason, "tempfile");
}

}  // namespace
}  // namespace ldb::mail
