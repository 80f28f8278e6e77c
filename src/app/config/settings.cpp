#include "app/config/settings.h"

#include <algorithm>
#include <array>

#include "app/config/config_lines.h"
#include "base/files.h"
#include "base/format.h"
#include "base/printable.h"
#include "base/text.h"
#include "protocol/packet.h"

namespace ldb::app {
namespace {

using Text = std::string_view;

Result<int> choose(Text text, const std::vector<std::string>& names) {
    const auto found = std::ranges::find(names, lower(bare_word(text)));
    if (found == names.end()) return Error{"use " + join_choices(names)};
    return static_cast<int>(found - names.begin());
}

template <class Target, class Value>
Status assign(Target& target, const Result<Value>& value) {
    if (!value) return value.error();
    target = static_cast<Target>(*value);
    return {};
}

Result<int> parse_number(Text text, int least, int most) {
    if (const auto number = parse_int(bare_word(text), least, most)) return *number;
    return Error{fmt::format("use a whole number from {} to {}", least, most)};
}

Result<bool> parse_switch(Text text) {
    const auto word = choose(text, {"no", "yes", "n", "y", "off", "on", "false", "true", "0", "1"});
    if (!word) return Error{"use yes or no"};
    return *word % 2 == 1;
}

bool is_under_home(Text path) {
    return path.starts_with("~/") || path.starts_with("$HOME/");
}

std::string full_path(const Settings& settings, Text path) {
    if (is_under_home(path)) path.remove_prefix(path.find('/') + 1);
    if (path.empty() || path.starts_with('/')) return std::string{path};
    return fmt::format("{}/{}", settings.home, path);
}

// Empty for a text that is not a URL of that kind.
Result<std::string> parse_url(Text text, const std::string& scheme) {
    const std::size_t mark = text.find("://");
    if (mark == Text::npos) return std::string{};
    const std::string given = lower(text.substr(0, mark));
    if (given != scheme && given != scheme + 's') {
        return Error{fmt::format("use {0}s://host or {0}://host", scheme)};
    }
    return given + std::string{text.substr(mark)};
}

template <std::string Settings::*kMember>
Status set_path(Settings& settings, Text text) {
    settings.*kMember = full_path(settings, unquoted(text));
    return {};
}

template <std::string Settings::*kMember>
Status set_command(Settings& settings, Text text) {
    settings.*kMember = text;
    return {};
}

template <std::string Settings::*kMember>
Status set_word(Settings& settings, Text text) {
    settings.*kMember = bare_word(text);
    return {};
}

template <bool Settings::*kMember>
Status set_switch(Settings& settings, Text text) {
    return assign(settings.*kMember, parse_switch(text));
}

Status set_name(Settings& settings, Text text) {
    settings.my_name = printable(bare_name(text));
    if (settings.my_name.size() <= protocol::kLongestName) return {};
    return Error{fmt::format("use at most {} bytes", protocol::kLongestName)};
}

Status set_address(Settings& settings, Text text) {
    if (assign(settings.my_address, Address::parse_typed(bare_word(text)))) return {};
    return Error{"use an address such as name@example.org, of letters, digits and ._+'=-"};
}

Status set_site(Settings& settings, Text text) {
    const auto url = parse_url(bare_word(text), "http");
    const bool is_plain =
        url && is_ascii(*url) && url->find_first_of("#?\"<> ") == std::string::npos;
    if (!is_plain || url->empty() || url->ends_with("://"))
        return Error{"use the address of the published folder, such as https://example.org/club"};
    settings.site = *url;
    for (const Text ending : {"/index.html", "/play.html", "/"}) {
        if (settings.site.ends_with(ending))
            settings.site.resize(settings.site.size() - ending.size());
    }
    return {};
}

Status set_phone(Settings& settings, Text text) {
    if (assign(settings.phone, Address::parse_typed(bare_word(text)))) return {};
    return Error{"use the address that your phone reads, such as name@example.org"};
}

Status add_mail_file(Settings& settings, Text text) {
    text = unquoted(text);
    const auto url = parse_url(text, "imap");
    if (!url) return url.error();
    const bool is_relative = url->empty() && !text.starts_with('/') && !is_under_home(text);
    settings.mail_files.push_back({url->empty() ? full_path(settings, text) : *url, is_relative});
    return {};
}

Status set_folder(Settings& settings, Text text) {
    const Text path = unquoted(text);
    const bool is_path = path.starts_with('/') || is_under_home(path);
    std::string& name = settings.folder =
        is_path ? full_path(settings, path) : std::string{bare_name(text)};
    while (name.size() > 1 && name.ends_with('/')) name.pop_back();
    if (is_path) return {};
    if (equals_any_case(name, "INBOX"))
        return Error{"use a folder other than the inbox, such as ldb"};
    if (printable(name) != name || name.starts_with('.') ||
        contains_any(name, {"*", "%", "://", ".."})) {
        return Error{"use a plain name, such as ldb or Games/Backgammon"};
    }
    return {};
}

Status set_smtp(Settings& settings, Text text) {
    if (!contains(text, "://")) return Error{"use smtps://host or smtp://host:587"};
    return assign(settings.smtp, parse_url(bare_word(text), "smtp"));
}

Status add_director(Settings& settings, Text text) {
    const auto fingerprint = protocol::parse_fingerprint(bare_word(text));
    if (!fingerprint) {
        return Error{"use the fingerprint that the director's ldb -fingerprint shows"};
    }
    settings.directors.push_back(*fingerprint);
    return {};
}

Status set_screen(Settings& settings, Text text) {
    return assign(settings.screen.emplace(), choose(text, {"standard", "1993"}));
}

Status set_colors(Settings& settings, Text text) {
    settings.colors = bare_word(text);
    return protocol::check_colors(settings.colors);
}

Status set_autodouble(Settings& settings, Text text) {
    return assign(settings.autodouble, parse_number(text, 0, protocol::kMostAutodoubles));
}

struct Setting {
    SettingHelp help;
    Status (*set)(Settings&, Text);
};

using S = Settings;

// clang-format off
constexpr std::array<Setting, 48> kSettings{{
    {{"myname", "", "your name, as opponents see it"}, set_name},
    {{"myaddr", "", "your mail address"}, set_address},
    {{"mailfile", "ldb.rcv", "file, pattern, Maildir or IMAP URL; may repeat"}, add_mail_file},
    {{"folder", "", "ldb's own mail folder, for answered turns"}, set_folder},
    {{"delmail", "no", "delete files that held only moves"}, set_switch<&S::delete_mail>},
    {{"sendcmd", "mail -s '$s' $a < $f", "command that sends a mail"},
     set_command<&S::send_command>},
    {{"smtp", "", "server to send through, in place of sendcmd"}, set_smtp},
    {{"user", "", "login for IMAP and SMTP, if not myaddr"},
     [](S& s, Text text) { return set_command<&S::user>(s, bare_name(text)); }},
    {{"passwordcmd", "", "command that prints the password"}, set_command<&S::password_command>},
    {{"tokencmd", "", "command that prints an OAuth token"}, set_command<&S::token_command>},
    {{"clientid", "", "your application's id, for Microsoft's sign-in"}, set_word<&S::client_id>},
    {{"oauthurl", "https://login.microsoftonline.com/common/oauth2/v2.0/", "where that is done"},
     set_word<&S::oauth_url>},
    {{"cafile", "", "more certificates to trust"}, set_path<&S::ca_file>},
    {{"patience", "30", "seconds to wait for a server or command"},
     [](S& s, Text text) { return assign(s.patience, parse_number(text, 1, 3600)); }},
    {{"timeout", "7", "days before an automatic resend; 0 for never"},
     [](S& s, Text text) { return assign(s.timeout_days, parse_number(text, 0, 3650)); }},
    {{"quota", "0", "most mails to send in 24 hours; 0 for no limit"},
     [](S& s, Text text) { return assign(s.quota, parse_number(text, 0, 1'000'000)); }},
    {{"phone", "", "address to which your turns go, to play by reply"}, set_phone},
{{"site", "", "URL of the output of -publish, for play by touch"}, set_site},
{{"review", "yes", "send a guest a report after each match"}, set_switch<&S::review>},
    {{"notifycmd", "", "run by the daemon when it is your turn"}, set_command<&S::notify_command>},
    {{"accept", "known", "invitations to accept unasked: none, known, all"},
     [](S& s, Text text) { return assign(s.accept, choose(text, {"none", "known", "all"})); }},
    {{"director", "", "fingerprint of a trusted director; may repeat"}, add_director},
    {{"screen", "", "standard, or 1993 for the original"}, set_screen},
    {{"home", "right", "the side of your home board: right or left"},
     [](S& s, Text text) { return assign(s.home_side, choose(text, {"right", "left"})); }},
    {{"colors", "rw", "your letter and your opponent's"}, set_colors},
    {{"direction", "up", "up or down, on the screen of 1993"},
     [](S& s, Text text) { return assign(s.direction, parse_direction(text)); }},
    {{"initialboard", "current", "board shown first: before, after or current"},
     [](S& s, Text text) {
         return assign(s.initial_board, choose(text, {"before", "after", "current"}));
     }},
    {{"autoroll", "yes", "roll for you when you cannot double"}, set_switch<&S::autoroll>},
    {{"automove", "no", "put a forced play on the board"}, set_switch<&S::automove>},
    {{"autosend", "no", "send dances and forced plays"}, set_switch<&S::autosend>},
    {{"autodouble", "0", "tied opening rolls that may double the stake"}, set_autodouble},
    {{"crawford", "no", "your matches have the Crawford rule"}, set_switch<&S::crawford>},
    {{"clock", "none", "the clock at tables that you start"},
     [](S& s, Text text) { return assign(s.clock, protocol::parse_time_control(bare_word(text))); }},
    {{"superkey", "", "decimal code of a key that hides the board"},
     [](S& s, Text text) { return assign(s.super_key, parse_number(text, 0, 127)); }},
    {{"supercmd", "", "what that key runs, if not your shell"}, set_command<&S::super_command>},
    {{"beep", "no", "beep when the opponent has moved"}, set_switch<&S::beep>},
    {{"level", "expert", "the computer's strength"},
     [](S& s, Text text) { return assign(s.level, parse_level(text)); }},
    {{"tutor", "no", "ask before a blunder against the computer"}, set_switch<&S::tutor>},
    {{"player", "human", "computer makes the daemon play your games"},
     [](S& s, Text text) { return assign(s.player, choose(text, {"human", "computer"})); }},
    {{"gamefile", ".ldbdata", "the database of tables"}, set_path<&S::game_file>},
    {{"backupfile", ".oldldbdata", "its daily copy"}, set_path<&S::backup_file>},
    {{"studyfile", ".ldbstudy", "analyses, progress and drills"}, set_path<&S::study_file>},
    {{"peoplefile", ".ldbpeople", "the address book"}, set_path<&S::people_file>},
    {{"keyfile", ".ldbkey", "your secret key; back it up"}, set_path<&S::key_file>},
    {{"tokenfile", ".ldbtoken", "the tokens of that sign-in"}, set_path<&S::token_file>},
    {{"lockfile", ".ldb_lock", "stops a second screen"}, set_path<&S::lock_file>},
    {{"tempfile", "ldb.tmp", "base name of the files for sendcmd"}, set_path<&S::temp_file>},
    {{"auditfile", "", "a running transcript of all play"}, set_path<&S::audit_file>},
}};
// clang-format on

const Setting* find_setting(Text name) {
    const auto* found = std::ranges::find_if(
        kSettings, [&](const Setting& setting) { return setting.help.name == name; });
    return found == kSettings.end() ? nullptr : found;
}

std::string unknown_name_warning(const ConfigLine& line) {
    std::vector<std::string> names;
    names.reserve(kSettings.size());
    for (const Setting& setting : kSettings) names.emplace_back(setting.help.name);
    const auto guess = nearest(line.name, names);
    return fmt::format("\"{}\" is not a setting and is ignored{}",
                       clipped(printable(line.name), 40),
                       guess ? "; did you mean " + *guess + '?' : "");
}

// One file under two names would have one use destroy the other.
Status check_files_differ(const Settings& s) {
    const std::array files{&s.game_file,  &s.backup_file, &s.people_file, &s.key_file,
                           &s.audit_file, &s.token_file,  &s.study_file,  &s.path};
    for (const std::string* file : files) {
        const auto is_same = [&](const std::string* other) { return *other == *file; };
        if (!file->empty() && std::ranges::count_if(files, is_same) > 1) {
            return Error{
                fmt::format("{}: {} is named for two purposes; gamefile, backupfile, "
                            "studyfile, peoplefile, keyfile, tokenfile and auditfile must differ",
                            s.path, *file)};
        }
    }
    return {};
}

}  // namespace

std::vector<SettingHelp> setting_help() {
    std::vector<SettingHelp> help;
    help.reserve(kSettings.size());
    for (const Setting& setting : kSettings) help.push_back(setting.help);
    return help;
}

Result<Settings> parse_settings(Text bytes, const std::string& home, const std::string& path) {
    Settings settings{.home = home, .path = path};
    std::vector<const Setting*> given;
    for (const ConfigLine& line : parse_config_lines(bytes)) {
        if (line.kind == ConfigLine::Kind::blank || line.kind == ConfigLine::Kind::comment) {
            continue;
        }
        const std::string place = fmt::format("{}:{}: ", path, line.line);
        const Setting* setting = find_setting(line.name);
        if (setting == nullptr) {
            settings.warnings.push_back(place + unknown_name_warning(line));
        } else if (line.kind == ConfigLine::Kind::malformed) {
            return Error{fmt::format("{}write it as {}=value", place, line.name)};
        } else if (!unquoted(line.value).empty()) {
            if (const Status set = setting->set(settings, line.value); !set) {
                return Error{fmt::format("{}{} is \"{}\"; {}", place, line.name,
                                         clipped(printable(line.value), 60), set.error().message)};
            }
            given.push_back(setting);
        }
    }
    for (const Setting& setting : kSettings) {
        if (setting.help.preset.empty() || std::ranges::count(given, &setting) > 0) continue;
        if (const Status set = setting.set(settings, setting.help.preset); !set) return set.error();
    }
    settings.has_direction = std::ranges::count(given, find_setting("direction")) > 0;
    if (const Status distinct = check_files_differ(settings); !distinct) return distinct.error();
    if (settings.user.empty()) settings.user = settings.my_address.text();
    return settings;
}

Result<Settings> load_settings(const std::string& home, const std::string& path) {
    if (!status_of(path)) return parse_settings("", home, path);
    const auto bytes = read_file(path, kMegabyte);
    if (!bytes) return bytes.error();
    return parse_settings(*bytes, home, path);
}

Status check_mail_settings(const Settings& settings) {
    if (!settings.my_name.empty() && !settings.my_address.empty()) return {};
    return Error{fmt::format(
        "to play by mail, set myname and myaddr in {}; ldb -setup asks for them", settings.path)};
}

Result<protocol::Direction> parse_direction(Text text) {
    const auto index = choose(text, {"up", "down"});
    if (!index) return index.error();
    return static_cast<protocol::Direction>(*index);
}

Result<engine::Level> parse_level(Text text) {
    constexpr int kLevels = static_cast<int>(engine::Level::expert);
    std::vector<std::string> names;
    for (int number = 1; number <= kLevels; ++number) {
        const auto level = static_cast<engine::Level>(number);
        names.emplace_back(name_of(level));
        if (parse_number(text, number, number) || choose(text, {names.back()})) return level;
    }
    return Error{fmt::format("use 1 to {}, or {}", kLevels, join_choices(names))};
}

}  // namespace ldb::app
