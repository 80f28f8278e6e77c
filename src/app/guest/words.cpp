#include "app/guest/words.h"

#include <algorithm>
#include <map>

#include "app/guest/comment.h"
#include "app/guest/doubts.h"
#include "app/guest/spoken_play.h"
#include "app/guest/typing.h"
#include "base/printable.h"
#include "protocol/body.h"
#include "rules/command.h"

namespace ldb::app {
namespace {

using Lines = std::vector<std::string>;

// No command is nearly so long, and a longer line would be tried at every space.
constexpr std::size_t kLongestCommand = 200;
// How far down a command, or a rival to it, is looked for.
constexpr std::size_t kLinesSearched = 8;
constexpr std::string_view kThumbsUp = "👍";

bool is_play(const std::string& text) {
    return text.find_first_of("/-") != std::string::npos && rules::parse_hops(text);
}

// A verb that is cut short may be an initial, a title or another word: "P", "Dr.", "Ta".
bool is_fragment(const std::string& command) {
    const auto parsed = rules::parse_command(command);
    if (!parsed || parsed->verb == rules::Verb::move) return false;
    return !is_one_of(first_word(command), {name_of(parsed->verb), "drop"}) ||
           (parsed->level && !has_any(command, {"single", "gammon", "backgammon"}));
}

bool is_spelled_out(const std::string& command) {
    const auto parsed = rules::parse_command(command);
    if (!parsed || is_fragment(command)) return false;
    return parsed->verb != rules::Verb::move || is_play(command) || first_word(command) == "move";
}

bool cannot_be_undone(std::string_view command) {
    return is_one_of(first_word(command),
                     {"take", "pass", "drop", "double", "beaver", "resign", "agree", "refuse",
                      "decline", "leave", "stop", "last", "withdraw"});
}

bool is_greeting(std::string_view line) {
    constexpr std::size_t kMostWords = 3;
    const std::string text = as_typed(line);
    return is_one_of(first_word(text),
                     {"hi", "hello", "hey", "dear", "good", "morning", "hallo", "liebe", "lieber",
                      "bonjour", "salut", "hola", "ola", "ciao", "hej", "hoi"}) &&
           split_words(text).size() <= kMostWords && !makes_idle(line);
}

// "no. 12" and "option 12" become "#12".
std::string with_number_sign(const std::string& command) {
    for (const std::string_view sign : {"#", "number", "no.", "nr.", "nr", "option", "choice"}) {
        if (!command.starts_with(sign)) continue;
        std::string marked = '#' + std::string{trim(command.substr(sign.size()))};
        if (choice_number(marked)) return marked;
    }
    return command;
}

std::string command_in(std::string_view line) {
    static const std::map<std::string, std::string> usual{
        {"accepted", "accept"},
        {"agreed", "agree"},
        {"declined", "decline"},
        {"take it", "take"},
        {"no double", "roll"},
        {"roll the dice", "roll"},
        {"redouble", "double"},
        {"i'm back", "away 0"},
        {"am back", "away 0"},
        {"help?", "help"},
        {"board?", "board"},
        {"rematch?", "rematch"},
        {"ask me when it's close", std::string{kAskWhenClose}},
        {"ask me when close", std::string{kAskWhenClose}},
        {"always ask me", "autoroll off"},
        {"always roll for me", "autoroll on"}};
    std::string typed = as_typed(line);
    // A question, which would be a command without its courtesies.
    if (opens_with_any(typed, {"will i"})) return typed;
    if (starts_with_any_case(typed, kDeliberately)) typed.erase(0, kDeliberately.size());
    std::string command = replace_all(
        replace_all(without_courtesies(typed), "auto roll", "autoroll"), "auto-roll", "autoroll");
    if (const auto found = usual.find(command); found != usual.end()) return found->second;
    if (is_play(command)) return command;
    return spoken_play(typed).value_or(with_number_sign(command));
}

// "Pass, not a chance" means the opposite, so after a verb only a pleasantry may follow. A play
// that ends in punctuation is meant, unless a number or a word of doubt comes next.
bool may_end_before(std::string_view start, std::string_view rest) {
    const std::string command = command_in(start);
    const std::string remark = as_typed(rest);
    if (!is_spelled_out(command) && !choice_number(command) && command != "rematch") return false;
    if (is_pleasantry(remark)) return true;
    return is_play(command) && contains(",.!", start.substr(start.size() - 1)) &&
           remark.find_first_of("0123456789?") == std::string::npos && !takes_back(rest) &&
           !has_any(remark,
                    {"or", "maybe", "unless", "wait", "actually", "hitting", "twice", "via"});
}

// "Hi Ann, 13/8 6/5. Good luck!" becomes the play, and a line of other words.
void part_first_line(Lines& lines) {
    std::string line = lines.front();
    if (const std::size_t end = std::min(line.find(", "), line.find("! "));
        end != std::string::npos && is_greeting(line.substr(0, end))) {
        lines.front() = line = line.substr(end + 2);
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

// Removes the number from "7. 24/18 13/11", as copied from the list, or from the line above a play.
std::string take_label(Lines& lines) {
    std::string& line = lines.front();
    const std::size_t end = std::min(line.find(". "), line.find(") "));
    if (end != std::string::npos && is_play(command_in(line.substr(end + 2)))) {
        std::string label = command_in(line.substr(0, end));
        if (!choice_number(label)) return "";
        line.erase(0, end + 2);
        return label;
    }
    std::string label = command_in(line);
    if (!choice_number(label) || lines.size() < 2 || !is_play(command_in(lines[1]))) return "";
    lines.erase(lines.begin());
    return label;
}

bool says_yes(const std::string& command) {
    const std::string_view opening =
        trim(std::string_view{command}.substr(0, command.find_first_of(",.!-")));
    // "Play" is gone from "let's play", as a courtesy.
    return is_one_of(command, {"ok", "okay"}) ||
           is_one_of(first_word(command), {"yes", "yeah", "yep", "yup"}) ||
           is_one_of(opening,
                     {"sure", "i'm in", "im in", "am in", "count me in", "let's", "let's go",
                      "let's do it", "game on", "bring it on", "absolutely", "love to",
                      "i'd love to", "sounds good", "sounds great", "sounds fun"}) ||
           (is_one_of(opening, {"ok", "okay", "great"}) &&
            has_any(command, {"let's go", "count me in"})) ||
           command.ends_with(", i'm in") || command.ends_with("! i'm in");
}

bool hesitates(std::string_view text) {
    return has_any(text, {"but", "maybe", "later", "who", "decline", "stop", "not now"});
}

bool is_about_mail(std::string_view command) {
    return has_any(command, {"mail", "mails", "email", "emails", "messages", "spam", "stuff"});
}

// The line that keeps the command, which is from the first of `lines`, from being acted on.
std::string doubt_in(const std::string& command, const Lines& lines) {
    const std::size_t heeded = std::min(lines.size(), kLinesSearched);
    std::string next = heeded > 1 ? lines[1] : "";
    if (first_word(command) == "stop" && is_about_mail(command + ' ' + as_typed(next)) &&
        !takes_back(next) && !has_any(as_typed(next), {"if", "intended"})) {
        return "";
    }
    const bool is_final = cannot_be_undone(command) || command == "no";
    const bool is_play_or_number = is_play(command) || choice_number(command);
    for (std::size_t at = 1; at < heeded; ++at) {
        const std::string other = command_in(lines[at]);
        if (is_final && other != command && is_spelled_out(other) && !is_play(other)) {
            return lines[at];
        }
        if (is_play_or_number && takes_back(lines[at]) && has_digit(lines[at])) return lines[at];
    }
    if (is_final) return doubt_about(command, lines);
    // "13" and "8" are a play in two lines, and "I'm in" and "hospital" no answer.
    if (choice_number(command) &&
        (choice_number(command_in(next)) || opens_with_any(as_typed(next), {"to", "or", "and"}))) {
        return next;
    }
    const bool is_cut = command.ends_with("m in") && is_letter(lines.front().back()) &&
                        !next.empty() && next.front() == lower(next.front()) &&
                        !is_pleasantry(as_typed(next));
    return says_yes(command) && (is_cut || hesitates(as_typed(next))) ? next : "";
}

std::string as_text(Lines lines) {
    std::erase(lines, "");
    return std::string{
        trim(first_bytes(printable_lines(join(lines, "\n")), protocol::kLongestComment))};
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
    words.as_written = lines.front();
    words.command = command_in(lines.front());
    const bool is_thumbs_up = is_pleasantry(words.command) && contains(lines.front(), kThumbsUp);
    if (is_thumbs_up) words.command = "yes";
    while (lines.size() > 1 && is_play(words.command) && is_play(command_in(lines[1]))) {
        words.command += ' ' + command_in(lines[1]);
        lines.erase(lines.begin() + 1);
    }
    if (is_found(words) || words.as_answer() != words.command) {
        words.doubt = doubt_in(words.command, lines);
    }
    if (is_fragment(words.command) || !words.doubt.empty()) words.command.clear();
    for (std::size_t at = 1; at < std::min(lines.size(), kLinesSearched); ++at) {
        std::string other = command_in(lines[at]);
        if (is_play(other) || other.starts_with('#'))
            words.other_readings.push_back(std::move(other));
    }
    words.rest = as_text({lines.begin() + 1, lines.end()});
    return words;
}

bool starts_clause(std::string_view line, std::size_t at) {
    return at == 0 || (at > 1 && line[at - 1] == ' ' && contains(".!?,:", line.substr(at - 2, 1)));
}

// Notation is not written by chance, so a play may follow any small talk, in its line or above.
std::optional<GuestWords> read_play_further_on(const Lines& lines) {
    constexpr int kMostSentences = 12;
    Lines before;
    int tried = 0;
    for (auto line = lines.begin(); line != lines.end(); before.push_back(*line++)) {
        for (std::size_t at = 0; at < line->size(); ++at) {
            if (!starts_clause(*line, at)) continue;
            if (++tried > kMostSentences) return std::nullopt;
            Lines rest{line, lines.end()};
            rest.front().erase(0, at);
            GuestWords words = read_from_first_line(std::move(rest));
            if (!is_play(words.command) && !words.command.starts_with('#')) continue;
            if (at > 0) before.push_back(line->substr(0, at - 1));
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
    const auto start = std::ranges::find_if(lines, [](const std::string& line) {
        return !is_greeting(line) && (!command_in(line).empty() || contains(line, kThumbsUp));
    });
    if (start != lines.begin() && start != lines.end()) {
        GuestWords below = read_from_first_line({start, lines.end()});
        // Below a thumbs-up is a name, unless it is a command.
        if (is_found(below) || words.command != "yes") words = std::move(below);
    }
    if (is_found(words)) return words;
    return read_play_further_on(lines).value_or(std::move(words));
}

GuestWords read_lines(Lines lines) {
    std::erase(lines, "");
    if (lines.empty()) return {};
    const std::string top = lines.front();
    const RollWish wish = take_wish(lines);
    const bool is_wish_on_top = wish != RollWish::none && lines.front().empty();
    std::erase(lines, "");
    GuestWords words = lines.empty() ? GuestWords{} : read_command(lines);
    words.wish = wish;
    if (!is_wish_on_top || is_found(words)) return words;
    return {.command = std::string{wish == RollWish::ask_once     ? kAskOnce
                                   : wish == RollWish::always_ask ? "autoroll off"
                                                                  : "autoroll on"},
            .as_written = top,
            .rest = as_text(lines)};
}

bool is_whole_command(std::string_view text) {
    const GuestWords words = read_lines({std::string{text}});
    return words.rest.empty() && (words.is_unmistakable() || choice_number(words.command));
}

// A disclaimer says "if" and "not" of other things. It is known by standing apart, and by being
// longer than a second thought.
Lines::const_iterator start_of_footer(const Lines& lines, const std::string& doubt) {
    constexpr std::size_t kFewestWords = 8;
    const auto start = std::ranges::find(lines, doubt);
    if (doubt.empty() || start == lines.end() || start == lines.begin() ||
        !std::prev(start)->empty() || takes_back(doubt))
        return lines.end();
    const std::string paragraph = join({start, std::find(start, lines.end(), "")}, " ");
    const bool is_personal = has_any(as_typed(paragraph), {"i", "i'm", "i'll", "me", "my"});
    return split_words(paragraph).size() >= kFewestWords && !is_personal ? start : lines.end();
}

}  // namespace

bool GuestWords::says_stop() const {
    // Not any line with the word: "Stop hitting me!" must not end the game.
    const std::string clause = command.substr(0, command.find_first_of(",.!"));
    const bool ends_mail =
        opens_with_any(clause, {"stop sending", "stop mailing", "stop emailing"}) &&
        (is_about_mail(clause) || has_only(clause, {"stop", "sending", "mailing", "emailing", "me",
                                                    "us", "to", "this", "these", "them", "now"}));
    return ends_mail || is_one_of(command, {"stop", "unsubscribe", "leave"});
}

bool GuestWords::is_request() const {
    return is_one_of(command, {"help", "board", "autoroll on", "autoroll off", "last", kAskOnce,
                               kAskWhenClose}) ||
           (command.starts_with("away ") && is_digit(command[5]));
}

bool GuestWords::is_move() const {
    const auto parsed = rules::parse_command(command);
    return choice_number(command) || (parsed && parsed->verb != rules::Verb::autoroll);
}

bool GuestWords::is_unmistakable() const {
    return is_one_of(command, {"stop", "rematch", "withdraw"}) || is_request() ||
           is_spelled_out(command) || (command.starts_with('#') && choice_number(command));
}

std::string GuestWords::as_answer() const {
    const std::string_view opening =
        trim(std::string_view{command}.substr(0, command.find_first_of(",.!-")));
    const bool says_accept =
        opening == "accept" || command.ends_with(", accept") || command.ends_with("! accept");
    if ((says_yes(command) && !hesitates(command)) ||
        (says_accept && !has_any(command, {"not", "never", "decline", "stop"}))) {
        return "accept";
    }
    return command == "no" ? "decline" : command;
}

GuestWords understand(std::vector<std::string> lines) {
    for (std::string& line : lines) {
        // Some phones add their signature with no line end before it.
        line = trim(first_bytes(std::string_view{line}.substr(0, line.find("Sent from my ")),
                                protocol::kLongestComment));
    }
    const std::string comment = take_comment(lines, is_whole_command);
    GuestWords words = read_lines(lines);
    if (const auto footer = start_of_footer(lines, words.doubt); footer != lines.end()) {
        words = read_lines({lines.cbegin(), footer});
        words.rest = as_text({words.rest, as_text({footer, lines.cend()})});
    }
    words.comment = as_text({comment});
    words.typed = as_text(lines);
    return words;
}

std::optional<int> choice_number(std::string_view reading) {
    constexpr int kHighest = 9999;
    if (reading.starts_with('#')) reading.remove_prefix(1);
    return parse_int(reading, 1, kHighest);
}

std::string as_tapped(const std::string& command) {
    return cannot_be_undone(command) ? std::string{kDeliberately} + command : command;
}

}  // namespace ldb::app
