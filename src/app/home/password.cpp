#include "app/home/password.h"

#include <array>

#include "base/encodings.h"
#include "base/files.h"
#include "base/format.h"
#include "base/shell.h"

namespace ldb::app {
namespace {

struct Keyring {
    // The secret is in $text and, in hexadecimal, $hex. It reaches the program on standard input,
    // since any user can see its arguments. {0} is the account.
    std::string_view store;
    std::string_view fetch;
};

// The Secret Service of GNOME and KDE, and the keychain of macOS.
constexpr std::array<Keyring, 2> kKeyrings{{
    {R"(printf %s "$text" | secret-tool store --label=ldb service ldb account {0})",
     "secret-tool lookup service ldb account {0}"},
    {R"(echo "add-generic-password -U -s ldb -a {0} -X $hex" | security -i)",
     "security find-generic-password -s ldb -a {0} -w"},
}};

// Never the file of another set of settings, which may still be in use.
std::string free_name(const Settings& settings) {
    std::string name = ".ldbpassword";
    for (int number = 2; status_of(settings.home + '/' + name); ++number)
        name = fmt::format(".ldbpassword{}", number);
    return name;
}

}  // namespace

Result<KeptPassword> keep_password(const Settings& settings, const std::string& password) {
    const std::string account = to_percent_encoded(settings.my_address.text());
    for (const auto& [store, fetch] : kKeyrings) {
        // Out of the environment, which a keyring's daemon might inherit and keep.
        const std::string script =
            "unset text hex; text=$LDB_TEXT hex=$LDB_HEX; unset LDB_TEXT LDB_HEX; " +
            fmt::format(fmt::runtime(store), account);
        if (!run_captured(
                {script, settings.home, {{"LDB_TEXT", password}, {"LDB_HEX", to_hex(password)}}},
                settings.patience))
            continue;
        const std::string command = fmt::format(fmt::runtime(fetch), account);
        const auto kept = run_captured({command, settings.home}, settings.patience);
        if (kept && (*kept == password || *kept == password + '\n')) return KeptPassword{command};
    }
    const std::string name = free_name(settings);
    const std::string path = settings.home + '/' + name;
    if (const Status made = create_file_once(path, password + '\n'); !made) return made.error();
    return KeptPassword{"cat ~/" + name, path};
}

}  // namespace ldb::app
