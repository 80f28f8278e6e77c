#include "app/guest/meaning.h"

#include <map>

#include "app/guest/typing.h"
#include "base/duration.h"
#include "protocol/pauses.h"

namespace ldb::app {
namespace {

constexpr std::string_view kAway = "away ";

std::string_view opening_of(std::string_view command) {
    return trim(command.substr(0, command.find_first_of(",.!-")));
}

bool is_yes(const std::string& command) {
    const std::string_view opening = opening_of(command);
    // "Play" is gone from "let's play", as a courtesy.
    return is_one_of(command, {"ok", "okay", "ja", "oui", "si", "sim", "tak"}) ||
           is_one_of(first_word(command), {"yes", "yeah", "yep", "yup"}) ||
           is_one_of(opening,
                     {"sure", "i'm in", "im in", "am in", "count me in", "let's", "let's go",
                      "let's do it", "game on", "bring it on", "absolutely", "love to",
                      "i'd love to", "sounds good", "sounds great", "sounds fun"}) ||
           (is_one_of(opening, {"ok", "okay", "great"}) &&
            has_any(command, {"let's go", "count me in"})) ||
           command.ends_with(", i'm in") || command.ends_with("! i'm in");
}

Answer answer_of(const std::string& command, bool says_yes) {
    const bool says_accept = opening_of(command) == "accept" || command.ends_with(", accept") ||
                             command.ends_with("! accept");
    if ((says_yes && !hesitates(command)) ||
        (says_accept && !has_any(command, {"not", "never", "decline", "stop"})))
        return Answer::accept;
    return is_one_of(command, {"no", "decline"}) ? Answer::decline : Answer::none;
}

// Not any line with the word: "Stop hitting me!" must not end the game.
bool ends_mail(const std::string& command) {
    const std::string clause = command.substr(0, command.find_first_of(",.!"));
    return opens_with_any(clause, {"stop sending", "stop mailing", "stop emailing"}) &&
           (is_about_mail(clause) ||
            has_only(clause, {"stop", "sending", "mailing", "emailing", "me", "us", "to", "this",
                              "these", "them", "now"}));
}

Intent intent_of(const std::string& command) {
    using enum Intent;
    static const std::map<std::string_view, Intent> intents{{"stop", stop},
                                                            {"unsubscribe", stop},
                                                            {"leave", stop},
                                                            {"rematch", rematch},
                                                            {"help", help},
                                                            {"board", board},
                                                            {"last", last},
                                                            {kAskOnce, ask_once},
                                                            {"autoroll off", ask_always},
                                                            {kAskWhenClose, ask_when_close},
                                                            {"autoroll on", ask_never},
                                                            {"withdraw", withdraw},
                                                            {"standings", standings},
                                                            {"challenge", challenge}};
    if (const auto found = intents.find(command); found != intents.end()) return found->second;
    if (command.starts_with(kAway) && is_digit(command[kAway.size()])) return away;
    if (command.starts_with("challenge ")) return challenge;
    return ends_mail(command) ? stop : none;
}

bool is_cut_short(std::string_view command, const rules::Command& parsed) {
    if (parsed.verb == rules::Verb::move) return false;
    return !is_one_of(first_word(command), {name_of(parsed.verb), "drop"}) ||
           (parsed.level && !has_any(command, {"single", "gammon", "backgammon"}));
}

}  // namespace

bool Meaning::is_request() const {
    return intent >= Intent::help && intent <= Intent::ask_never;
}

bool Meaning::is_about_event() const {
    return intent >= Intent::withdraw;
}

bool Meaning::is_move() const {
    return number || (parsed && parsed->verb != rules::Verb::autoroll);
}

bool Meaning::is_unmistakable() const {
    return command == "stop" || intent == Intent::rematch || intent == Intent::withdraw ||
           is_request() || is_spelled_out || (number && command.starts_with('#'));
}

Meaning meaning_of(std::string command) {
    Meaning meaning{.intent = intent_of(command),
                    .number = choice_number(command),
                    .is_play = is_notation(command),
                    .says_yes = is_yes(command)};
    meaning.answer = answer_of(command, meaning.says_yes);
    if (const auto parsed = rules::parse_command(command)) {
        meaning.parsed = *parsed;
        meaning.is_fragment = is_cut_short(command, *parsed);
        meaning.is_spelled_out =
            !meaning.is_fragment &&
            (parsed->verb != rules::Verb::move || meaning.is_play || first_word(command) == "move");
    }
    if (meaning.intent == Intent::away) {
        if (const auto time =
                parse_duration(command.substr(kAway.size()), 0, protocol::kMostTimeAway))
            meaning.time_away = *time;
    }
    meaning.command = std::move(command);
    return meaning;
}

bool is_notation(const std::string& text) {
    return text.find_first_of("/-") != std::string::npos && rules::parse_hops(text);
}

std::optional<int> choice_number(std::string_view command) {
    constexpr int kHighest = 9999;
    if (command.starts_with('#')) command.remove_prefix(1);
    return parse_int(command, 1, kHighest);
}

bool cannot_be_undone(std::string_view command) {
    return is_one_of(first_word(command),
                     {"take", "pass", "drop", "double", "beaver", "resign", "agree", "refuse",
                      "decline", "leave", "stop", "last", "withdraw"});
}

bool hesitates(std::string_view text) {
    return has_any(text, {"but", "maybe", "later", "who", "decline", "stop", "not now"});
}

bool is_about_mail(std::string_view text) {
    return has_any(text, {"mail", "mails", "email", "emails", "messages", "spam", "stuff"});
}

}  // namespace ldb::app
