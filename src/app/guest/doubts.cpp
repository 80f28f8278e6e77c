#include "app/guest/doubts.h"

#include <algorithm>

#include "app/guest/typing.h"

namespace ldb::app {
namespace {

bool ends_sentence(std::string_view line) {
    return trim(line).ends_with('.') || trim(line).ends_with('!');
}

bool negates(const std::string& text) {
    return contains(text, "n't") || has_any(text, {"no", "not", "never", "nope", "nah", "dont",
                                                   "cant", "wont", "cannot", "hardly"});
}

bool sets_condition(const std::string& text) {
    return text.starts_with('?') || has_any(text, {"maybe", "perhaps", "unless"}) ||
           opens_with_any(text, {"or", "if", "only", "as if", "but", "is what", "yeah right"});
}

bool names_opposite(std::string_view verb, const std::string& line) {
    const std::string text = replace_all(line, "take care", "");
    if (verb == "take") return has_any(text, {"pass", "drop", "beaver"});
    if (verb == "beaver") return has_any(text, {"pass", "drop"});
    if (verb == "pass" || verb == "drop") return has_any(text, {"take", "beaver"});
    if (verb == "agree") return has_any(text, {"refuse", "play on"});
    if (verb == "refuse") return has_any(text, {"agree", "accept"});
    if (verb == "decline" || verb == "no") return has_any(text, {"accept", "yes"});
    return false;
}

bool could_reverse(std::string_view verb, const std::string& text) {
    if (sets_condition(text) || names_opposite(verb, text)) return true;
    // "I don't want these" only gives the reason for a refusal.
    const bool is_refusal = is_one_of(verb, {"stop", "decline", "no"});
    return negates(text) &&
           (!is_refusal || has_any(text, {verb}) ||
            has_only(text, {"no", "not", "never", "nope", "really", "yet", "just", "don't"}));
}

bool pulls_a_face(std::string_view line) {
    return contains_any(line, {"👎", "🤔", "😜", "😝", "🤪", "🙃"});
}

// It reads as the rest of the sentence in the line before: "Leave" and "it with me".
bool carries_on(std::string_view before, const Line& next) {
    const std::string& line = next.written;
    const std::string& text = next.typed;
    const auto words = bare_words(text);
    if (ends_sentence(before) || words.empty() || is_pleasantry(text)) return false;
    // One small word may be a name.
    const bool is_small = is_letter(line.front()) && line.front() == lower(line.front());
    if ((is_small && words.size() > 1) || line.starts_with("...")) return true;
    // Phones begin every line with a capital, so there only the word can tell.
    const bool has_own_verb =
        words.size() > 1 && is_one_of(words[1], {"is", "was", "will", "looks", "seems", "feels"});
    const bool is_gerund =
        words.front().ends_with("ing") && (is_small || (words.size() > 1 && !text.ends_with('?')));
    return !has_own_verb &&
           (is_gerund || has_only(text, {"1", "2", "3", "4", "5", "6"}) ||
            opens_with_any(text,
                           {"it",    "me",    "us",      "him",     "her",    "them",   "that",
                            "this",  "these", "those",   "a",       "an",     "the",    "my",
                            "your",  "up",    "off",     "out",     "over",   "back",   "away",
                            "by",    "with",  "to",      "on",      "for",    "from",   "care",
                            "check", "alone", "ones",    "twos",    "threes", "fours",  "fives",
                            "sixes", "again", "trouble", "problem", "idea",   "worries"}));
}

std::string reversal_of(std::string_view verb, std::span<const Line> lines) {
    // Below these come signatures, which say "not" and "if" of other things.
    constexpr std::size_t kLinesHeeded = 4;
    const std::string& first = lines.front().written;
    if (pulls_a_face(first)) return first;
    const auto later = lines.first(std::min(lines.size(), kLinesHeeded)).subspan(1);
    if (const auto found = std::ranges::find_if(later, takes_back); found != later.end())
        return found->written;
    if (starts_with_any_case(first, kDeliberately)) return "";
    for (std::size_t at = 1; at <= later.size(); ++at) {
        const Line& line = lines[at];
        if (pulls_a_face(line.written) || carries_on(lines[at - 1].written, line) ||
            could_reverse(verb, line.typed))
            return line.written;
        if (!is_pleasantry(line.typed)) break;
    }
    return "";
}

// "13" and "8" are a play in two lines, and "I'm in" and "hospital" no answer.
bool is_continued_by(const Meaning& meaning, const Line& line, const Line& next) {
    if (meaning.number && (next.meaning.number || opens_with_any(next.typed, {"to", "or", "and"})))
        return true;
    const bool is_cut = meaning.command.ends_with("m in") && is_letter(line.written.back()) &&
                        !next.written.empty() &&
                        next.written.front() == lower(next.written.front()) &&
                        !is_pleasantry(next.typed);
    return meaning.says_yes && (is_cut || hesitates(next.typed));
}

}  // namespace

bool takes_back(const Line& line) {
    const std::string& text = line.typed;
    return opens_with_any(text, {"wait", "no wait", "oh wait", "actually", "no actually", "oops",
                                 "hang on", "hold on", "correction"}) ||
           has_any(text, {"kidding", "joking", "jk", "i mean", "i meant", "scratch that",
                          "ignore that", "cancel that", "make that", "my mind", "second thought",
                          "second thoughts", "instead", "take it back", "take that back"});
}

bool makes_idle(std::string_view preamble) {
    const std::string text = as_typed(preamble);
    if (has_digit(text) ||
        has_any(text, {"should", "could", "would", "if", "maybe", "why", "whether", "legal",
                       "allowed", "wanted", "can i", "may i", "what about", "how about"})) {
        return true;
    }
    if (ends_sentence(preamble) || text.ends_with('?')) return false;
    const std::string clause = text.substr(text.find_last_of(".!?") + 1);
    const auto words = bare_words(clause);
    if (words.empty() || is_pleasantry(clause)) return false;
    // What follows another label or a preposition is more likely a date.
    if (clause.ends_with(':') && !has_any(clause, {"move", "play", "go", "goes", "turn"})) {
        return true;
    }
    return negates(clause) || has_any(clause, {"played", "moved", "was", "were", "your move"}) ||
           is_one_of(words.back(), {"on", "until", "till", "from", "by", "at", "before", "after"});
}

std::string doubt_about(const Meaning& meaning, std::span<const Line> lines) {
    const std::string& command = meaning.command;
    const Line next = lines.size() > 1 ? lines[1] : Line{""};
    if (first_word(command) == "stop" && is_about_mail(command + ' ' + next.typed) &&
        !takes_back(next) && !has_any(next.typed, {"if", "intended"})) {
        return "";
    }
    const bool is_final = cannot_be_undone(command) || command == "no";
    for (const Line& line : lines.first(std::min(lines.size(), kLinesSearched)).subspan(1)) {
        const Meaning& other = line.meaning;
        if (is_final && other.command != command && other.is_spelled_out && !other.is_play)
            return line.written;
        if ((meaning.is_play || meaning.number) && takes_back(line) && has_digit(line.written))
            return line.written;
    }
    if (is_final) return reversal_of(first_word(command), lines);
    return is_continued_by(meaning, lines.front(), next) ? next.written : "";
}

}  // namespace ldb::app
