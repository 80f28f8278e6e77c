#include "app/guest/words.h"

#include <algorithm>

#include "app/guest/comment.h"
#include "app/guest/doubts.h"
#include "app/guest/line.h"
#include "app/guest/typing.h"
#include "base/printable.h"
#include "protocol/body.h"

namespace ldb::app {
namespace {

using Lines = std::vector<Line>;
using Texts = std::vector<std::string>;

// No command is nearly so long, and a longer line would be tried at every space.
constexpr std::size_t kLongestCommand = 200;
constexpr std::string_view kThumbsUp = "👍";

bool is_greeting(const Line& line) {
    constexpr std::size_t kMostWords = 3;
    return is_one_of(first_word(line.typed),
                     {"hi", "hello", "hey", "dear", "good", "morning", "hallo", "liebe", "lieber",
                      "bonjour", "salut", "hola", "ola", "ciao", "hej", "hoi"}) &&
           split_words(line.typed).size() <= kMostWords && !makes_idle(line.written);
}

// "Pass, not a chance" means the opposite, so after a verb only a pleasantry may follow. A play
// that ends in punctuation is meant, unless a number or a word of doubt comes next.
bool may_end_before(const Line& start, const Line& rest) {
    if (is_pleasantry(rest.typed)) return true;
    return start.meaning.is_play &&
           contains(",.!", start.written.substr(start.written.size() - 1)) &&
           rest.typed.find_first_of("0123456789?") == std::string::npos && !takes_back(rest) &&
           !has_any(rest.typed,
                    {"or", "maybe", "unless", "wait", "actually", "hitting", "twice", "via"});
}

// "Hi Ann, 13/8 6/5. Good luck!" becomes the play, and a line of other words.
void part_first_line(Lines& lines) {
    std::string text = lines.front().written;
    if (const std::size_t end = std::min(text.find(", "), text.find("! "));
        end != std::string::npos && is_greeting(Line{text.substr(0, end)})) {
        text.erase(0, end + 2);
        lines.front() = Line{text};
    }
    if (lines.front().meaning.parsed) return;
    for (std::size_t at = text.find(' ', 1); at < kLongestCommand; at = text.find(' ', at + 1)) {
        Line start{text.substr(0, at)};
        const Meaning& meaning = start.meaning;
        if (!meaning.is_spelled_out && !meaning.number && meaning.intent != Intent::rematch)
            continue;
        Line rest{text.substr(at + 1)};
        if (!may_end_before(start, rest)) continue;
        lines.front() = std::move(start);
        lines.insert(lines.begin() + 1, std::move(rest));
        return;
    }
}

// Removes the number from "7. 24/18 13/11", as copied from the list, or from the line above a play.
std::string take_label(Lines& lines) {
    const std::string text = lines.front().written;
    if (const std::size_t end = std::min(text.find(". "), text.find(") "));
        end != std::string::npos) {
        if (Line play{text.substr(end + 2)}; play.meaning.is_play) {
            const Meaning label = Line{text.substr(0, end)}.meaning;
            if (!label.number) return "";
            lines.front() = std::move(play);
            return label.command;
        }
    }
    const Meaning label = lines.front().meaning;
    if (!label.number || lines.size() < 2 || !lines[1].meaning.is_play) return "";
    lines.erase(lines.begin());
    return label.command;
}

std::string as_text(Texts texts) {
    std::erase(texts, "");
    return std::string{
        trim(first_bytes(printable_lines(join(texts, "\n")), protocol::kLongestComment))};
}

Texts as_written(std::span<const Line> lines) {
    Texts texts;
    texts.reserve(lines.size());
    for (const Line& line : lines) texts.push_back(line.written);
    return texts;
}

// Whether it is a command, or would be one but for a doubt.
bool is_found(const GuestWords& words) {
    return words.is_unmistakable() || words.is_move() || words.says_stop() || !words.doubt.empty();
}

GuestWords read_from_first_line(Lines lines) {
    GuestWords words;
    if (std::string label = take_label(lines); !label.empty()) {
        words.other_readings.push_back(std::move(label));
    }
    part_first_line(lines);
    words.as_written = lines.front().written;
    Meaning& meaning = words;
    meaning = lines.front().meaning;
    if (contains(words.as_written, kThumbsUp) && is_pleasantry(meaning.command))
        meaning = meaning_of("yes");
    while (lines.size() > 1 && meaning.is_play && lines[1].meaning.is_play) {
        meaning = meaning_of(meaning.command + ' ' + lines[1].meaning.command);
        lines.erase(lines.begin() + 1);
    }
    if (is_found(words) || meaning.answer != Answer::none)
        words.doubt = doubt_about(meaning, lines);
    if (meaning.is_fragment || !words.doubt.empty()) meaning = {};
    for (std::size_t at = 1; at < std::min(lines.size(), kLinesSearched); ++at) {
        const Meaning& other = lines[at].meaning;
        if (other.is_play || other.command.starts_with('#'))
            words.other_readings.push_back(other.command);
    }
    words.rest = as_text(as_written(std::span{lines}.subspan(1)));
    return words;
}

bool starts_clause(std::string_view line, std::size_t at) {
    return at == 0 || (at > 1 && line[at - 1] == ' ' && contains(".!?,:", line.substr(at - 2, 1)));
}

// Notation is not written by chance, so a play may follow any small talk, in its line or above.
std::optional<GuestWords> read_play_further_on(const Lines& lines) {
    constexpr int kMostSentences = 12;
    Texts before;
    int tried = 0;
    for (auto line = lines.begin(); line != lines.end(); before.push_back(line++->written)) {
        const std::string& text = line->written;
        for (std::size_t at = 0; at < text.size(); ++at) {
            if (!starts_clause(text, at)) continue;
            if (++tried > kMostSentences) return std::nullopt;
            Lines rest{line, lines.end()};
            if (at > 0) rest.front() = Line{text.substr(at)};
            GuestWords words = read_from_first_line(std::move(rest));
            if (!words.is_play && !words.command.starts_with('#')) continue;
            if (at > 0) before.push_back(text.substr(0, at - 1));
            if (makes_idle(join(before, " "))) return std::nullopt;
            before.push_back(words.rest);
            words.rest = as_text(before);
            return words;
        }
    }
    return std::nullopt;
}

GuestWords read_command(const Lines& lines) {
    GuestWords words = read_from_first_line(lines);
    if (is_found(words)) return words;
    const auto start = std::ranges::find_if(lines, [](const Line& line) {
        return !is_greeting(line) &&
               (!line.meaning.command.empty() || contains(line.written, kThumbsUp));
    });
    if (start != lines.begin() && start != lines.end()) {
        GuestWords below = read_from_first_line({start, lines.end()});
        // Below a thumbs-up is a name, unless it is a command.
        if (is_found(below) || words.command != "yes") words = std::move(below);
    }
    if (is_found(words)) return words;
    return read_play_further_on(lines).value_or(std::move(words));
}

GuestWords read_lines(Texts texts) {
    std::erase(texts, "");
    if (texts.empty()) return {};
    const std::string top = texts.front();
    const RollWish wish = take_wish(texts);
    const bool is_wish_on_top = wish != RollWish::none && texts.front().empty();
    std::erase(texts, "");
    GuestWords words =
        texts.empty() ? GuestWords{} : read_command(Lines(texts.begin(), texts.end()));
    words.wish = wish;
    if (!is_wish_on_top || is_found(words)) return words;
    words = {meaning_of(std::string{wish == RollWish::ask_once     ? kAskOnce
                                    : wish == RollWish::always_ask ? "autoroll off"
                                                                   : "autoroll on"}),
             top};
    words.rest = as_text(texts);
    return words;
}

bool is_whole_command(std::string_view text) {
    const GuestWords words = read_lines({std::string{text}});
    return words.rest.empty() && (words.is_unmistakable() || words.number);
}

// A disclaimer says "if" and "not" of other things. It is known by standing apart, and by being
// longer than a second thought.
Texts::const_iterator start_of_footer(const Texts& lines, const std::string& doubt) {
    constexpr std::size_t kFewestWords = 8;
    const auto start = std::ranges::find(lines, doubt);
    if (doubt.empty() || start == lines.end() || start == lines.begin() ||
        !std::prev(start)->empty() || takes_back(Line{doubt}))
        return lines.end();
    const std::string paragraph = join({start, std::find(start, lines.end(), "")}, " ");
    const bool is_personal = has_any(as_typed(paragraph), {"i", "i'm", "i'll", "me", "my"});
    return split_words(paragraph).size() >= kFewestWords && !is_personal ? start : lines.end();
}

}  // namespace

GuestWords understand(std::vector<std::string> lines, const std::string& comment) {
    for (std::string& line : lines) {
        // Some phones add their signature with no line end before it.
        line = trim(first_bytes(std::string_view{line}.substr(0, line.find("Sent from my ")),
                                protocol::kLongestComment));
    }
    const std::string said = take_comment(lines, is_whole_command);
    GuestWords words = read_lines(lines);
    if (const auto footer = start_of_footer(lines, words.doubt); footer != lines.end()) {
        words = read_lines({lines.cbegin(), footer});
        words.rest = as_text({words.rest, as_text({footer, lines.cend()})});
    }
    words.comment = as_text({comment, said});
    words.typed = as_text(lines);
    return words;
}

std::string as_tapped(const std::string& command) {
    return cannot_be_undone(command) ? std::string{kDeliberately} + command : command;
}

}  // namespace ldb::app
