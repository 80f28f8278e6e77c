#include "mail/server/providers.h"

#include <array>
#include <string_view>

#include "base/format.h"
#include "base/text.h"

namespace ldb::mail {
namespace {

struct Listing {
    std::string_view name;
    std::string_view domains;
    std::string_view imap_host;
    std::string_view smtp;
    std::string_view advice;
    bool needs_token = false;
};

constexpr std::string_view kAppPassword =
    "Make an app password in your account's security settings; your usual password will not work.";
constexpr std::string_view kEnableImap = "Turn on IMAP access in your mail settings first.";

constexpr auto kListings = std::to_array<Listing>({
    {"Gmail", "gmail.com googlemail.com", "imap.gmail.com", "smtps://smtp.gmail.com",
     "Turn on 2-Step Verification, then make an app password in your Google account."},
    {"Outlook.com",
     "outlook.com outlook.de outlook.fr outlook.es hotmail.com hotmail.co.uk hotmail.de hotmail.fr "
     "hotmail.es hotmail.it live.com live.co.uk live.de live.fr msn.com",
     "outlook.office365.com", "smtp://smtp-mail.outlook.com:587",
     "Outlook.com takes no passwords: set tokencmd to a command that prints an OAuth token.", true},
    {"Yahoo", "yahoo.com yahoo.co.uk yahoo.ca yahoo.de yahoo.fr yahoo.es yahoo.it ymail.com",
     "imap.mail.yahoo.com", "smtps://smtp.mail.yahoo.com", kAppPassword},
    {"iCloud", "icloud.com me.com mac.com", "imap.mail.me.com", "smtp://smtp.mail.me.com:587",
     "Make an app-specific password in your Apple account."},
    {"Fastmail", "fastmail.com fastmail.fm", "imap.fastmail.com", "smtps://smtp.fastmail.com",
     kAppPassword},
    {"AOL", "aol.com", "imap.aol.com", "smtps://smtp.aol.com", kAppPassword},
    {"GMX", "gmx.net gmx.de gmx.at gmx.ch", "imap.gmx.net", "smtps://mail.gmx.net", kEnableImap},
    {"GMX", "gmx.com", "imap.gmx.com", "smtp://mail.gmx.com:587", kEnableImap},
    {"WEB.DE", "web.de", "imap.web.de", "smtp://smtp.web.de:587", kEnableImap},
    {"Zoho", "zoho.com zohomail.com", "imap.zoho.com", "smtps://smtp.zoho.com", kEnableImap},
    {"Yandex", "yandex.com yandex.ru", "imap.yandex.com", "smtps://smtp.yandex.com", kAppPassword},
});

}  // namespace

std::optional<Provider> provider_for(const Address& address) {
    for (const Listing& listing : kListings) {
        for (const std::string_view domain : split_words(listing.domains)) {
            if (!equals_any_case(domain, address.domain())) continue;
            return Provider{
                std::string{listing.name}, fmt::format("imaps://{}/INBOX", listing.imap_host),
                std::string{listing.smtp}, std::string{listing.advice}, listing.needs_token};
        }
    }
    return std::nullopt;
}

}  // namespace ldb::mail
