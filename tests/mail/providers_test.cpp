#include "mail/server/providers.h"

#include <map>

#include "base/encodings.h"
#include "base/text.h"
#include "mail/server/oauth.h"
#include "support/catch.h"
#include "support/scratch.h"

namespace ldb::mail {
namespace {

using Zone = std::map<std::string, std::vector<ServerRecord>>;

std::optional<Provider> found_for(std::string_view address, const Zone& zone = {}) {
    return provider_for(*Address::parse(address), [&](const std::string& name, RecordKind kind) {
        CHECK((kind == RecordKind::srv) == name.starts_with('_'));
        return zone.contains(name) ? zone.at(name) : std::vector<ServerRecord>{};
    });
}

TEST_CASE("a large provider is known by the address's domain, with its way of logging in") {
    CHECK(found_for("a@GMail.com").value().imap == "imaps://imap.gmail.com/INBOX");
    for (const std::string domain : {"hotmail.com", "outlook.com.br", "live.co.uk", "hotmail.se"}) {
        CHECK(found_for("a@" + domain).value().needs_sign_in);
    }
    CHECK(found_for("ann@icloud.com").value().imap == "imaps://ann@imap.mail.me.com/INBOX");
    CHECK(found_for("ann@icloud.com").value().login == "ann@icloud.com");
    CHECK(found_for("ann@web.de").value().login == "ann");
    for (const char* other : {"a@notgmail.com", "a@live.club.de", "a@outlook.company", "a"})
        CHECK_FALSE(found_for(other));
}

TEST_CASE("a provider's other brands and countries lead to the right servers, with no look-up") {
    const auto check = [](std::string_view domains, std::string_view imap, std::string_view smtp) {
        for (const std::string_view domain : split_words(domains)) {
            CAPTURE(domain);
            const Provider provider = found_for("ann@" + std::string{domain}).value();
            CHECK(provider.imap == "imaps://" + std::string{imap} + "/INBOX");
            CHECK_CONTAINS(provider.smtp, "://" + std::string{smtp});
            CHECK_FALSE(provider.advice.empty());
        }
    };
    check("aim.com aol.co.uk aol.com.mx netscape.net cs.com verizon.net", "imap.aol.com",
          "smtp.aol.com");
    check("gmx.co.uk gmx.us gmx.fr gmx.com.tr", "imap.gmx.com", "mail.gmx.com");
    check("gmx.de gmx.eu gmx.org mein.gmx", "imap.gmx.net", "mail.gmx.net");
    check("rocketmail.com yahoo.com.au yahoo.se cox.net", "imap.mail.yahoo.com",
          "smtp.mail.yahoo.com");
    check("att.net sbcglobal.net bellsouth.net currently.com", "imap.mail.att.net",
          "smtp.mail.att.net");
    check("ya.ru yandex.kz narod.ru", "imap.yandex.com", "smtp.yandex.com");
    check("livemail.tw", "outlook.office365.com", "smtp-mail.outlook.com");
    // It has the name, but is another company with other servers.
    CHECK_FALSE(found_for("ann@yahoo.co.jp"));
}

TEST_CASE("AOL's customers are told from Yahoo's by who takes their mail") {
    CHECK(found_for("a@club.org", {{"club.org", {{0, "mx-aol.mail.gm0.yahoodns.net"}}}})
              .value()
              .name == "AOL");
    CHECK(found_for("a@club.org", {{"club.org", {{0, "mta5.am0.yahoodns.net"}}}}).value().name ==
          "Yahoo");
}

TEST_CASE("SRV records come before MX, and TLS from the start before STARTTLS") {
    Zone zone{{"club.org", {{10, "ASPMX.L.Google.com"}, {20, "backup.club.org"}}},
              {"_imaps._tcp.club.org", {{5, "old.club.org", 993}, {1, "in.club.org", 9993}}},
              {"_imap._tcp.club.org", {{0, "plain.club.org", 143}}},
              {"_submissions._tcp.club.org", {{0, "", 0}}},
              {"_submission._tcp.club.org", {{0, "out.club.org", 587}}}};
    CHECK(found_for("a@club.org", zone).value().imap == "imaps://in.club.org:9993/INBOX");
    CHECK(found_for("a@club.org", zone).value().smtp == "smtp://out.club.org:587");
    zone["_submission._tcp.club.org"] = {{0, "x\nsendcmd=rm", 587}};
    CHECK(found_for("a@club.org", zone).value().name == "Gmail");
    zone["club.org"] = {{0, "club-org.mail.protection.outlook.com"}};
    CHECK(found_for("a@club.org", zone).value().smtp == "smtp://smtp.office365.com:587");
    zone["club.org"] = {{0, "mx.notgoogle.com"}};
    CHECK_FALSE(found_for("a@club.org", zone));
}

TEST_CASE("a reserved domain is never looked up") {
    int lookups = 0;
    for (const char* address : {"a@ldb.test", "a@example.org", "a"}) {
        provider_for(*Address::parse(address), [&](const std::string&, RecordKind) {
            ++lookups;
            return std::vector<ServerRecord>{};
        });
    }
    CHECK(lookups == 0);
}

TEST_CASE("a DNS answer is read with its compressed names, and a cut one as far as it goes") {
    const std::string answer = from_hex(
                                   "000181800001000200000000"
                                   "04636c7562047465737400"
                                   "00210001"
                                   "c00c00050001000000ff0002"
                                   "c00c"
                                   "c00c00210001000000ff000b"
                                   "0003000003e1"
                                   "02696ec00c")
                                   .value();
    const auto records = records_in(answer, RecordKind::srv);
    REQUIRE(records.size() == 1);
    CHECK(records[0].priority == 3);
    CHECK(records[0].host == "in.club.test");
    CHECK(records[0].port == 993);
    for (std::size_t size = 0; size < answer.size(); ++size) {
        CHECK(records_in(answer.substr(0, size), RecordKind::srv).empty());
    }
}

TEST_CASE("signing in does not write over a file that holds no tokens") {
    const test::Scratch scratch;
    const Login login{.oauth = {.token_file = scratch.write("thesis", "Chapter 1")}};
    CHECK_CONTAINS(test::refusal(sign_in(login, {})), "thesis was not written by ldb");
}

}  // namespace
}  // namespace ldb::mail
