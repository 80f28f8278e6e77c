#include "app/guest/words.h"

#include <algorithm>
#include <map>

#include "base/charset.h"
#include "base/printable.h"
#include "base/text.h"
#include "protocol/body.h"
#include "rules/command.h"

namespace ldb::app {
namespace {

std::string_view first_word(std::string_view text) {
    return text.substr(0, text.find_first_of(" ,.!"));
}

bool has_any(std::string_view text, Phrases words) {
    return std::ranges::any_of(split_words(text), [&](std::string_view word) {
        return is_one_of(first_word(word), words);
    });
}

bool is_emoji(char32_t c) {
    return (c >= 0x2600 && c <= 0x27BF) || (c >= 0x1F000 && c <= 0x1FAFF);
}

// Undoes what a phone's keyboard does to "13/8 6-5": "1⅜ 6–5."
std::string as_typed(std::string_view line) {
    constexpr std::u32string_view kFractions = U"½⅓⅔¼¾⅕⅖⅗⅘⅙⅚⅐⅛⅜⅝⅞⅑";
    constexpr std::string_view kSpelled = "1213231434152535451656171838587819";
    constexpr std::u32string_view kDigits = U"⁰¹²³⁴⁵⁶⁷⁸⁹₀₁₂₃₄₅₆₇₈₉０１２３４５６７８９";
    std::string text;
    for (const char32_t c : to_characters(line)) {
        if (const std::size_t at = kFractions.find(c); at != kFractions.npos) {
            text += {kSpelled[2 * at], '/', kSpelled[2 * at + 1]};
        } else if (const std::size_t digit = kDigits.find(c); digit != kDigits.npos) {
            text += static_cast<char>('0' + digit % 10);
        } else if (c == U'❓' || c == U'❔') {
            text += '?';
        } else if (c == U'→' || c == U'\\') {
            text += '/';
        } else {
            // Some programs open a link with + for each space.
            append_character(text, is_emoji(c) || c == U'+' ? U' ' : c);
        }
    }
    text = lower(to_ascii(text));
    // Bold type becomes *stars* in a mail's plain part.
    if (text.size() > 1 && text.starts_with('*') && text.ends_with('*')) {
        text = text.substr(1, text.size() - 2);
    }
    const std::size_t start = std::min(text.size(), text.find_first_not_of(" \"'"));
    return text.substr(start, text.find_last_not_of(" .!\"'") + 1 - start);
}

bool is_play(const std::string& text) {
    return text.find_first_of("/-") != std::string::npos && rules::parse_hops(text);
}

// A play, or a verb that is not cut short, as an initial in a signature would be.
bool is_spelled_out(const std::string& command) {
    const auto parsed = rules::parse_command(command);
    return parsed &&
           (is_play(command) || is_one_of(first_word(command), {name_of(parsed->verb), "drop"}));
}

bool is_greeting(std::string_view line) {
    constexpr std::size_t kMostWords = 3;
    const std::string text = as_typed(line);
    return is_one_of(first_word(text),
                     {"hi", "hello", "hey", "dear", "good", "morning", "hallo", "liebe", "lieber",
                      "bonjour", "salut", "hola", "ola", "ciao", "hej", "hoi"}) &&
           split_words(text).size() <= kMostWords && std::ranges::none_of(text, is_digit);
}

std::string without_courtesies(const std::string& text) {
    std::vector<std::string> kept;
    const std::string shortened = replace_all(replace_all(text, "thank you", ""), "my move:", "");
    for (const std::string_view word : split_words(shortened)) {
        if (!is_one_of(first_word(word), {"please", "thanks", "i", "i'll", "will", "play", "and",
                                          "then", ":)", ":-)", ";)", ";-)", ":(", ":-("})) {
            kept.emplace_back(word);
        }
    }
    std::string command = join(kept, " ");
    // The roll, as a score sheet has it: "52: 13/8 13/11".
    if (const std::size_t colon = command.find(':');
        colon != std::string::npos && rules::Dice::parse(command.substr(0, colon))) {
        command = trim(command.substr(colon + 1));
    }
    return command.substr(0, command.find_last_not_of(",.!") + 1);
}

std::string command_in(std::string_view line) {
    static const std::map<std::string, std::string> usual{
        {"accepted", "accept"}, {"agreed", "agree"},    {"declined", "decline"},
        {"take it", "take"},    {"no double", "roll"},  {"roll the dice", "roll"},
        {"redouble", "double"}, {"i'm back", "away 0"}, {"am back", "away 0"},
        {"help?", "help"},      {"board?", "board"}};
    const std::string command =
        replace_all(replace_all(without_courtesies(as_typed(line)), "auto roll", "autoroll"),
                    "auto-roll", "autoroll");
    const auto found = usual.find(command);
    return found == usual.end() ? command : found->second;
}

bool is_pleasantry(const std::string& remark) {
    return std::ranges::all_of(split_words(without_courtesies(remark)), [](std::string_view word) {
        return is_one_of(first_word(word),
                         {"cheers", "course", "game", "gg", "gladly", "good", "luck", "nice",
                          "obviously", "of", "played", "sorry", "well"});
    });
}

// "Pass, not a chance" means the opposite, so after a verb only a pleasantry may follow. A play
// that ends in punctuation is meant, unless a number or a word of doubt comes next.
bool may_end_before(std::string_view start, std::string_view rest) {
    const std::string command = command_in(start);
    const std::string remark = as_typed(rest);
    if (!is_spelled_out(command)) return false;
    if (is_pleasantry(remark)) return true;
    return is_play(command) && contains(",.!", start.substr(start.size() - 1)) &&
           remark.find_first_of("0123456789?") == std::string::npos &&
           !has_any(remark,
                    {"or", "maybe", "unless", "wait", "actually", "hitting", "twice", "via"});
}

// "Hi Ann, 13/8 6/5. Good luck!" becomes the play, and a line of comment.
void part_first_line(std::vector<std::string>& lines) {
    // No command is nearly so long, and a longer line would be tried at every space.
    constexpr std::size_t kLongestCommand = 200;
    std::string line = lines.front();
    if (const std::size_t comma = line.find(", ");
        comma != std::string::npos && is_greeting(line.substr(0, comma))) {
        lines.front() = line = line.substr(comma + 2);
    }
    if (rules::parse_command(command_in(line))) return;
    for (std::size_t at = line.find(' ', 1); at < kLongestCommand; at = line.find(' ', at + 1)) {
        if (may_end_before(line.substr(0, at), line.substr(at + 1))) {
            lines.front() = line.substr(0, at);
            lines.insert(lines.begin() + 1, line.substr(at + 1));
            return;
        }
    }
}

GuestWords read_from_first_line(std::vector<std::string> lines) {
    part_first_line(lines);
    GuestWords words{command_in(lines.front()), lines.front()};
    auto rest = lines.begin() + 1;
    for (; rest != lines.end() && is_play(words.command) && is_play(as_typed(*rest)); ++rest) {
        words.command += ' ' + as_typed(*rest);
    }
    const std::string comment = printable_lines(join({rest, lines.end()}, "\n"));
    words.comment = trim(first_bytes(comment, protocol::kLongestComment));
    return words;
}

}  // namespace

bool GuestWords::says_stop() const {
    // Not any line with the word: "Stop hitting me!" must not end the game.
    const bool is_about_mail =
        command.starts_with("stop mailing") || command.starts_with("stop emailing") ||
        (command.starts_with("stop sending") && !has_any(command, {"bar", "back"}));
    return is_about_mail || is_one_of(command, {"stop", "unsubscribe", "leave"});
}

bool GuestWords::is_request() const {
    return is_one_of(command, {"help", "board", "autoroll on", "autoroll off", "last"}) ||
           (command.starts_with("away ") && is_digit(command[5]));
}

bool GuestWords::is_unmistakable() const {
    return command == "stop" || is_request() || is_spelled_out(command);
}

std::string GuestWords::as_answer() const {
    const std::string_view opening =
        trim(std::string_view{command}.substr(0, command.find_first_of(",.!-")));
    const bool hesitates = has_any(command, {"but", "maybe", "later", "who", "decline", "stop"});
    const bool says_yes =
        is_one_of(command, {"ok", "okay"}) || opening == "sure" || first_word(command) == "yes";
    const bool says_accept =
        opening == "accept" || command.ends_with(", accept") || command.ends_with("! accept");
    if ((says_yes && !hesitates) ||
        (says_accept && !has_any(command, {"not", "never", "decline"}))) {
        return "accept";
    }
    return command == "no" ? "decline" : command;
}

GuestWords understand(std::vector<std::string> lines) {
    if (lines.empty()) return {};
    for (std::string& line : lines) {
        // Some phones add their signature with no line end before it.
        line = first_bytes(std::string_view{line}.substr(0, line.find("Sent from my ")),
                           protocol::kLongestComment);
    }
    GuestWords from_top = read_from_first_line(lines);
    const auto start = std::ranges::find_if(lines, [](const std::string& line) {
        return !is_greeting(line) && !command_in(line).empty();
    });
    if (from_top.is_unmistakable() || start == lines.begin() || start == lines.end()) {
        return from_top;
    }
    GuestWords after_greeting = read_from_first_line({start, lines.end()});
    const bool may_be_initial = !after_greeting.is_unmistakable() &&
                                std::ranges::all_of(after_greeting.command, is_letter) &&
                                rules::parse_command(after_greeting.command);
    return may_be_initial ? from_top : after_greeting;
}

}  // namespace ldb::app
