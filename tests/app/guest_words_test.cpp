#include "app/guest/words.h"
#include "base/text.h"
#include "rules/command.h"
#include "support/catch.h"

namespace ldb::app {
namespace {

struct ReadWords : GuestWords {
    // The verb that an invitation would take from it.
    [[nodiscard]] std::string as_answer() const {
        return answer == Answer::accept    ? "accept"
               : answer == Answer::decline ? "decline"
                                           : command;
    }
};

ReadWords words_of(std::string_view text) {
    const auto lines = split_lines(text);
    return {understand({lines.begin(), lines.end()})};
}

TEST_CASE("a guest's command is found among courtesies and autocorrections") {
    const auto [text, command] = GENERATE(table<std::string, std::string>({
        {"Hi Ann,\n1⅜ 6–5.", "13/8 6-5"},
        {"5-2: 13/8 and 13/11Sent from my Galaxy", "13/8 13/11"},
        {"13/8\n13/11\nPhew", "13/8 13/11"},
        {"Thanks!\nGood morning Ann,\nI'll play 13/8 6/5 :)", "13/8 6/5"},
        {"Hallo Ann, １３/８ 6\\5. Not a great roll!", "13/8 6/5"},
        {"۱۳/۸، ۶/۵", "13/8, 6/5"},
        {"१३/८ ६/५।", "13/8 6/5"},
        {"１３／８、６／５。", "13/8,6/5"},
        {"๑๒", "12"},
        {"\u200F١٢", "12"},
        {"⑫", "12"},
        {"Ｔａｋｅ！", "take"},
        {"I´ll take", "take"},
        {"*13/8 6/5**", "13/8 6/5*"},
        {"I take, thanks!", "take"},
        {"I'll take it 👍", "take"},
        {"Take, of course", "take"},
        {"No double", "roll"},
        {"13/8 6/5, off to bed", "13/8 6/5"},
        {"Hi Ann, take\nBob", "take"},
        {"Resign gammon, well played", "resign gammon"},
        {"I move one from 23 to 18 and another from 13 to 10", "23/18 13/10"},
        {"Two checkers from thirteen to eight, and two from 6 to 1.", "13/8 13/8 6/1 6/1"},
        {"Twenty-four to eighteen then to 15, thanks", "24/18/15"},
        {"One from 13 to 8 and the other to 11", "13/8 13/11"},
        {"Come in on 22 and move 13 to 8", "bar/22 13/8"},
        {"From the bar to 20, 6 to 4. Your go!", "bar/20 6/4"},
        {"Take one off from 6 and one from 5", "6/off 5/off"},
        {"Bear off 6 and 5", "6/off 5/off"},
        {"6 off, 5 to 2", "6/off 5/2"},
        {"two to one twice", "2/1 2/1"},
        {"13 to 8\n6 to 5", "13/8 6/5"},
        {"Hi Ann, hope you are well! How is the dog?\n13/8 6/5\nBob", "13/8 6/5"},
        {"Ann,\nSorry that I didn't write sooner.\nHere is my move: 13/8 6/5", "13/8 6/5"},
        {"Ouch! I'll play 13/8 6/5", "13/8 6/5"},
        {"12", "12"},
        {"Hi Ann,\nNo. 12 please\nBob", "#12"},
        {"Lovely weather here.\nnumber 7", "#7"},
        {"Play 3, good luck", "3"},
        {"7. 13/8 6/5", "13/8 6/5"},
        {"Double\nFeeling lucky?", "double"},
        {"take\nbob", "take"},
        {"Pass\nTake care", "pass"},
        {"Take\nThis is going to hurt", "take"},
        {"Decline\nI don't have the time", "decline"},
        {"Take\nBob Smith\nIf you are not the intended recipient, do not read this.", "take"},
        {"I choose to pass\nIf you are not the intended recipient, do not read this.", "pass"},
        {"Rematch?", "rematch"},
        {"13/8+6/5 good luck", "13/8 6/5"},
        {"Auto roll on", "autoroll on"},
    }));
    CHECK(words_of(text).command == command);
}

TEST_CASE("only what follows say is a comment, and the rest is kept apart from it") {
    const auto [text, comment, rest] = GENERATE(table<std::string, std::string, std::string>({
        {"13/8, 6/5, good luck\nBob", "", "good luck\nBob"},
        {"13/8 6/5\nsay Good luck\nGus\n555 0199 123", "Good luck", "Gus\n555 0199 123"},
        {"Say: Oh no\n13/8 6/5\nSAY if only I could pass", "Oh no\nif only I could pass", ""},
        {"13/8 6/5 say nice one", "nice one", ""},
        {"13/8 6/5\nSay, what is your number?", "", "Say, what is your number?"},
        {"13/8 6/5\nDid the director say when?", "", "Did the director say when?"},
        {"13/8 6/5\nsay That was the luckiest roll that I have seen in thirty years of playing\n"
         "this game.\nGus",
         "That was the luckiest roll that I have seen in thirty years of playing this game.",
         "Gus"},
        {"13/8 6/5\nsay That was the luckiest roll that I have seen in all my thirty years\n"
         "Augustus Tester",
         "That was the luckiest roll that I have seen in all my thirty years", "Augustus Tester"},
        {"13/8 6/5\nsay That was the luckiest roll that I have seen in all my thirty years\n"
         "telephone 020 7946 0000",
         "That was the luckiest roll that I have seen in all my thirty years",
         "telephone 020 7946 0000"},
        {"13/8 6/5\nsay That was the luckiest roll that I have seen in all my thirty years\n\n"
         "could the director ring me?",
         "That was the luckiest roll that I have seen in all my thirty years",
         "could the director ring me?"},
        {"13/8 6/5\nsay That was the luckiest roll that I have seen in all my thirty years\n"
         "Dora, I have moved to 4 Elm Road",
         "That was the luckiest roll that I have seen in all my thirty years",
         "Dora, I have moved to 4 Elm Road"},
        {"13/8 6/5\nDora, I am in hospital from Monday, and I would rather that you did not\n"
         "say anything about it.",
         "",
         "Dora, I am in hospital from Monday, and I would rather that you did not\n"
         "say anything about it."},
    }));
    const GuestWords words = words_of(text);
    CAPTURE(text);
    CHECK(rules::parse_hops(words.command));
    CHECK(words.comment == comment);
    CHECK(words.rest == rest);
}

TEST_CASE("a disclaimer casts no doubt on a command, and a second thought does") {
    for (const std::string footer :
         {"This email has been checked for viruses by a program.\nwww.ldb.test",
          "If you are not the intended recipient, do not read\nthis message.", "Gus Tester"}) {
        CHECK(words_of("take\n\n" + footer).command == "take");
        CHECK(words_of("take\n\n" + footer).rest == footer);
    }
    for (const std::string thought :
         {"it easy", "no wait, on second thoughts that would be a very bad idea",
          "your time, since I am away for the whole of next week"})
        CHECK(words_of("take\n\n" + thought).command.empty());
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

TEST_CASE("nothing comes of a fragment of a word") {
    for (const char* text :
         {"Ta", "T", "Dr.", "Dr", "Pa", "P", "Do", "Dou", "Bea", "Ag", "Dec", "Lea", "Resi", "Ref",
          "La", "Resign back", "Resign g", "Hi Ann,\nTa!"}) {
        CAPTURE(text);
        CHECK_FALSE(words_of(text).is_move());
        CHECK_FALSE(rules::parse_command(words_of(text).as_answer()));
    }
}

TEST_CASE("nothing final comes of a word that the next line may reverse") {
    for (const std::string verb : {"Take", "Pass", "Drop", "Double", "Beaver", "Resign", "Agree",
                                   "Refuse", "Decline", "Leave", "Stop"}) {
        CHECK(words_of(verb + "\nGood luck\nBob").doubt.empty());
        for (const char* rest :
             {"\nit with me", "\nIt with me", "\ncare", "\nNot!", "\nOr maybe not", "\n?",
              ".\nJust kidding", ", sorry\nNo wait", "\nBob\nI mean roll", "\nroll",
              "\nif you like", " 👎", "\nhitting me"}) {
            CAPTURE(verb + rest);
            const GuestWords words = words_of(verb + rest);
            CHECK_FALSE(words.is_move());
            CHECK_FALSE(words.says_stop());
        }
    }
}

TEST_CASE("a play that is only spoken of is not made") {
    for (const char* text :
         {"Should I have played\n13/8 6/5", "Don't play\n13/8 6/5", "I am away until\n12/6",
          "Date: 12/6", "Last time you played\n13/8 6/5", "I can't move 13 to 8", "13 to 8?",
          "13 to 8 or 13 to 11", "Bear off two", "13/8 6/5\nNo wait, make that 13/7", "13\n8",
          "Take two off", "Will I take", "Hi, don't\ntake", "Stop sending me sixes",
          "Stop sending\nme to the bar", "I choose to take\nOops, I meant pass"}) {
        CAPTURE(text);
        CHECK_FALSE(words_of(text).is_move());
        CHECK_FALSE(words_of(text).says_stop());
    }
}

TEST_CASE("a wish about rolling goes with a move, or stands alone") {
    const auto [text, command, wish] = GENERATE(table<std::string, std::string, RollWish>({
        {"accept, and roll for me", "accept", RollWish::roll_for_me},
        {"Accept and roll for me please", "accept", RollWish::roll_for_me},
        {"13/8 6/off, ask me before my next roll", "13/8 6/off", RollWish::ask_once},
        {"12\nAsk me\nBob", "12", RollWish::ask_once},
        {"13/8 6/5\nDon't ask me", "13/8 6/5", RollWish::none},
        {"Roll for me\nBob", "autoroll on", RollWish::none},
        {"always roll for me", "autoroll on", RollWish::none},
        {"always ask me", "autoroll off", RollWish::none},
        {"Ask me before my next roll.", std::string{kAskOnce}, RollWish::none},
    }));
    CAPTURE(text);
    CHECK(words_of(text).command == command);
    CHECK(words_of(text).wish == wish);
}

TEST_CASE("an invitation is answered in everyday words") {
    for (const char* text :
         {"Yes please!", "Yes! Can't wait", "Accept, no problem", "Yes, why not", "Accepted",
          "Sure, sounds fun", "Hi Ann, accept", "Sounds great, I accept",
          "Accept, but go easy on me", "I’m in!", "Count me in", "👍", "👍🏽\nBob", "Hi Ann,\n👍",
          "Let's play", "Great, I'm in", "Ja", "Oui !", "Sí"}) {
        CAPTURE(text);
        CHECK(words_of(text).as_answer() == "accept");
    }
    for (const char* text : {"No thanks", "No, thank you", "Decline, sorry"}) {
        CHECK(words_of(text).as_answer() == "decline");
    }
    for (const char* text :
         {"Yes but not now", "Yes? Who is this?", "I can't accept", "I refuse to accept",
          "Why should I accept", "Ok, who is this", "Please accept my apologies, I am away",
          "Thanks!\nDe", "Not sure", "I'm in hospital", "I'm in\nhospital", "👎", "👍\nBut not now",
          "No\nproblem"}) {
        CAPTURE(text);
        CHECK_FALSE(rules::parse_command(words_of(text).as_answer()));
    }
}

TEST_CASE("a guest stops the mail in so many words") {
    for (const char* text : {"Please stop.", "Stop 🛑", "Stop sending me mail",
                             "Stop sending this stuff", "STOP\nI do not want this",
                             "stop\nsending me these emails", "Unsubscribe\nme from this"}) {
        CAPTURE(text);
        CHECK(words_of(text).says_stop());
    }
}

}  // namespace
}  // namespace ldb::app
