#include "app/guest/words.h"

#include "base/text.h"
#include "rules/command.h"
#include "support/catch.h"

namespace ldb::app {
namespace {

GuestWords words_of(std::string_view text) {
    const auto lines = split_lines(text);
    return understand({lines.begin(), lines.end()});
}

TEST_CASE("a guest's command is found among courtesies and autocorrections") {
    const auto [text, command] = GENERATE(table<std::string, std::string>({
        {"Hi Ann,\n1⅜ 6–5.", "13/8 6-5"},
        {"5-2: 13/8 and 13/11Sent from my Galaxy", "13/8 13/11"},
        {"13/8\n13/11\nPhew", "13/8 13/11"},
        {"Thanks!\nGood morning Ann,\nI'll play 13/8 6/5 :)", "13/8 6/5"},
        {"Hallo Ann, １３/８ 6\\5. Not a great roll!", "13/8 6/5"},
        {"*13/8 6/5**", "13/8 6/5*"},
        {"I take, thanks!", "take"},
        {"I'll take it 👍", "take"},
        {"Take, of course", "take"},
        {"No double", "roll"},
        {"13/8 6/5, off to bed", "13/8 6/5"},
        {"Hi Ann, take\nBob", "take"},
        {"Resign gammon, well played", "resign gammon"},
        {"T", "t"},
        {"13/8+6/5 good luck", "13/8 6/5"},
        {"Auto roll on", "autoroll on"},
    }));
    CHECK(words_of(text).command == command);
}

TEST_CASE("a remark after the command is the start of the comment") {
    CHECK(words_of("13/8, 6/5, good luck\nBob").comment == "good luck\nBob");
}

TEST_CASE("a doubt or a second thought is no command") {
    const std::string text = GENERATE(
        "13/8, or maybe 13/11", "13/8 6/5, or maybe not", "13/7, hitting on the way", "Take care",
        "Take?", "pass ❓", "Pass, not a chance", "Drop, are you kidding", "Double. Hmm, better not",
        "Resign, never!", "13/8 6/5 looks bad", "13/8 6/5, is that legal?", "Thanks\nP",
        "Good grief\nT.", "Stop rolling these", "Stop sending me to the bar", "Pass, I mean take",
        "Resign, gammon", "Don't double", "Stop hitting me!", "Stop, you are too lucky", "Thanks");
    CAPTURE(text);
    CHECK_FALSE(rules::parse_command(words_of(text).command));
    CHECK_FALSE(words_of(text).says_stop());
}

TEST_CASE("an invitation is answered in everyday words") {
    for (const char* text : {"Yes please!", "Yes! Can't wait", "Accept, no problem", "Yes, why not",
                             "Accepted", "Sure, sounds fun", "Hi Ann, accept",
                             "Sounds great, I accept", "Accept, but go easy on me"}) {
        CHECK(words_of(text).as_answer() == "accept");
    }
    for (const char* text : {"No thanks", "No, thank you", "Decline, sorry"}) {
        CHECK(words_of(text).as_answer() == "decline");
    }
    for (const char* text : {"Yes but not now", "Yes? Who is this?", "I can't accept",
                             "I refuse to accept", "Why should I accept", "Ok, who is this",
                             "Please accept my apologies, I am away", "Thanks!\nDe", "Not sure"}) {
        CHECK_FALSE(rules::parse_command(words_of(text).as_answer()));
    }
}

TEST_CASE("a guest stops the mail in so many words") {
    for (const char* text :
         {"Please stop.", "Stop 🛑", "Stop sending me mail", "Stop sending this stuff"}) {
        CHECK(words_of(text).says_stop());
    }
}

}  // namespace
}  // namespace ldb::app
