// The user's .ldbrc. ldbrc(5) describes each setting.
#pragma once

#include <chrono>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/address.h"
#include "base/result.h"
#include "engine/player/player.h"
#include "protocol/terms.h"

namespace ldb::app {

enum class InitialBoard { before, after, current };
// Whose invitations are accepted without asking.
enum class Trust { none, known, all };
enum class Player { human, computer };
enum class Screen { standard, of_1993 };
enum class HomeSide { right, left };

struct MailFile {
    // A full path, a pattern or a URL.
    std::string location;
    // Only a file that was not named by an absolute path is ever deleted.
    bool may_delete = false;
};

// All paths are full paths.
struct Settings {
    std::string home;
    // The file that these came from, or would have.
    std::string path;

    std::string my_name;
    Address my_address;
    std::string game_file;
    std::string backup_file;
    std::string people_file;
    std::string lock_file;
    std::string temp_file;
    std::string key_file;
    std::string audit_file;
    std::string study_file;

    std::vector<MailFile> mail_files;
    // A name, the full path of a Maildir, or empty for none.
    std::string folder;
    // Where my own turns are mailed, to be played by reply.
    Address phone;
    // Where the published pages are served, with no slash at its end; or empty.
    std::string site;
    bool review = false;
    bool delete_mail = false;
    std::string send_command;
    std::string smtp;
    std::string user;
    std::string password_command;
    std::string token_command;
    std::string client_id;
    std::string oauth_url;
    std::string token_file;
    std::string ca_file;
    std::chrono::seconds patience{};
    int timeout_days = 0;
    // Mails in any 24 hours; 0 for no limit.
    int quota = 0;
    std::string notify_command;

    Trust accept = Trust::known;
    // Fingerprints.
    std::vector<std::string> directors;

    // As the file names it. Otherwise `has_direction` decides.
    std::optional<Screen> screen;
    // The file gives a direction, which only the screen of 1993 has.
    bool has_direction = false;
    HomeSide home_side = HomeSide::right;
    std::string colors;
    protocol::Direction direction = protocol::Direction::up;
    InitialBoard initial_board = InitialBoard::current;
    bool autoroll = false;
    bool automove = false;
    bool autosend = false;
    int autodouble = 0;
    bool crawford = false;
    protocol::TimeControl clock;
    int super_key = 0;
    std::string super_command;
    bool beep = false;
    engine::Level level = engine::Level::expert;
    bool tutor = false;
    Player player = Player::human;

    std::vector<std::string> warnings;
};

struct SettingHelp {
    std::string_view name;
    std::string_view preset;
    std::string_view meaning;
};
std::vector<SettingHelp> setting_help();

// `path` is for messages.
Result<Settings> parse_settings(std::string_view bytes, const std::string& home,
                                const std::string& path);
// With no file there, the defaults.
Result<Settings> load_settings(const std::string& home, const std::string& path);

// Whether there is enough to play by mail.
Status check_mail_settings(const Settings& settings);

// For the options that override a setting.
Result<protocol::Direction> parse_direction(std::string_view text);
Result<engine::Level> parse_level(std::string_view text);

}  // namespace ldb::app
