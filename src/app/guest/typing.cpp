#include "app/guest/typing.h"

#include <algorithm>

#include "base/characters.h"
#include "base/charset.h"
#include "base/printable.h"
#include "rules/dice.h"

namespace ldb::app {
namespace {

bool is_emoji(char32_t c) {
    return (c >= 0x2600 && c <= 0x27BF) || (c >= 0x1F000 && c <= 0x1FAFF);
}

std::string between_spaces(std::string_view text) {
    return ' ' + join(bare_words(text), " ") + ' ';
}

}  // namespace

std::string as_typed(std::string_view line) {
    constexpr char32_t kEmojiStyle = 0xFE0F;
    constexpr char32_t kKeycap = 0x20E3;
    std::string text;
    // Some keyboards offer an accent where the apostrophe is looked for.
    const std::string plain = with_ascii_digits(in_plain_forms(replace_all(line, "´", "'")));
    for (const char32_t c : to_characters(plain)) {
        if (c == U'،' || c == U'、') {
            text += ',';
        } else if (c == U'。' || c == U'।' || c == U'۔') {
            text += '.';
        } else if (c == U'❓' || c == U'❔') {
            text += '?';
        } else if (c == kEmojiStyle || c == kKeycap) {
            continue;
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

std::string_view first_word(std::string_view text) {
    return text.substr(0, text.find_first_of(" ,.!"));
}

std::vector<std::string> bare_words(std::string_view text) {
    std::string spaced{text};
    std::ranges::replace_if(
        spaced, [](char c) { return !is_alphanumeric(c) && c != '\''; }, ' ');
    const auto words = split_words(spaced);
    return {words.begin(), words.end()};
}

bool has_any(std::string_view text, Phrases phrases) {
    const std::string words = between_spaces(text);
    return std::ranges::any_of(phrases, [&](std::string_view phrase) {
        return contains(words, ' ' + std::string{phrase} + ' ');
    });
}

bool opens_with_any(std::string_view text, Phrases phrases) {
    const std::string words = between_spaces(text);
    return std::ranges::any_of(phrases, [&](std::string_view phrase) {
        return words.starts_with(' ' + std::string{phrase} + ' ');
    });
}

bool has_only(std::string_view text, Phrases words) {
    return std::ranges::all_of(bare_words(text),
                               [&](const std::string& word) { return is_one_of(word, words); });
}

bool has_digit(std::string_view text) {
    return std::ranges::any_of(text, is_digit);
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

bool is_pleasantry(const std::string& text) {
    const std::string rest = without_courtesies(text);
    return !contains(rest, "?") &&
           has_only(rest, {"cheers", "course", "game", "gg", "gladly", "good", "luck", "nice",
                           "obviously", "of", "played", "sorry", "well"});
}

}  // namespace ldb::app
