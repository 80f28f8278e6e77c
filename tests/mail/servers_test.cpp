// Hidden from a plain run: tests/e2e/mail_stack.py starts the servers and then runs "[servers]".
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <thread>

#include "mail/limits.h"
#include "mail/samples.h"
#include "mail/send/smtp.h"
#include "mail/server/logging_in.h"
#include "mail/watch.h"
#include "support/scratch.h"

namespace ldb::mail {
namespace {

using namespace test;
using namespace std::chrono_literals;
using enum SendFailure::Kind;

std::string stack(const std::string& name) {
    const char* const value = std::getenv(("LDB_STACK_" + name).c_str());
    if (value == nullptr) throw std::runtime_error{"run this through tests/e2e/mail_stack.py"};
    return value;
}

Login login_of(const std::string& user, std::chrono::seconds timeout = 30s) {
    return {.user = user + "@ldb.test",
            .password_command = "echo " + user + "-secret; echo a second line",
            .ca_file = stack("CA"),
            .timeout = timeout};
}

SendFailure failure_of(const std::string& url, const Login& login, std::string_view to) {
    const auto failure = SmtpMailer{url, login}.send(outgoing(to, "x", "x"));
    REQUIRE(failure);
    return *failure;
}

void post(std::string_view to, const std::string& subject, const std::string& text = "ldbturn\n") {
    const auto failure =
        SmtpMailer{stack("SMTP"), login_of("alice")}.send(outgoing(to, subject, text));
    INFO(failure.value_or(SendFailure{}).reason);
    REQUIRE_FALSE(failure);
}

std::string login_error(const std::string& url, const Login& login) {
    return try_login(url, "smtp", login).failure.value_or(Error{}).message;
}

std::string scan_error(const std::string& url, const Login& login) {
    return refusal(Inbox{{url, login}}.try_scan());
}

TEST_CASE("mail sent by SMTP is read once by IMAP, whole, and left unread", "[.][servers]") {
    Inbox inbox{{stack("IMAPS"), login_of("bob")}};
    inbox.scan();
    const std::string text = "ldbturn\n..\n.x\nL3 OK done\nA004 OK\n{5}\n";
    post("bob@ldb.test", "first", text);
    post("bob@ldb.test", "other", "nothing for us\n");
    CHECK(inbox.scan() == Strings{"first"});
    CHECK(inbox.messages.at(0).own_text == text);
    const std::string cursor = inbox.last.cursor;
    CHECK(inbox.scan().empty());
    CHECK(inbox.last.cursor == cursor);
    post("bob@ldb.test", "Zoë");
    CHECK(inbox.scan() == Strings{"Zoë"});

    const Strings opened = *list_folder(stack("FOLDER") + "/home/bob/Maildir/cur");
    CHECK(std::ranges::none_of(opened, [](const auto& name) { return name.ends_with('S'); }));
    CHECK_CONTAINS(*Mailboxes{}.check({stack("IMAP"), login_of("bob")}),
                   "the IMAP mailbox INBOX, with ");
}

// As if it had been delivered at that time.
void put_on_server(const std::string& user, const std::string& raw, std::time_t time) {
    post(user + "@ldb.test", "makes the Maildir", "x");
    const std::string maildir = fmt::format("{}/home/{}/Maildir", stack("FOLDER"), user);
    const std::string draft = maildir + "/tmp/draft";
    REQUIRE(append_to_file(draft, raw));
    std::filesystem::permissions(draft, std::filesystem::perms::all);
    set_modified(draft, time);
    std::filesystem::rename(draft, fmt::format("{}/new/{}.x", maildir, time));
}

TEST_CASE("on a server a mail arrived when the server says, whatever it claims", "[.][servers]") {
    Inbox inbox{{stack("IMAPS"), login_of("bob")}};
    inbox.scan();
    put_on_server("bob",
                  "Received: by mx; 1 Jan 2020 00:00:00 +0000\n" + letter("x", "\nldbturn\n"),
                  1'700'000'000);
    REQUIRE(inbox.scan() == Strings{"x"});
    CHECK(inbox.messages[0].arrived == 1'700'000'000);
}

TEST_CASE("a bounce too long to fetch whole keeps the header that it returns", "[.][servers]") {
    Inbox inbox{{stack("IMAPS"), login_of("bob")}};
    inbox.scan();
    Outgoing ours = outgoing("gus@ldb.test", "move", "ldbturn\n");
    ours.reference = "code1";
    ours.html = std::string(2 * kMostFetchedWhole, 'x');
    put_on_server(
        "bob",
        letter("Undeliverable", multipart("report", {entity("text/plain", "No.\n"),
                                                     entity("message/rfc822", compose(ours))})),
        1'700'000'001);
    REQUIRE(inbox.scan() == Strings{"Undeliverable"});
    CHECK_CONTAINS(inbox.messages[0].texts.at(0), "References: <code1@ldb.invalid>");
    CHECK(inbox.messages[0].bounced_recipient == "gus@ldb.test");
}

TEST_CASE("a backlog is searched, and read again if the server renumbers it", "[.][servers]") {
    namespace fs = std::filesystem;
    post("carol@ldb.test", "makes the Maildir");
    const std::string folder = stack("FOLDER") + "/home/carol/Maildir/.Entw&APw-rfe";
    const auto fill = [&](int count) {
        fs::remove_all(folder);
        for (const std::string name : {"", "/new", "/cur", "/tmp"}) {
            fs::create_directory(folder + name);
            fs::permissions(folder + name, fs::perms::all);
        }
        Strings subjects;
        for (int number = 0; number < count; ++number) {
            const bool is_wanted = number % 100 == 0;
            if (is_wanted) subjects.push_back(std::to_string(number));
            const std::string path = fmt::format("{}/new/{}.x", folder, 1'700'000'000 + number);
            const auto body = base64_entity("text/plain", is_wanted ? "LDBPACKETBEGIN" : "no");
            REQUIRE(append_to_file(path, letter(std::to_string(number), body)));
            fs::permissions(path, fs::perms::all);
        }
        return subjects;
    };
    Inbox inbox{{replace_all(stack("IMAPS"), "INBOX", "Entw%C3%BCrfe"), login_of("carol")}};
    for (const int count : {1400, 150}) {
        const Strings subjects = fill(count);
        CHECK(inbox.scan() == subjects);
        CHECK(inbox.finished);
    }
}

TEST_CASE("a token logs in to both servers", "[.][servers]") {
    Login login = login_of("alice");
    login.token_command = std::exchange(login.password_command, "false");
    CHECK(login_error(stack("SMTP"), login).empty());
    CHECK(scan_error(stack("IMAP"), login).empty());
}

TEST_CASE("a refusal of the sender, or a full mailbox, keeps the mail", "[.][servers]") {
    for (const std::string user : {"quota", "outbound", "sendas", "full"}) {
        const SendFailure failure =
            failure_of(stack("SMTP"), login_of("alice"), user + "@ldb.test");
        CHECK_CONTAINS(lower(failure.reason), user);
        CHECK(failure.kind == temporary);
        CHECK((failure.scope == SendFailure::Scope::recipient) == (user == "full"));
    }
}

TEST_CASE("only a refused recipient is a permanent failure", "[.][servers]") {
    const auto is = [](const SendFailure& failure, SendFailure::Kind kind, std::string_view words) {
        CHECK_CONTAINS(failure.reason, words);
        CHECK(failure.kind == kind);
    };
    const Login login = login_of("alice");
    is(failure_of(stack("SMTP"), login, "nobody@ldb.test"), permanent, "550 5.1.1 no such user");
    is(failure_of(stack("SMTP"), login, "spam@ldb.test"), temporary, "554 5.7.1 looks like spam");
    is(failure_of(stack("SMTP"), login, "unusual@ldb.test"), temporary, "550 5.4.6 Unusual");
    is(failure_of(stack("SMTP"), login, "unusual-early@ldb.test"), temporary, "550 5.4.6 Unusual");
    is(failure_of(stack("SMTP"), login, "odd@ldb.test"), temporary, "554 6.6.0 Error");
    is(failure_of(stack("SMTP"), login, "curt@ldb.test"), temporary, "550 No");
    is(failure_of(stack("SMTP"), login, "curt-early@ldb.test"), permanent, "550 No");
    is(failure_of(stack("SMTP"), login, "later@ldb.test"), temporary, "451 4.3.0 try again later");
    is(failure_of(stack("SMTP"), {.ca_file = stack("CA")}, "bob@ldb.test"), temporary, "530");
    is(failure_of("smtps://" + stack("FAULTY_SMTP"), login, "login@ldb.test"), temporary, "530");
    is(failure_of("http://" + stack("SILENT"), login, "bob@ldb.test"), temporary, "smtps://HOST");
}

TEST_CASE("a login that cannot work says what to fix, and shows no secret", "[.][servers]") {
    Login login = login_of("alice");
    std::string advice;
    SECTION("wrong password") {
        login.password_command = "echo hunter2";
        advice = "the login as alice@ldb.test was refused";
    }
    SECTION("failed command") {
        login.password_command = "echo hunter2; exit 3";
        advice = "passwordcmd exited with status 3";
    }
    SECTION("unknown certificate") {
        login.ca_file.clear();
        advice = "certificate is not trusted";
    }
    const SendFailure failure = failure_of(stack("SMTP"), login, "bob@ldb.test");
    CHECK(failure.kind == temporary);
    for (const std::string& error :
         {failure.reason, scan_error(stack("IMAP"), login), login_error(stack("SMTP"), login)}) {
        CHECK_CONTAINS(error, advice);
        CHECK_FALSE(contains(error, "hunter2"));
    }
}

TEST_CASE("a server without TLS is never told the password", "[.][servers]") {
    const Login login = login_of("alice");
    CHECK_CONTAINS(scan_error("imap://" + stack("PLAIN_IMAP"), login), "offers no TLS");
    CHECK_CONTAINS(failure_of("smtp://" + stack("PLAIN_SMTP"), login, "b@ldb.test").reason,
                   "offers no TLS");
    const std::string overheard = contents_of(stack("FOLDER") + "/overheard");
    CHECK(contains(overheard, "EHLO [127.0.0.1]"));
    CHECK_FALSE((contains(overheard, "AUTH") || contains(overheard, "LOGIN")));
}

TEST_CASE("a server that stalls, hangs up or refuses is an error", "[.][servers]") {
    const Login hasty = login_of("alice", 1s);
    const Login login = login_of("alice");
    const std::string imap = "imaps://" + stack("FAULTY_IMAP");
    const std::string smtp = "smtps://" + stack("FAULTY_SMTP");
    CHECK_CONTAINS(scan_error("imaps://" + stack("SILENT"), hasty), "no answer within 1 second");
    CHECK_CONTAINS(scan_error(imap + "/stall", hasty), "no answer within 1 second");
    CHECK_CONTAINS(scan_error(imap + "/drop", login), "closed the connection");
    CHECK_CONTAINS(scan_error(imap + "/huge", login), "larger than the limit");
    CHECK_CONTAINS(scan_error(stack("IMAP") + "x", login), "Mailbox doesn't exist");
    CHECK_CONTAINS(failure_of(smtp, hasty, "stall@ldb.test").reason, "no answer within 1 second");
    CHECK(failure_of(smtp, login, "drop@ldb.test").kind == temporary);
    CHECK_FALSE(SmtpMailer{smtp, login}.send(outgoing("mute@ldb.test", "x", "x")));
    CHECK(Inbox{{imap + "/nosearch", login}}.scan().size() == 300);
}

TEST_CASE("a wait for a server can be cancelled", "[.][servers]") {
    std::array<int, 2> ends{};
    REQUIRE(pipe(ends.data()) == 0);
    const Descriptor reading{ends[0]};
    const Descriptor writing{ends[1]};
    Login login = login_of("alice", 1h);
    login.cancel_descriptor = reading.number();
    const std::string sign = stack("FOLDER") + "/stalled";
    unlink(sign.c_str());
    const std::jthread canceller{[&](const std::stop_token& ended) {
        while (!status_of(sign) && !ended.stop_requested()) std::this_thread::sleep_for(5ms);
        (void)write_all(writing.number(), "pipe", "!");
    }};
    const int stage = GENERATE(0, 1, 2);
    const std::string error =
        stage == 0 ? scan_error("imap://" + stack("SILENT"), login)
        : stage == 1
            ? scan_error("imaps://" + stack("FAULTY_IMAP") + "/stall", login)
            : failure_of("smtps://" + stack("FAULTY_SMTP"), login, "stall@ldb.test").reason;
    CHECK(error.substr(error.rfind(' ') + 1) == "interrupted");
}

TEST_CASE("a watcher hears of new mail by IDLE, also after a restart", "[.][servers]") {
    Inbox inbox{{stack("IMAP"), login_of("alice")}};
    // The silent server must not keep the watcher from ending.
    Watcher watcher{{inbox.source, {"imap://" + stack("SILENT"), login_of("alice", 1h)}}};
    REQUIRE(watcher.wait(30s, -1));
    inbox.scan();
    CHECK_FALSE(watcher.wait(100ms, -1));
    post("alice@ldb.test", "before");
    REQUIRE(watcher.wait(30s, -1));
    CHECK(inbox.scan() == Strings{"before"});

    while (watcher.wait(100ms, -1)) {
    }
    REQUIRE(kill(std::stoi(stack("PID")), SIGHUP) == 0);
    REQUIRE(watcher.wait(30s, -1));
    for (int tries = 0; tries < 100 && !login_error(stack("SMTP"), login_of("alice")).empty();
         ++tries)
        std::this_thread::sleep_for(100ms);
    post("alice@ldb.test", "after");
    REQUIRE(watcher.wait(30s, -1));
    CHECK(inbox.scan() == Strings{"after"});
}

}  // namespace
}  // namespace ldb::mail
