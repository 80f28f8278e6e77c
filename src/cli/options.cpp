#include "cli/options.h"

#include <algorithm>
#include <array>

#include "app/config/settings.h"
#include "base/format.h"
#include "base/printable.h"
#include "base/text.h"
#include "club/event.h"
#include "engine/depth.h"
#include "protocol/clock.h"
#include "rules/ids.h"

namespace ldb::cli {
namespace {

using Text = std::string_view;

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

struct Option {
    Text name;
    // Those in brackets may be left out.
    Text operands;
    Text meaning;
    // For a modifier, the actions it goes with, "plain" being none; empty for an action.
    Text goes_with = {};
    Status (*check)(Text) = nullptr;
};

constexpr Text kStarting = "start remotestart";
constexpr Text kAnyTerms = "start remotestart event";
// As in 1993 these may stand in a shell alias, whether or not a table is started.
constexpr Text kAnyRun = "any";

// clang-format off
constexpr std::array<Option, 63> kOptions{{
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
    {"direction", "up|down", "the way you move", kAnyRun, parses<app::parse_direction>},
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
    {"json", "", "with -list, -show, -score, -event, -results, ...", "list show score check event ratings results"},
    {"outbox", "", "the mail that waits to be sent, and why"},
    {"score", "", "your record against each opponent"},
    {"replay", "[GAME|FILE|FOLDER]", "step through a match"},
    {"check", "FILE", "read a match file and report its problems"},
    {"export", "GAME|FILE OUT", "write a .mat, .sgf or .txt file"},
    {"analyze", "GAME|FILE", "error rates, luck and the worst decisions"},
    {"hint", "ID [DICE]", "the plays with their equities, or the cube action"},
    {"plies", "N", "how far the engine looks ahead (default 2)", "hint analyze", is_number<0, engine::kMostPlies>},
    {"cubeless", "", "with -hint: as if there were no cube", "hint"},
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
    {"help", "", "this list"},
    {"version", "", "the version"},
}};
// clang-format on

// An XGID may begin with a dash, but no option has a colon in its name.
bool looks_like_option(Text word) {
    return word.size() > 1 && word.starts_with('-') &&
           !contains(word.substr(0, word.find('=')), ":");
}

class Parser {
public:
    explicit Parser(const std::vector<std::string>& words) : words_{words} {}

    Result<Options> parse() && {
        bool options_ended = false;
        while (next_ < words_.size()) {
            const std::string& word = words_[next_++];
            if (options_ended || !looks_like_option(word)) {
                options_.files.push_back(word);
            } else if (word == "--") {
                options_ended = true;
            } else if (const Status taken = take_option(word); !taken) {
                return taken.error();
            }
        }
        if (wants_help_) return Options{.action = "help"};
        if (const Status fits = check_together(); !fits) return fits.error();
        return std::move(options_);
    }

private:
    static const Option* find(Text name) {
        const auto* found = std::ranges::find(kOptions, name, &Option::name);
        return found == kOptions.end() ? nullptr : found;
    }

    static Error unknown(Text word, Text name) {
        std::vector<std::string> names;
        names.reserve(kOptions.size());
        for (const Option& option : kOptions) names.emplace_back(option.name);
        const auto guess = nearest(lower(name), names);
        return Error{fmt::format("there is no option {}{}", clipped(printable(word), 40),
                                 guess ? "; did you mean -" + *guess + '?' : "")};
    }

    Status take_option(Text word) {
        Text name = word.substr(word.starts_with("--") ? 2 : 1);
        std::vector<std::string> values;
        if (const std::size_t equals = name.find('='); equals != Text::npos) {
            values.emplace_back(name.substr(equals + 1));
            name = name.substr(0, equals);
        }
        const Option* option = find(name == "h" ? "help" : name);
        if (option == nullptr) return unknown(word, name);
        const std::size_t most = split_words(option->operands).size();
        if (values.size() > most) return Error{fmt::format("-{} takes no value", name)};
        while (values.size() < most && next_ < words_.size() &&
               (name == "say" || !looks_like_option(words_[next_]))) {
            values.push_back(words_[next_++]);
        }
        wants_help_ |= option->name == "help";
        if (wants_help_) return {};
        return option->goes_with.empty() ? set_action(*option, std::move(values))
                                         : set_modifier(*option, values);
    }

    Status set_action(const Option& option, std::vector<std::string> values) {
        if (options_.action == option.name) {
            return Error{fmt::format("-{} can be given once in a run", option.name)};
        }
        // For an event, -do is not what the run is for but one of its options.
        if (option.name == "do" && options_.action == "event") return set_modifier(option, values);
        if (option.name == "event" && options_.action == "do") {
            if (Status set = set_modifier(*find("do"), options_.operands); !set) return set;
            options_.action.clear();
        }
        if (!options_.action.empty()) {
            return Error{
                fmt::format("-{} and -{} need separate runs", options_.action, option.name)};
        }
        options_.action = option.name;
        options_.operands = std::move(values);
        return {};
    }

    Status set_modifier(const Option& option, const std::vector<std::string>& values) {
        if (!option.operands.empty() && values.empty()) {
            return Error{fmt::format("-{} needs {}", option.name, option.operands)};
        }
        const std::string value = values.empty() ? "" : values.front();
        if (const Status valid = option.check == nullptr ? Status{} : option.check(value); !valid) {
            return Error{fmt::format("-{} {}: {}", option.name, clipped(printable(value), 70),
                                     valid.error().message)};
        }
        options_.modifiers[std::string{option.name}] = value;
        return {};
    }

    // Order does not matter, so an action's operands may stand apart from it.
    Status gather_operands(const Option& action) {
        const std::vector<Text> wanted = split_words(action.operands);
        while (options_.operands.size() < wanted.size() && !options_.files.empty()) {
            options_.operands.push_back(options_.files.front());
            options_.files.erase(options_.files.begin());
        }
        if (options_.operands.size() < wanted.size() &&
            !wanted[options_.operands.size()].starts_with('[')) {
            return Error{fmt::format("-{} needs {}", action.name, action.operands)};
        }
        if (const Status valid =
                action.check == nullptr ? Status{} : action.check(options_.operands.front());
            !valid) {
            return Error{fmt::format("-{} {}: {}", action.name,
                                     clipped(printable(options_.operands.front()), 70),
                                     valid.error().message)};
        }
        if (options_.files.empty() || options_.has("read")) return {};
        return Error{fmt::format("\"{}\" is more than -{} takes; a value with spaces needs quotes",
                                 clipped(printable(options_.files.front()), 40), action.name)};
    }

    [[nodiscard]] Status check_event() const {
        const bool creates = options_.has("format") || options_.has("entrants");
        if (creates && !(options_.has("format") && options_.has("entrants")))
            return Error{"a new event needs both -format and -entrants"};
        std::vector<std::string> deeds;
        for (const auto& [name, value] : options_.modifiers) {
            const bool is_term = find(name)->goes_with == kAnyTerms || name == "strict";
            if (is_term && !creates)
                return Error{
                    fmt::format("-{} is for a new event, with -format and -entrants", name)};
            if (is_one_of(name, {"format", "do", "publish", "json"}) || (name == "say" && !creates))
                deeds.push_back('-' + name);
        }
        if (deeds.size() > 1)
            return Error{fmt::format("{} and {} need separate runs", deeds[0], deeds[1])};
        const bool is_named = !options_.operands.empty() || !options_.files.empty();
        if (!is_named && !deeds.empty() && deeds.front() != "-json")
            return Error{"say which event, with -event NAME"};
        return {};
    }

    Status check_together() {
        const std::string& action = options_.action;
        for (const auto& [name, value] : options_.modifiers) {
            const Text goes_with = name == "do" ? "event" : find(name)->goes_with;
            std::vector<std::string> actions;
            for (const Text word : split_words(goes_with)) {
                actions.push_back('-' + std::string{word});
            }
            if (goes_with == kAnyRun ||
                std::ranges::count(actions, '-' + (action.empty() ? "plain" : action)) > 0) {
                continue;
            }
            std::erase(actions, "-plain");
            return Error{fmt::format("-{} goes with {}", name, join_choices(actions))};
        }
        if (Status fits = action == "event" ? check_event() : Status{}; !fits) return fits;
        if ((action == "do" || (action.empty() && options_.has("say"))) && !options_.has("game")) {
            return Error{"say which table, with -game GAME"};
        }
        return action.empty() ? Status{} : gather_operands(*find(action));
    }

    const std::vector<std::string>& words_;
    std::size_t next_ = 0;
    bool wants_help_ = false;
    Options options_;
};

}  // namespace

std::optional<std::string> Options::value(Text name) const {
    const auto found = modifiers.find(name);
    return found == modifiers.end() ? std::nullopt : std::optional{found->second};
}

std::string Options::operand(std::size_t index) const {
    return index < operands.size() ? operands[index] : "";
}

Result<Options> parse_options(const std::vector<std::string>& words) {
    return Parser{words}.parse();
}

std::string help_text() {
    std::string text =
        "Long Distance Backgammon: play by mail, or against the computer.\n\n"
        "usage: ldb [OPTION...] [FILE...]\n"
        "With no option, reads your mail and any FILE, then shows the games that wait\n"
        "for you. GAME is an opponent's alias, a game's name, or the start of its id.\n\n";
    for (const Option& option : kOptions) {
        text += fmt::format("  {:<28} {}\n", fmt::format("-{} {}", option.name, option.operands),
                            option.meaning);
    }
    text += "\nSettings, as name=value lines in ~/.ldbrc or the file that $LDBRC names:\n";
    for (const auto& [name, preset, meaning] : app::setting_help()) {
        text += fmt::format("  {:<28} {}\n", fmt::format("{}={}", name, preset), meaning);
    }
    return text + "\nThe manual: man ldb, man ldbrc\n";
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
