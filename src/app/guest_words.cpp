#include "app/guest_words.h"

#include <algorithm>

#include "base/charset.h"
#include "base/printable.h"
#include "base/text.h"
#include "protocol/packet.h"
#include "rules/typed_play.h"

namespace ldb::app {
namespace {

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::find(words, word) != words.end();
}

std::string_view first_word(std::string_view text) {
    return text.substr(0, text.find_first_of(" ,.!"));
}

// Undoes what a phone's keyboard does to "13/8 6-5": "1⅜ 6–5."
std::string as_typed(std::string_view line) {
    constexpr std::u32string_view kFractions = U"½⅓⅔¼¾⅕⅖⅗⅘⅙⅚⅐⅛⅜⅝⅞⅑";
    constexpr std::string_view kSpelled = "1213231434152535451656171838587819";
    constexpr std::u32string_view kRaised = U"⁰¹²³⁴⁵⁶⁷⁸⁹";
    constexpr std::u32string_view kLowered = U"₀₁₂₃₄₅₆₇₈₉";
    std::string text;
    for (const char32_t c : to_characters(line)) {
        if (const std::size_t at = kFractions.find(c); at != kFractions.npos) {
            text += {kSpelled[2 * at], '/', kSpelled[2 * at + 1]};
        } else if (const std::size_t digit = std::min(kRaised.find(c), kLowered.find(c));
                   digit < 10) {
            text += static_cast<char>('0' + digit);
        } else if (c == U'→') {
            text += '/';
        } else {
            append_character(text, c);
        }
    }
    text = lower(to_ascii(text));
    const std::size_t start = std::min(text.size(), text.find_first_not_of(" \"'"));
    return text.substr(start, text.find_last_not_of(" .!\"'") + 1 - start);
}

bool is_play(const std::string& text) {
    return text.find_first_of("/-") != std::string::npos && rules::parse_hops(text);
}

bool is_greeting(const std::string& line) {
    constexpr std::size_t kMostWords = 3;
    return is_one_of(first_word(as_typed(line)), {"hi", "hello", "hey", "dear"}) &&
           split_words(line).size() <= kMostWords && std::ranges::none_of(line, is_digit);
}

std::string without_courtesies(const std::string& text) {
    std::vector<std::string> kept;
    for (const std::string_view word : split_words(text)) {
        if (!is_one_of(first_word(word), {"please", "thanks", "i", "i'll", "and", "then"})) {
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

// "13/8 6/5, good luck". With a number in it the rest might be a second thought, so then it stays.
void split_off_remark(std::vector<std::string>& lines) {
    const std::string line = lines.front();
    const std::size_t last_digit = line.find_last_of("0123456789");
    const std::size_t comma = line.find(", ", last_digit);
    if (comma == std::string::npos ||
        !is_play(without_courtesies(as_typed(line.substr(0, comma))))) {
        return;
    }
    lines.front() = line.substr(0, comma);
    lines.insert(lines.begin() + 1, line.substr(comma + 2));
}

}  // namespace

bool GuestWords::says_stop() const {
    // Not any line with the word: "Stop hitting me!" must not end the game.
    return is_one_of(command, {"stop", "unsubscribe", "leave"}) ||
           command.starts_with("stop sending") || command.starts_with("stop mailing") ||
           command.starts_with("stop emailing");
}

std::string GuestWords::as_answer() const {
    if (is_one_of(first_word(command), {"accept", "yes"}) ||
        is_one_of(command, {"ok", "okay", "sure"})) {
        return "accept";
    }
    return is_one_of(command, {"no", "no thank you"}) ? "decline" : command;
}

GuestWords understand(std::vector<std::string> lines) {
    // Some phones add their signature with no line end before it.
    for (std::string& line : lines) line = line.substr(0, line.find("Sent from my "));
    if (lines.size() > 1 && is_greeting(lines.front())) lines.erase(lines.begin());
    if (lines.empty()) return {};
    split_off_remark(lines);
    GuestWords words{without_courtesies(as_typed(lines.front()))};
    auto rest = lines.begin() + 1;
    for (; rest != lines.end() && is_play(words.command) && is_play(as_typed(*rest)); ++rest) {
        words.command += ' ' + as_typed(*rest);
    }
    const std::string comment = printable_lines(join({rest, lines.end()}, "\n"));
    words.comment = trim(first_bytes(comment, protocol::kLongestComment));
    return words;
}

}  // namespace ldb::app
