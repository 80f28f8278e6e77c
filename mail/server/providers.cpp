#include "mail/server/providers.h"

#include <algorithm>
#include <array>
#include <string_view>

#include "base/format.h"
#include "base/text.h"

namespace ldb::mail {
namespace {

enum class LogsInAs { address, local_part, local_part_for_imap, by_sign_in };

struct Listing {
    std::string_view name;
    // One that ends in a dot stands for that name in any country.
    std::string_view domains;
    // The ends of the hosts that take mail for its customers' own domains.
    std::string_view exchangers;
    std::string_view imap;
    std::string_view smtp;
    std::string_view advice;
    LogsInAs login = LogsInAs::address;
};

constexpr std::string_view kAppPassword =
    "Make an app password in your account's security settings; your usual password will not work.";
constexpr std::string_view kEnableImap = "Turn on IMAP access in your mail settings first.";
constexpr std::string_view kEnableOutlookImap =
    "Outlook.com has IMAP off at first. In its Settings, under Mail, Forwarding and IMAP, turn on "
    "\"Let devices and apps use IMAP\".";

// The domains and servers are those of Thunderbird's database, github.com/thunderbird/autoconfig.
constexpr auto kListings = std::to_array<Listing>({
    {"Gmail", "gmail.com googlemail.com jazztel.es nyu.edu", ".google.com .googlemail.com",
     "imaps://imap.gmail.com", "smtps://smtp.gmail.com",
     "Turn on 2-Step Verification, then make an app password in your Google account."},
    {"Outlook.com", "outlook. hotmail. live. livemail.tw msn.com windowslive.com",
     ".olc.protection.outlook.com", "imaps://outlook.office365.com",
     "smtp://smtp-mail.outlook.com:587", kEnableOutlookImap, LogsInAs::by_sign_in},
    {"Microsoft 365", "", ".protection.outlook.com .mx.microsoft", "imaps://outlook.office365.com",
     "smtp://smtp.office365.com:587", "", LogsInAs::by_sign_in},
    {"Yahoo",
     "yahoo.com yahoo.ca yahoo.de yahoo.es yahoo.fr yahoo.it yahoo.se yahoo.co.nz yahoo.co.uk "
     "yahoo.com.ar yahoo.com.au yahoo.com.br yahoo.com.mx ymail.com rocketmail.com cox.net",
     ".am0.yahoodns.net", "imaps://imap.mail.yahoo.com", "smtps://smtp.mail.yahoo.com",
     kAppPassword},
    {"iCloud", "icloud.com me.com mac.com", "", "imaps://imap.mail.me.com",
     "smtp://smtp.mail.me.com:587", "Make an app-specific password in your Apple account.",
     LogsInAs::local_part_for_imap},
    {"Fastmail", "fastmail.com fastmail.fm", ".messagingengine.com", "imaps://imap.fastmail.com",
     "smtps://smtp.fastmail.com", kAppPassword},
    {"Proton", "proton.me protonmail.com protonmail.ch pm.me", ".protonmail.ch",
     "imap://127.0.0.1:1143", "smtp://127.0.0.1:1025",
     "Start Proton Mail Bridge, export its TLS certificate in its settings, and use the password "
     "that it shows."},
    {"AOL",
     "aol.com aol.de aol.es aol.fr aol.it aol.se aol.co.nz aol.co.uk aol.com.ar aol.com.au "
     "aol.com.br aol.com.mx aim.com compuserve.com cs.com netscape.com netscape.net wmconnect.com",
     ".gm0.yahoodns.net", "imaps://imap.aol.com", "smtps://smtp.aol.com", kAppPassword},
    {"Verizon", "verizon.net", "", "imaps://imap.aol.com", "smtps://smtp.aol.com",
     "AOL keeps Verizon's mail. Make an app password in your AOL account's security settings."},
    {"AT&T",
     "att.net ameritech.net bellsouth.net currently.com flash.net nvbell.net pacbell.net "
     "prodigy.net sbcglobal.net snet.net swbell.net wans.net",
     "", "imaps://imap.mail.att.net", "smtps://smtp.mail.att.net",
     "Make a secure mail key in your AT&T profile; your usual password will not work."},
    {"GMX",
     "gmx.net gmx.de gmx.at gmx.ch gmx.eu gmx.biz gmx.info gmx.org email.gmx mail.gmx mein.gmx", "",
     "imaps://imap.gmx.net", "smtps://mail.gmx.net", kEnableImap},
    {"GMX",
     "gmx.com gmx.ca gmx.cn gmx.es gmx.fr gmx.hk gmx.ie gmx.it gmx.li gmx.ph gmx.pt gmx.ru gmx.se "
     "gmx.sg gmx.tm gmx.tw gmx.us gmx.co.in gmx.co.uk gmx.com.br gmx.com.my gmx.com.tr",
     "", "imaps://imap.gmx.com", "smtp://mail.gmx.com:587", kEnableImap},
    {"WEB.DE", "web.de", "", "imaps://imap.web.de", "smtp://smtp.web.de:587", kEnableImap,
     LogsInAs::local_part},
    {"Zoho", "zoho.com zohomail.com", "", "imaps://imap.zoho.com", "smtps://smtp.zoho.com",
     kEnableImap},
    {"Yandex", "yandex.com yandex.ru yandex.by yandex.kz yandex.net yandex.ua ya.ru narod.ru", "",
     "imaps://imap.yandex.com", "smtps://smtp.yandex.com", kAppPassword},
});

bool is_domain_of(std::string_view listed, std::string_view domain) {
    if (!listed.ends_with('.')) return listed == domain;
    if (!domain.starts_with(listed)) return false;
    domain.remove_prefix(listed.size());
    const std::size_t country = domain.find('.') + 1;
    return domain == "com" || (domain.size() - country == 2 &&
                               is_one_of(domain.substr(0, country), {"", "co.", "com."}));
}

std::optional<Provider> listed_provider(const Address& address, std::string_view Listing::*names,
                                        auto fits) {
    const auto* listing = std::ranges::find_if(kListings, [&](const Listing& one) {
        return std::ranges::any_of(split_words(one.*names), fits);
    });
    if (listing == kListings.end()) return std::nullopt;
    const std::string local{address.local_part()};
    const std::string user = listing->login == LogsInAs::local_part_for_imap ? local + '@' : "";
    return Provider{.name = std::string{listing->name},
                    .imap = replace_all(listing->imap, "://", "://" + user) + "/INBOX",
                    .smtp = std::string{listing->smtp},
                    .login = listing->login == LogsInAs::local_part ? local : address.text(),
                    .advice = std::string{listing->advice},
                    .needs_sign_in = listing->login == LogsInAs::by_sign_in};
}

std::optional<ServerRecord> best_record(const Resolver& resolve, const std::string& name,
                                        RecordKind kind) {
    std::vector<ServerRecord> records = resolve(name, kind);
    std::erase_if(records, [](const ServerRecord& record) {
        const auto fits = [](char c) { return is_alphanumeric(c) || c == '-' || c == '.'; };
        return record.host.size() < 2 || !std::ranges::all_of(record.host, fits);
    });
    if (records.empty()) return std::nullopt;
    return *std::ranges::min_element(records, {}, &ServerRecord::priority);
}

// TLS from the start is preferred (RFC 8314), and its service and scheme both end in an 's'.
std::string announced_url(const Resolver& resolve, const std::string& domain,
                          std::string_view service, std::string_view scheme) {
    for (const std::string_view secure : {"s", ""}) {
        const std::string name = fmt::format("_{}{}._tcp.{}", service, secure, domain);
        if (const auto record = best_record(resolve, name, RecordKind::srv)) {
            return fmt::format("{}{}://{}:{}", scheme, secure, record->host, record->port);
        }
    }
    return "";
}

// RFC 6761 keeps these out of the name service.
bool is_reserved(const std::string& domain) {
    return is_one_of(domain.substr(domain.rfind('.') + 1),
                     {"", "test", "invalid", "example", "localhost"}) ||
           is_one_of(domain, {"example.com", "example.net", "example.org"});
}

}  // namespace

std::optional<Provider> provider_for(const Address& address, const Resolver& resolve) {
    const std::string domain = lower(address.domain());
    auto known = listed_provider(address, &Listing::domains, [&](std::string_view listed) {
        return is_domain_of(listed, domain);
    });
    if (known || is_reserved(domain)) return known;

    const std::string imap = announced_url(resolve, domain, "imap", "imap");
    const std::string smtp =
        imap.empty() ? "" : announced_url(resolve, domain, "submission", "smtp");
    if (!smtp.empty()) {
        // A large provider's advice and way of logging in hold for its customers' domains too.
        const std::string server = lower(imap.substr(0, imap.rfind(':')));
        Provider provider = listed_provider(address, &Listing::imap, [&](std::string_view listed) {
                                return listed == server;
                            }).value_or(Provider{.login = address.text()});
        provider.imap = imap + "/INBOX";
        provider.smtp = smtp;
        return provider;
    }
    const auto exchanger = best_record(resolve, domain, RecordKind::mx);
    if (!exchanger) return std::nullopt;
    return listed_provider(address, &Listing::exchangers, [&](std::string_view ending) {
        return lower(exchanger->host).ends_with(ending);
    });
}

}  // namespace ldb::mail
