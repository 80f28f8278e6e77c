#include "cli/program/option_table.h"

#include <algorithm>
#include <array>

#include "app/config/settings.h"
#include "base/format.h"
#include "base/text.h"
#include "cli/commands/commands.h"
#include "cli/console/console.h"
#include "cli/files/opening.h"
#include "cli/files/position_source.h"
#include "cli/program/help.h"
#include "cli/screens/control.h"
#include "cli/screens/demo.h"
#include "cli/screens/drill.h"
#include "cli/screens/play_screen.h"
#include "cli/setup/first_run.h"
#include "club/event.h"
#include "engine/search/depth.h"
#include "protocol/clock.h"
#include "study/problems.h"

namespace ldb::cli {
namespace {

using Text = std::string_view;

constexpr Text kStarting = "start remotestart";
constexpr int kMostTrials = 1'000'000;

template <auto kParse>
Status parses(Text text) {
    const auto parsed = kParse(text);
    return parsed ? Status{} : parsed.error();
}

template <int kLeast, int kMost>
Status is_number(Text text) {
    if (parse_int(text, kLeast, kMost)) return {};
    return Error{fmt::format("use a whole number from {} to {}", kLeast, kMost)};
}

Status run_plain(const Options& options) {
    if (options.has("say")) return run_do(options);
    if (options.has("play")) return run_screen(options);
    return options.has("read") || !tui::Terminal::is_available() ? run_read(options)
                                                                 : run_screen(options);
}

Status run_help(const Options& options) {
    const auto text = help_text(all_options(), options.operand(0));
    print(text ? *text : *help_text(all_options(), ""));
    if (!text) warn(text.error().message);
    return {};
}

Status run_version(const Options& /*options*/) {
    print_line("ldb " LDB_VERSION);
    return {};
}

// For a command that does not open the mail itself.
template <Status (*Look)(const Options&)>
Status after_reading(const Options& options) {
    const Status read = read_first(options);
    return read ? Look(options) : read;
}

// clang-format off
constexpr std::array<Option, 74> kOptions{{
    {"read", "", "take in mail and send what is due, with no screen", kAnyRun},
    {"play", "", "the screen, without reading mail", "plain start"},
    {"start", "USER", "invite an address or alias, or play \"computer\"", run_start},
    {"guest", "", "with -start: they play by replying, without ldb", "start"},
    {"match", "POINTS", "play a match", kAnyTerms, is_number<1, rules::kLongestMatch>},
    {"crawford", "", "no doubling in the first game at match point", kAnyTerms},
    {"jacoby", "", "gammons count single until someone doubles", kAnyTerms},
    {"european", "", "a backgammon counts double, not triple", kAnyTerms},
    {"nackgammon", "", "start with four checkers back", kAnyTerms},
    {"beavers", "", "outside a match, a double can be beavered", kAnyTerms},
    {"clock", "DAYS+DAYS", "each player's time, and their gain each turn", kAnyTerms, parses<protocol::parse_time_control>},
    {"permanent", "", "start again after each game or match", kStarting},
    {"strict", "", "nobody can see a roll before the cube decision", "start remotestart do event"},
    {"color", "XY", "your letter and theirs", kAnyRun, protocol::check_colors},
    {"direction", "up|down", "the way you move, on the screen of 1993", kAnyRun, parses<app::parse_direction>},
    {"myaddr", "ADDR", "your address for this table", kAnyRun, parses<Address::parse_typed>},
    {"carry", "A-B[,post]", "start a match from this score", kStarting, parses<parse_carry>},
    {"notify", "ADDR", "both players mail each result there", kStarting, parses<Address::parse_typed>},
    {"remotestart", "USER1 USER2", "ask USER1 to invite USER2", run_remotestart},
    {"results", "", "your proposals, and the results mailed to you", after_reading<run_results>},
    {"event", "[NAME]", "an event's standings; alone, a list of them", run_event},
    {"format", "FORMAT", "a new event: roundrobin, knockout or ladder", "event", parses<club::parse_format>},
    {"entrants", "FILE|EVENT", "whom to invite: a list, CSV, vCards or an event", "event"},
    {"atonce", "N", "a player's tables at once in a round robin (4)", "event", is_number<1, 63>},
    {"publish", "FOLDER", "write the club, or one -event, as web pages", run_publish},
    {"ratings", "", "the ratings from the events that you direct", run_ratings},
    {"members", "", "everyone who has entered one of them", run_members},
    {"member", "WHO", "one of those; with -do, change them", run_member},
    {"level", "LEVEL", "the computer's strength, 1 to 5 or a name", "start demo daemon", parses<app::parse_level>},
    {"position", "ID", "play the computer from a GNU ID, XGID or .xgp", "start", parses<load_position>},
    {"edit", "", "set up that position on the screen", "start"},
    {"name", "NAME", "keep the new game under a name, for -game", "start"},
    {"demo", "", "watch the computer play itself", run_demo},
    {"list", "", "a line for each table", after_reading<run_list>},
    {"show", "GAME|ID", "the board and state as text", after_reading<run_show>},
    {"game", "GAME", "the table to open, or for -do and -say", "plain do control"},
    {"do", "COMMAND", "roll, double, take, a play such as \"8/5 6/5\", ...", run_do},
    {"say", "TEXT", "a comment with -do or -start; alone, a message", "plain do start remotestart event member keep"},
    {"hold", "", "keep the mail until -read: one for each opponent", "do start"},
    {"legal", "ID [DICE]", "every legal play", after_reading<run_legal>},
    {"json", "", "with -list, -show, -analyze, -progress, ...", "list show score check event ratings members member results analyze progress hint"},
    {"outbox", "", "the mail that waits to be sent, and why", after_reading<run_outbox>},
    {"score", "", "your record against each opponent", after_reading<run_score>},
    {"replay", "[GAME|FILE|FOLDER]", "step through a match, or study an ID", after_reading<run_replay>},
    {"check", "FILE", "read a match file and report its problems", after_reading<run_check>},
    {"export", "GAME|FILE|ID OUT", "write .html, .svg, .mat, .sgf, .txt; drill: .tsv", after_reading<run_export>},
    {"force", "", "go ahead where ldb has said what it would cost", "export event publish member do"},
    {"analyze", "GAME|FILE|FOLDER", "PR, luck and the worst decisions", after_reading<run_analyze>},
    {"as", "NAME", "with -analyze: that player in the files is you", "analyze"},
    {"progress", "", "your PR over time, by kind and by opponent", after_reading<run_progress>},
    {"drill", "[KIND]", "your own errors as problems; KIND may be cube", after_reading<run_drill>, parses<study::parse_topic>},
    {"keep", "ID [DICE]", "add a position to the drill; -say adds a note", run_keep},
    {"hint", "ID [DICE]", "the plays with their equities, or the cube action", after_reading<run_hint>},
    {"plies", "N", "how far the engine looks ahead (default 2)", "hint analyze", is_number<0, engine::kMostPlies>},
    {"cubeless", "", "with -hint: as if there were no cube", "hint"},
    {"rollout", "[TRIALS]", "with -hint or -analyze: play the choices out", "hint analyze", is_number<2, kMostTrials>},
    {"truncate", "ROLLS", "end each trial of a rollout after so many", "hint analyze", is_number<1, 1000>},
    {"seed", "N", "other dice for a rollout", "hint analyze", is_number<0, 1'000'000'000>},
    {"control", "", "look after tables: resend, rename, end, leave", run_control},
    {"away", "DAYS", "stop your clocks, and tell your opponents", run_away, parses<parse_time_away>},
    {"broadcast", "[FILE]", "mail a text to all current opponents", run_broadcast},
    {"newaddr", "", "tell all opponents that you are now at myaddr", run_newaddr},
    {"confirm", "ALIAS", "use the new address that they announced", run_confirm},
    {"dump", "ALIAS", "write out the signed moves that you share", after_reading<run_dump>},
    {"reconstruct", "FILE", "rebuild lost tables from a dump or game file", run_reconstruct},
    {"fingerprint", "[ALIAS [PRINT]]", "show key fingerprints, or compare one", run_fingerprint},
    {"trust", "ALIAS PRINT", "accept an opponent's new key", run_trust},
    {"newkey", "", "replace your own lost key", run_newkey},
    {"daemon", "", "keep running, and handle mail as it comes", run_daemon},
    {"setup", "", "answer the questions that write .ldbrc", run_setup},
    {"signin", "", "sign in to Microsoft's mail again", run_signin},
    {"doctor", "", "test the set-up, with a mail to yourself", run_doctor},
    {"help", "[TOPIC]", "the everyday uses, a topic, or all", run_help},
    {"version", "", "the version", run_version},
}};
// clang-format on

}  // namespace

std::span<const Option> all_options() {
    return kOptions;
}

const Option* find_option(Text name) {
    const auto* found = std::ranges::find(kOptions, name, &Option::name);
    return found == kOptions.end() ? nullptr : found;
}

Handler handler_for(const Options& options) {
    return options.action.empty() ? run_plain
                                  : std::get<Handler>(find_option(options.action)->role);
}

}  // namespace ldb::cli
