#include "app/guest_words.h"

#include <algorithm>
#include <map>

#include "base/charset.h"
#include "base/printable.h"
#include "base/text.h"
#include "protocol/packet.h"
#include "rules/command.h"

namespace ldb::app {
namespace {

using Words = std::initializer_list<std::string_view>;

bool is_one_of(std::string_view word, Words words) {
    return std::ranges::find(words, word) != words.end();
}

std::string_view first_word(std::string_view text) {
    return text.substr(0, text.find_first_of(" ,.!"));
}

bool has_any(std::string_view text, Words words) {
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
        } else if (c == U'→' || c == U'\\') {
            text += '/';
        } else {
            // Some programs open a link with + for each space.
            append_character(text, is_emoji(c) || c == U'+' ? U' ' : c);
        }
    }
    text = lower(to_ascii(text));
    // Bold type becomes *stars* in a mail's plain part.
    if (text.size() > 1 && text.starts_with('*') && text.ends_with('*'))
        text = text.substr(1, text.size() - 2);
    const std::size_t start = std::min(text.size(), text.find_first_not_of(" \"'"));
    return text.substr(start, text.find_last_not_of(" .!\"'") + 1 - start);
}

bool is_play(const std::string& text) {
    return text.find_first_of("/-") != std::string::npos && rules::parse_hops(text);
}

bool names_verb(std::string_view text) {
    return has_any(text, {"accept", "decline", "roll", "double", "take", "pass", "drop", "resign",
                          "agree", "refuse", "stop", "help", "board"});
}

bool is_greeting(std::string_view line) {
    constexpr std::size_t kMostWords = 3;
    const std::string text = as_typed(line);
    return is_one_of(first_word(text),
                     {"hi", "hello", "hey", "dear", "good", "morning", "hallo", "liebe", "lieber",
                      "bonjour", "salut", "hola", "ola", "ciao", "hej", "hoi"}) &&
           split_words(text).size() <= kMostWords && std::ranges::none_of(text, is_digit) &&
           !names_verb(text);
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
        {"accepted", "accept"}, {"agreed", "agree"},   {"declined", "decline"},
        {"take it", "take"},    {"no double", "roll"}, {"roll the dice", "roll"},
        {"redouble", "double"}, {"help?", "help"},     {"board?", "board"}};
    const std::string command =
        replace_all(replace_all(without_courtesies(as_typed(line)), "auto roll", "autoroll"),
                    "auto-roll", "autoroll");
    const auto found = usual.find(command);
    return found == usual.end() ? command : found->second;
}

// A number, a verb or a word of doubt might be a second thought, and ldb never guesses.
bool is_mere_remark(const std::string& command, std::string_view rest) {
    const std::string remark = as_typed(rest);
    if (std::ranges::any_of(remark, is_digit) ||
        is_one_of(first_word(remark), {"or", "maybe", "no", "unless", "if", "wait", "actually"})) {
        return false;
    }
    if (is_play(command)) return !has_any(remark, {"hit", "hitting", "off", "twice", "via"});
    return names_verb(command) && rules::parse_command(command) && !names_verb(remark) &&
           !contains(remark, "gammon");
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
    for (std::size_t at = line.find(' ', 1); at < kLongestCommand; at = line.find(' ', at + 1)) {
        const std::string command = command_in(line.substr(0, at));
        const std::string rest = line.substr(at + 1);
        // "Take care" is a sentence, but a play cannot be the start of one.
        const bool has_ended =
            contains(",.!", line.substr(at - 1, 1)) || (is_play(command) && is_letter(rest[0]));
        if (has_ended && is_mere_remark(command, rest)) {
            lines.front() = line.substr(0, at);
            lines.insert(lines.begin() + 1, rest);
            return;
        }
    }
}

}  // namespace

bool GuestWords::says_stop() const {
    // Not any line with the word: "Stop hitting me!" must not end the game.
    return is_one_of(command, {"stop", "unsubscribe", "leave"}) ||
           (first_word(command) == "stop" &&
            (has_any(command,
                     {"mailing", "emailing", "mail", "mails", "email", "emails", "messages"}) ||
             command == "stop sending" || command.ends_with(" these")));
}

bool GuestWords::is_request() const {
    return is_one_of(command, {"help", "board", "autoroll on", "autoroll off", "last"});
}

std::string GuestWords::as_answer() const {
    if (contains(command, "?")) return command;
    const bool doubts =
        contains(command, "n't") || has_any(command, {"no", "not", "never", "cannot", "but",
                                                      "maybe", "if", "later", "decline"});
    const bool says_yes = has_any(command, {"accept"}) ||
                          is_one_of(first_word(command), {"yes", "ok", "okay", "sure"});
    if (says_yes && !doubts) return "accept";
    return command == "no" ? "decline" : command;
}

bool GuestWords::is_understood() const {
    return says_stop() || is_request() || rules::parse_command(as_answer());
}

GuestWords understand(std::vector<std::string> lines) {
    // Some phones add their signature with no line end before it.
    for (std::string& line : lines) line = line.substr(0, line.find("Sent from my "));
    if (lines.empty()) return {};
    lines.erase(lines.begin(),
                std::find_if(lines.begin(), lines.end() - 1, [](const std::string& line) {
                    return !is_greeting(line) && !command_in(line).empty();
                }));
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

}  // namespace ldb::app
