#include "cli/option_table.h"

#include <algorithm>
#include <array>

#include "app/config/settings.h"
#include "base/format.h"
#include "base/text.h"
#include "club/event.h"
#include "engine/depth.h"
#include "protocol/clock.h"
#include "rules/ids.h"
#include "study/position_kind.h"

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

// clang-format off
constexpr std::array<Option, 70> kOptions{{
    {"read", "", "take in mail and send what is due, with no screen", kAnyRun},
    {"play", "", "the screen, without reading mail", "plain start"},
    {"start", "USER", "invite an address or alias, or play \"computer\""},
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
    {"remotestart", "USER1 USER2", "ask USER1 to invite USER2"},
    {"results", "", "your proposals, and the results mailed to you"},
    {"event", "[NAME]", "an event's standings; alone, a list of them"},
    {"format", "FORMAT", "a new event: roundrobin, knockout or ladder", "event", parses<club::parse_format>},
    {"entrants", "FILE", "whom to invite to it: a list or a CSV file", "event"},
    {"publish", "FOLDER", "write the event as web pages", "event"},
    {"ratings", "", "the ratings from the events that you direct"},
    {"level", "LEVEL", "the computer's strength, 1 to 5 or a name", "start demo daemon", parses<app::parse_level>},
    {"position", "ID", "play the computer from a GNU ID or XGID", "start", parses<rules::parse_position>},
    {"edit", "", "set up that position on the screen", "start"},
    {"name", "NAME", "keep the new game under a name, for -game", "start"},
    {"demo", "", "watch the computer play itself"},
    {"list", "", "a line for each table"},
    {"show", "GAME|ID", "the board and state as text"},
    {"game", "GAME", "the table to open, or for -do and -say", "plain do control"},
    {"do", "COMMAND", "roll, double, take, a play such as \"8/5 6/5\", ..."},
    {"say", "TEXT", "a comment with -do or -start; alone, a message", "plain do start remotestart event"},
    {"hold", "", "keep the mail until -read: one for each opponent", "do start"},
    {"legal", "ID [DICE]", "every legal play"},
    {"json", "", "with -list, -show, -analyze, -progress, ...", "list show score check event ratings results analyze progress hint"},
    {"outbox", "", "the mail that waits to be sent, and why"},
    {"score", "", "your record against each opponent"},
    {"replay", "[GAME|FILE|FOLDER]", "step through a match"},
    {"check", "FILE", "read a match file and report its problems"},
    {"export", "GAME|FILE|ID OUT", "write a .html, .svg, .mat, .sgf or .txt file"},
    {"force", "", "overwrite a file, or claim with mail unread", "export event do"},
    {"analyze", "GAME|FILE|FOLDER", "PR, luck and the worst decisions"},
    {"as", "NAME", "with -analyze: that player in the files is you", "analyze"},
    {"progress", "", "your PR over time, by kind and by opponent"},
    {"drill", "[KIND]", "your own errors, as problems on the board", {}, parses<study::parse_kind>},
    {"hint", "ID [DICE]", "the plays with their equities, or the cube action"},
    {"plies", "N", "how far the engine looks ahead (default 2)", "hint analyze", is_number<0, engine::kMostPlies>},
    {"cubeless", "", "with -hint: as if there were no cube", "hint"},
    {"rollout", "[TRIALS]", "with -hint or -analyze: play the choices out", "hint analyze", is_number<2, kMostTrials>},
    {"truncate", "ROLLS", "end each trial of a rollout after so many", "hint analyze", is_number<1, 1000>},
    {"seed", "N", "other dice for a rollout", "hint analyze", is_number<0, 1'000'000'000>},
    {"control", "", "look after tables: resend, rename, end, leave"},
    {"away", "DAYS", "stop your clocks, and tell your opponents", {}, parses<parse_time_away>},
    {"broadcast", "[FILE]", "mail a text to all current opponents"},
    {"newaddr", "", "tell all opponents that you are now at myaddr"},
    {"confirm", "ALIAS", "use the new address that they announced"},
    {"dump", "ALIAS", "write out the signed moves that you share"},
    {"reconstruct", "FILE", "rebuild lost tables from a dump or game file"},
    {"fingerprint", "[ALIAS [PRINT]]", "show key fingerprints, or compare one"},
    {"trust", "ALIAS PRINT", "accept an opponent's new key"},
    {"newkey", "", "replace your own lost key"},
    {"daemon", "", "keep running, and handle mail as it comes"},
    {"setup", "", "answer the questions that write .ldbrc"},
    {"signin", "", "sign in to Microsoft's mail again"},
    {"doctor", "", "test the set-up, with a mail to yourself"},
    {"help", "[TOPIC]", "the everyday uses, a topic, or all"},
    {"version", "", "the version"},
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

Result<std::int64_t> parse_time_away(Text text) {
    return parse_duration(text, 0, protocol::kMostTimeAway);
}

Result<Carry> parse_carry(Text text) {
    const bool is_post = text.ends_with(",post");
    const auto sides = split(is_post ? text.substr(0, text.rfind(',')) : text, '-');
    const auto mine = parse_int(sides.front(), 0, rules::kLongestMatch);
    const auto theirs = parse_int(sides.back(), 0, rules::kLongestMatch);
    if (sides.size() == 2 && mine && theirs) return Carry{*mine, *theirs, is_post};
    return Error{
        "write your points and theirs as 3-2, or 6-2,post once the Crawford game has been played"};
}

}  // namespace ldb::cli
