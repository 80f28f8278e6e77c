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

}  // namespace

bool carries_on(std::string_view before, std::string_view line) {
    const std::string text = as_typed(line);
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

bool takes_back(std::string_view line) {
    const std::string text = as_typed(line);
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

std::string doubt_about(const std::string& command, std::span<const std::string> lines) {
    // Below these come signatures, which say "not" and "if" of other things.
    constexpr std::size_t kLinesHeeded = 4;
    if (pulls_a_face(lines.front())) return lines.front();
    const auto later = lines.first(std::min(lines.size(), kLinesHeeded)).subspan(1);
    if (const auto found = std::ranges::find_if(later, takes_back); found != later.end()) {
        return *found;
    }
    if (starts_with_any_case(lines.front(), kDeliberately)) return "";
    for (std::size_t at = 1; at <= later.size(); ++at) {
        const std::string text = as_typed(lines[at]);
        if (pulls_a_face(lines[at]) || carries_on(lines[at - 1], lines[at]) ||
            could_reverse(first_word(command), text)) {
            return lines[at];
        }
        if (!is_pleasantry(text)) break;
    }
    return "";
}

}  // namespace ldb::app
