#include "cli/program/parser.h"

#include <algorithm>
#include <array>

#include "base/format.h"
#include "base/printable.h"
#include "base/text.h"
#include "cli/program/option_table.h"
#include "club/event.h"

namespace ldb::cli {
namespace {

using Text = std::string_view;

// An XGID may begin with a dash, but no option has a colon in its name.
bool looks_like_option(Text word) {
    return word.size() > 1 && word.starts_with('-') &&
           !contains(word.substr(0, word.find('=')), ":");
}

bool is_operand(Text option, Text word) {
    // It may be left out before a file's name.
    if (option == "rollout") return !word.empty() && std::ranges::all_of(word, is_digit);
    return option == "say" || !looks_like_option(word);
}

// Beside some actions, -do and -publish are not what the run is for but one of its options.
bool is_option_of(Text name, Text action) {
    if (name == "do") return action == "event" || action == "member";
    return name == "publish" && action == "event";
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
        if (help_topic_) return Options{.action = "help", .operands = {*help_topic_}};
        if (const Status fits = check_together(); !fits) return fits.error();
        return std::move(options_);
    }

private:
    static Error unknown(Text word, Text name) {
        std::vector<std::string> names;
        names.reserve(all_options().size());
        for (const Option& option : all_options()) names.emplace_back(option.name);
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
        const Option* option = find_option(name == "h" ? "help" : name);
        if (option == nullptr) return unknown(word, name);
        const std::size_t most = split_words(option->operands).size();
        if (values.size() > most) return Error{fmt::format("-{} takes no value", name)};
        while (values.size() < most && next_ < words_.size() && is_operand(name, words_[next_])) {
            values.push_back(words_[next_++]);
        }
        if (option->name == "help") help_topic_ = values.empty() ? options_.action : values.front();
        if (help_topic_) return {};
        return option->goes_with().empty() ? set_action(*option, std::move(values))
                                           : set_modifier(*option, values);
    }

    Status set_action(const Option& option, std::vector<std::string> values) {
        if (options_.action == option.name) {
            return Error{fmt::format("-{} can be given once in a run", option.name)};
        }
        if (is_option_of(option.name, options_.action)) return set_modifier(option, values);
        if (is_option_of(options_.action, option.name)) {
            if (Status set = set_modifier(*find_option(options_.action), options_.operands); !set)
                return set;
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
        if (!option.operands.empty() && !option.operands.starts_with('[') && values.empty()) {
            return Error{fmt::format("-{} needs {}", option.name, option.operands)};
        }
        const std::string value = values.empty() ? "" : values.front();
        if (const Status valid =
                option.check == nullptr || values.empty() ? Status{} : option.check(value);
            !valid) {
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
        if (const Status valid = action.check == nullptr || options_.operands.empty()
                                     ? Status{}
                                     : action.check(options_.operands.front());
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
            const bool is_term = find_option(name)->goes_with() == kAnyTerms ||
                                 is_one_of(name, {"strict", "atonce"});
            if (is_term && !creates)
                return Error{
                    fmt::format("-{} is for a new event, with -format and -entrants", name)};
            if (is_one_of(name, {"format", "do", "publish", "json"}) || (name == "say" && !creates))
                deeds.push_back('-' + name);
        }
        if (deeds.size() > 1)
            return Error{fmt::format("{} and {} need separate runs", deeds[0], deeds[1])};
        if (options_.has("atonce") &&
            *club::parse_format(*options_.value("format")) != club::Format::round_robin)
            return Error{"-atonce is for a round robin"};
        const bool is_named = !options_.operands.empty() || !options_.files.empty();
        if (!is_named && !deeds.empty() && deeds.front() != "-json")
            return Error{"say which event, with -event NAME"};
        return {};
    }

    Status check_together() {
        const std::string& action = options_.action;
        for (const auto& [name, value] : options_.modifiers) {
            if (is_option_of(name, action)) continue;
            const Text goes_with = find_option(name)->goes_with();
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
        if (action == "member" &&
            std::ranges::count_if(std::array{"do", "say", "json"},
                                  [&](Text name) { return options_.has(name); }) > 1)
            return Error{"with -member, -do, -say and -json need separate runs"};
        if ((options_.has("truncate") || options_.has("seed")) && !options_.has("rollout")) {
            return Error{"-truncate and -seed go with -rollout"};
        }
        if ((action == "do" || (action.empty() && options_.has("say"))) && !options_.has("game")) {
            return Error{"say which table, with -game GAME"};
        }
        return action.empty() ? Status{} : gather_operands(*find_option(action));
    }

    const std::vector<std::string>& words_;
    std::size_t next_ = 0;
    std::optional<std::string> help_topic_;
    Options options_;
};

}  // namespace

Result<Options> parse_options(const std::vector<std::string>& words) {
    return Parser{words}.parse();
}

}  // namespace ldb::cli
