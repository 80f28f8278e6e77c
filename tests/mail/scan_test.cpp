#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <random>
#include <thread>

#include "mail/limits.h"
#include "mail/message/search.h"
#include "mail/samples.h"
#include "mail/scan/word_filter.h"
#include "mail/watch.h"
#include "support/scratch.h"

namespace ldb::mail {
namespace {

using namespace test;
using namespace std::chrono_literals;

std::string wanted(std::string_view subject) {
    return letter(subject, base64_entity("text/plain", "Your move.\nLDBPACKETBEGIN\nAAAA\n"));
}

std::string unwanted(std::size_t size = 10) {
    return letter("other", entity("text/plain", "Goldberg\n" + std::string(size, 'x') + '\n'));
}

std::string mbox(const Strings& messages) {
    std::string text;
    for (const std::string& message : messages) {
        text += "From ann@example.org Mon Mar  3 09:15:00 2025\n" + message + '\n';
    }
    return text;
}

void append(const std::string& path, std::string_view bytes) {
    REQUIRE(append_to_file(path, bytes));
}

bool has(const Strings& subjects, const std::string& subject) {
    return std::ranges::find(subjects, subject) != subjects.end();
}

TEST_CASE("the vector searches agree with plain ones") {
    std::mt19937 random{1};
    for (int round = 0; round < 2000; ++round) {
        std::string text(random() % 300, ' ');
        for (char& c : text) c = "lLdDbB\n-\x0c"[random() % 9];
        if (round % 2 == 0) text.insert(0, std::string(4000 + random() % 200, '-'));
        const std::size_t from = random() % 100;
        const std::size_t line_feed = text.find("\n--", from);
        CAPTURE(text, from);
        REQUIRE(find_line(text, "--", from) == (line_feed == kNowhere ? kNowhere : line_feed + 1));
        REQUIRE(find_any_case(text, "ldb", from) == lower(text).find("ldb", from));
    }
}

TEST_CASE("a word is found however quoted-printable escapes and breaks it") {
    std::mt19937 random{3};
    WordFilter filter{{"ldbturn"}};
    for (int round = 0; round < 2000; ++round) {
        const std::string word = round % 2 == 0 ? "ldbturn" : "ldbtorn";
        std::string body(random() % 100, 'l');
        for (const char original : word) {
            const std::string c{random() % 2 == 0 ? original : upper(original)};
            body += random() % 3 == 0 ? '=' + upper(to_hex(c)) : c;
            if (random() % 4 == 0) body += "=\r\n";
        }
        body.append(random() % 100, '.');
        CAPTURE(body);
        REQUIRE(filter.may_want(split_message(entity("text/plain", body, "quoted-printable"))) ==
                (word == "ldbturn"));
    }
}

TEST_CASE("a word is found under every encoding, in every kind of file") {
    const Strings messages{
        letter("plain", "\nldbTurn\n"),
        unwanted(),
        letter("split", entity("text/plain", "L=\nD=42PACKET=\nBEGIN\n", "quoted-printable")),
        letter("html", base64_entity("text/html", "<p>LDBPACKET<wbr>BEGIN</p>")),
        letter("markup", entity("text/html", "<a href=ldbturn>ldb<b>x</b></a>\n")),
        letter("wide", base64_entity("text/plain; charset=utf-16", utf16("ldbturn"))),
        letter("picture", base64_entity("image/png", "ldbturn")),
        letter("=?utf-8?B?" + to_base64("ldbturn") + "?=", "\nin the subject\n"),
        letter("forward", multipart("mixed", {entity("message/rfc822", wanted("inner"))})),
        letter("flowed", entity("text/plain; format=flowed; delsp=yes", "ldbt \nurn\n")),
        letter("unescaped",
               entity("text/plain", "\nFrom 10:30 on\nldb=74urn\n", "quoted-printable")),
    };
    const Strings subjects{"plain",   "split",   "html",   "wide",
                           "ldbturn", "forward", "flowed", "unescaped"};
    const Scratch scratch;
    for (const std::string& text : {mbox(messages), join(messages, ""), join(messages, "\n")}) {
        for (const std::string& bytes : {text, with_crlf(text), utf16(with_crlf(text))}) {
            CHECK(Inbox{{scratch.write("mail", bytes)}}.scan() == subjects);
        }
    }
    for (std::size_t at = 0; at < messages.size(); ++at) {
        scratch.write(fmt::format("Maildir/{}/{:02}", at % 2 == 0 ? "new" : "cur", at),
                      messages[at]);
    }
    CHECK(Inbox{{scratch.path("Maildir")}}.scan() == subjects);
}

TEST_CASE("a header that is quoted or returned does not start a message") {
    const Scratch scratch;
    Inbox inbox{{scratch.write(
        "mail", letter("reply", "\nroll\n\nFrom: Bob\nDate: today\nSubject: x\n\nldbturn\n") +
                    "From: MAILER-DAEMON\nSubject: failure notice\nMessage-ID: <1@x>\n\n"
                    "--- Below this line is a copy of the message.\n\n" +
                    letter("ours", "\nldbturn\n"))}};
    CHECK(inbox.scan() == Strings{"reply", "failure notice"});
    CHECK(inbox.messages.back().bounce);
}

TEST_CASE("a list's refusal keeps the mail that it hands back") {
    const Scratch scratch;
    const std::string held = "List-Id: <club>\n" + letter("held", "\nMembers only.\n\n");
    CHECK(Inbox{{scratch.write("mail", held + letter("ours", "\nldbturn\n"))}}.scan() ==
          Strings{"held"});
}

TEST_CASE("a reply that has a word only in its References is delivered") {
    const Scratch scratch;
    Inbox inbox{
        {scratch.write("mail", "References: <a@x>\n <ldbturn.1@x>\n" + letter("Re", "\nroll\n"))}};
    REQUIRE(inbox.scan() == Strings{"Re"});
    CHECK_CONTAINS(inbox.messages[0].references, "<ldbturn.1@x>");
}

TEST_CASE("a mail arrived when its mailbox says, and never when its sender does") {
    constexpr std::int64_t kReceived = 1'700'000'000;
    const std::string dated = "Date: 1 Jan 2020 00:00:00 +0000\n" + wanted("x");
    const std::string received =
        "Received: from a (b; c) by mx;\n\tTue, 14 Nov 2023 23:13:20 +0100 (CET; x)\n"
        "Received: by sender; 1 Jan 2020 00:00:00 +0000\n" +
        dated;
    const Scratch scratch;
    const auto arrival_in = [&](std::string_view name) {
        Inbox inbox{{scratch.path(name)}};
        REQUIRE(inbox.scan().size() == 1);
        return inbox.messages[0].arrived;
    };
    SECTION("in a Maildir, by the earlier of the file and the last server") {
        for (const std::int64_t written : {kReceived - 60, kReceived + 60}) {
            set_modified(scratch.write("box/new/1", received), written);
            CHECK(arrival_in("box") == std::min(written, kReceived));
        }
        set_modified(scratch.write("box/new/1", dated), kReceived + 60);
        CHECK(arrival_in("box") == kReceived + 60);
    }
    SECTION("in a file, by the last server or else the separator") {
        std::tm local{
            .tm_min = 15, .tm_hour = 9, .tm_mday = 3, .tm_mon = 2, .tm_year = 125, .tm_isdst = -1};
        const auto [text, time] = GENERATE_REF(table<std::string, std::optional<std::int64_t>>({
            {mbox({received}), kReceived},
            {received, kReceived},
            {mbox({dated}), std::mktime(&local)},
            {"From 1@x Tue Nov 14 23:13:20 +0100 2023\n" + dated, kReceived},
            {dated, std::nullopt},
        }));
        scratch.write("file", text);
        CHECK(arrival_in("file") == time);
    }
}

TEST_CASE("a Maildir that has gone is an error until it is back, and is then read on") {
    namespace fs = std::filesystem;
    const Scratch scratch;
    const std::string box = scratch.path("box");
    fs::create_directories(box + "/new");
    if (GENERATE(false, true)) scratch.write("box/cur/1", wanted("1"));
    Inbox inbox{{box}};
    inbox.scan();
    fs::rename(box, scratch.path("disk"));
    if (GENERATE(false, true)) fs::create_directory(box);
    const std::string advice =
        box + ": the Maildir is not there; mount it, or take it out of mailfile";
    CHECK(refusal(inbox.try_scan()) == advice);
    CHECK(refusal(Mailboxes{}.check(inbox.source, inbox.last.cursor)) == advice);
    CHECK(check_present({.location = box, .role = Source::Role::folder}, inbox.last.cursor));

    scratch.write("disk/new/2", wanted("2"));
    fs::rename(scratch.path("disk"), box);
    CHECK(inbox.scan() == Strings{"2"});
}

TEST_CASE("a Maildir with a part that cannot be opened is an error, as is an absent folder") {
    const Scratch scratch;
    scratch.write("box/cur/1", wanted("1"));
    std::filesystem::create_symlink("new", scratch.path("box/new"));
    CHECK_CONTAINS(refusal(Inbox{{scratch.path("box")}}.try_scan()), "box/new: ");
    CHECK_CONTAINS(refusal(Mailboxes{}.check({scratch.path("box")})), "out of mailfile");
    CHECK_CONTAINS(refusal(Inbox{{scratch.path("none/")}}.try_scan()), "mount it");
}

TEST_CASE("a file, a plain folder or a pattern's match that has gone is empty") {
    const Scratch scratch;
    const auto [location, file, text] = GENERATE(table<std::string, std::string, std::string>({
        {"top/mbox", "top/mbox", "ldbturn\n"},
        {"top/mbox", "top/mbox", ""},
        {"top", "top/saved", "ldbturn\n"},
        {"top/*/", "top/box/new/1", "ldbturn\n"},
    }));
    scratch.write(file, text);
    Inbox inbox{{scratch.path(location)}};
    inbox.scan();
    std::filesystem::remove_all(scratch.path("top"));
    CHECK(inbox.scan().empty());
}

TEST_CASE("an mbox is read on from its last message, and again in full once rewritten") {
    const Scratch scratch;
    Inbox inbox{{scratch.path("mbox")}};
    CHECK(inbox.scan().empty());
    const std::string path = scratch.write("mbox", mbox({wanted("1"), unwanted(400'000)}));
    CHECK(inbox.scan() == Strings{"1"});
    CHECK(inbox.finished);
    const std::string cursor = inbox.last.cursor;
    CHECK(inbox.scan().empty());
    CHECK(inbox.last.cursor == cursor);

    append(path, mbox({wanted("2"), unwanted()}));
    CHECK(inbox.scan() == Strings{"2"});
    SECTION("to the same length") {
        scratch.write("mbox", mbox({wanted("3"), unwanted(400'000), wanted("2"), unwanted()}));
        CHECK(inbox.scan() == Strings{"3", "2"});
    }
    SECTION("longer") {
        scratch.write("mbox", mbox({unwanted(200'000), wanted("3"), unwanted(400'000)}));
        CHECK(inbox.scan() == Strings{"3"});
    }
    SECTION("shorter") {
        scratch.write("mbox", mbox({wanted("3")}));
        CHECK(inbox.scan() == Strings{"3"});
    }
    SECTION("or once the cursor is damaged") {
        inbox.last.cursor.resize(inbox.last.cursor.size() - 3);
        CHECK(inbox.scan() == Strings{"1", "2"});
    }
}

TEST_CASE("a message caught at any point of being appended arrives whole later") {
    const Scratch scratch;
    const std::string first = mbox({unwanted()});
    const std::string second = mbox({wanted("late")});
    std::vector<Inbox> inboxes;
    // All the files are written before any is read, since a scan waits for a new file to settle.
    for (std::size_t cut = 0; cut < second.size(); ++cut) {
        inboxes.push_back({{scratch.write(std::to_string(cut), first + second.substr(0, cut))}});
    }
    for (Inbox& inbox : inboxes) {
        if (!inbox.scan().empty()) CHECK(inbox.messages.back().may_be_incomplete);
    }
    for (std::size_t cut = 0; cut < second.size(); ++cut) {
        append(inboxes[cut].source.location, second.substr(cut));
    }
    for (Inbox& inbox : inboxes) {
        REQUIRE(inbox.scan() == Strings{"late"});
        CHECK(inbox.messages[0].own_text.ends_with("AAAA\n"));
        CHECK_FALSE(inbox.messages[0].may_be_incomplete);
    }
}

TEST_CASE("no message is lost or repeated where the threads' shares of an mbox meet") {
    const Scratch scratch;
    const std::size_t overhead = mbox({unwanted(0)}).size();
    for (const std::size_t start : {8 * kMegabyte - 1, 8 * kMegabyte, 8 * kMegabyte + 1}) {
        const std::string text = mbox({unwanted(start - overhead), wanted("1"), wanted("2")});
        CHECK(Inbox{{scratch.write("mbox", text)}}.scan() == Strings{"1", "2"});
    }
    std::mt19937 random{2};
    Strings messages;
    Strings subjects;
    for (int number = 0; number < 3000; ++number) {
        messages.push_back(unwanted(random() % 6000));
        messages.push_back(wanted(subjects.emplace_back(std::to_string(number))));
    }
    CHECK(Inbox{{scratch.write("mbox", mbox(messages))}}.scan() == subjects);
}

TEST_CASE("a message past a limit draws a warning, and the rest is still read") {
    const Scratch scratch;
    std::string deep = "\nldbturn\n";
    for (int level = 0; level <= kDeepestNesting; ++level) deep = multipart("mixed", {deep});
    const std::string huge = letter("huge", "\nldbturn\n" + std::string(kMostScanned, 'x') + '\n');
    scratch.write("Maildir/new/1", huge);
    scratch.write("Maildir/new/2", deep);
    scratch.write("Maildir/new/3", wanted("last"));
    scratch.write("mbox", mbox({huge, deep, wanted("last")}));
    for (const auto* const name : {"mbox", "Maildir"}) {
        Inbox inbox{{scratch.path(name)}};
        CHECK(inbox.scan() == Strings{"huge", "last"});
        REQUIRE(inbox.last.warnings.size() == 2);
        CHECK_CONTAINS(inbox.last.warnings[0], "limit of 16 MB");
        CHECK_CONTAINS(inbox.last.warnings[1], "more than 32 deep");
        CHECK(inbox.last.spent.empty());
    }
}

TEST_CASE("a Maildir's message is read once, wherever a mail program moves it") {
    const Scratch scratch;
    scratch.write("box/cur/1:2,S", wanted("1"));
    scratch.write("box/new/2", wanted("2"));
    scratch.write("box/tmp/3", wanted("3"));
    Inbox inbox{{scratch.path("box")}};
    CHECK(inbox.scan() == Strings{"1", "2"});
    CHECK(inbox.last.spent.empty());
    const std::string cursor = inbox.last.cursor;
    CHECK(inbox.scan().empty());
    CHECK(inbox.last.cursor == cursor);

    std::filesystem::rename(scratch.path("box/new/2"), scratch.path("box/cur/2:2,S"));
    std::filesystem::rename(scratch.path("box/tmp/3"), scratch.path("box/cur/3:2,"));
    const std::string slow = scratch.write("box/new/4", wanted("4").substr(0, 20));
    CHECK(inbox.scan() == Strings{"3"});
    append(slow, wanted("4").substr(20));
    CHECK(inbox.scan() == Strings{"4"});
    CHECK(inbox.scan().empty());
}

TEST_CASE("a message that is renamed during a scan is not missed") {
    const Scratch scratch;
    scratch.write("box/cur/1:2,", wanted("1"));
    scratch.write("box/new/2", wanted("2"));
    Strings subjects;
    const auto deliver = [&](const Message& message) {
        if (subjects.empty()) {
            std::filesystem::rename(scratch.path("box/new/2"), scratch.path("box/cur/2:2,S"));
        }
        subjects.push_back(message.subject);
    };
    REQUIRE(scan({scratch.path("box")}, {.words = {"ldbpacketbegin"}, .deliver = deliver}));
    CHECK(subjects == Strings{"1", "2"});
}

TEST_CASE("patterns and plain folders name their files, and only pure ones are spent") {
    const Scratch scratch;
    const std::string pure = scratch.write("[old]/a.rcv", wanted("a") + wanted("b"));
    scratch.write("[old]/b.rcv", wanted("c") + unwanted());
    scratch.write("[old]/empty.rcv", "");
    const std::string odd = scratch.write("[old]/x[1]*", "bare\nldbturn\n");
    REQUIRE(mkfifo(scratch.path("[old]/pipe.rcv").c_str(), 0600) == 0);

    Inbox inbox{{scratch.path("[old]/*.rcv")}};
    CHECK(inbox.scan() == Strings{"a", "b", "c"});
    REQUIRE(inbox.last.spent.size() == 1);
    CHECK(inbox.last.spent[0].path == pure);
    CHECK(inbox.last.spent[0].status == status_of(pure));
    append(pure, wanted("d"));
    CHECK(has(inbox.scan(), "d"));
    CHECK(inbox.last.spent.empty());

    CHECK(Inbox{{odd}}.scan() == Strings{""});
    CHECK(Inbox{{scratch.path("[old]")}}.scan() == Strings{"a", "b", "d", "c", ""});
}

TEST_CASE("a pipe is read when it is named") {
    const Scratch scratch;
    const std::string path = scratch.path("pipe");
    REQUIRE(mkfifo(path.c_str(), 0600) == 0);
    const std::jthread writer{[&] { (void)append_to_file(path, wanted("piped")); }};
    CHECK(Inbox{{path}}.scan() == Strings{"piped"});
}

TEST_CASE("a check says what a source is") {
    const Scratch scratch;
    scratch.write("box/new/1", wanted("1"));
    CHECK(*Mailboxes{}.check({scratch.write("mbox", mbox({unwanted()}))}) == "an mbox");
    CHECK(*Mailboxes{}.check({scratch.write("saved", unwanted())}) == "a file of saved mail");
    CHECK(*Mailboxes{}.check({scratch.path("box")}) == "a Maildir");
    CHECK(*Mailboxes{}.check({scratch.folder()}) == "a folder of 2 files");
    CHECK(*Mailboxes{}.check({scratch.path("mb*")}) == "a pattern that matches 1 file");
    CHECK(*Mailboxes{}.check({scratch.path("none")}) == "a file that does not exist yet");
    CHECK_CONTAINS(refusal(Mailboxes{}.check({scratch.path("no/such")})), "there is no folder");
    CHECK(refusal(Mailboxes{}.check({"imaps://me:hunter2@127.0.0.1/"})) ==
          "the IMAP URL holds a password; take it out and set passwordcmd");
}

TEST_CASE("a watcher wakes for mail, even in a place made later, and for nothing else") {
    const auto [location, file] = GENERATE(table<std::string, std::string>({
        {"mbox", "mbox"},
        {"*.rcv", "a.rcv"},
        {"a/b/mbox", "a/b/mbox"},
        {"*/in*", "x/inbox"},
        {"Maildir", "Maildir/new/1"},
        {"saved", "saved/1"},
    }));
    CAPTURE(location);
    const Scratch scratch;
    Watcher watcher{{{scratch.path(location)}}};
    scratch.write("database", "x");
    CHECK_FALSE(watcher.wait(5ms, -1));
    for (const auto* const content : {"one", "one more"}) {
        scratch.write(file, content);
        CHECK(watcher.wait(10s, -1));
        scratch.write("database", content);
        CHECK_FALSE(watcher.wait(5ms, -1));
    }
}

TEST_CASE("a watcher follows a link, polls if it must, and can be woken") {
    const Scratch scratch;
    std::filesystem::create_symlink(scratch.write("spool/me", ""), scratch.path("mbox"));
    Watcher watcher{{{scratch.path("mbox")}},
                    GENERATE(FolderWatch::Method::inotify, FolderWatch::Method::polling)};
    append(scratch.path("spool/me"), "mail");
    CHECK(watcher.wait(10s, -1));

    std::array<int, 2> ends{};
    REQUIRE(pipe(ends.data()) == 0);
    const Descriptor reading{ends[0]};
    const Descriptor writing{ends[1]};
    REQUIRE(write_all(writing.number(), "pipe", "!"));
    CHECK_FALSE(watcher.wait(std::chrono::milliseconds::max(), reading.number()));
}

}  // namespace
}  // namespace ldb::mail
