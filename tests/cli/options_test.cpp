#include "cli/options/options.h"
#include "cli/program/option_table.h"
#include "cli/program/parser.h"
#include "cli/program/program.h"
#include "support/catch.h"

namespace ldb::cli {
namespace {

using test::refusal;

TEST_CASE("options may come in any order, and an action's operands may stand apart from it") {
    const Options options =
        *parse_options({"-start", "-match", "7", "-crawford", "ann@example.org"});
    CHECK(options.action == "start");
    CHECK(options.operands == std::vector<std::string>{"ann@example.org"});
    CHECK(options.value("match") == "7");
    CHECK(options.has("crawford"));
    CHECK(options.files.empty());
}

TEST_CASE("words that are no option are files of mail") {
    const Options options = *parse_options({"saved", "-read", "more"});
    CHECK(options.action.empty());
    CHECK(options.files == std::vector<std::string>{"saved", "more"});
}

TEST_CASE("wrong usage names the option and the cause") {
    CHECK(refusal(parse_options({"-do", "roll"})) == "say which table, with -game GAME");
    CHECK_CONTAINS(refusal(parse_options({"-list", "-crawford"})), "-crawford goes with -start");
    CHECK_CONTAINS(refusal(parse_options({"-start", "x", "-match", "many"})), "-match many: ");
    CHECK_CONTAINS(refusal(parse_options({"-show", "a", "b"})), "is more than -show takes");
}

TEST_CASE("-force goes with an export, an event and a command, and with nothing else") {
    CHECK(parse_options({"-export", "bob", "out.mat", "-force"})->has("force"));
    CHECK(parse_options({"-force", "-event", "cup", "-publish", "pages"})->has("force"));
    CHECK(parse_options({"-game", "bob", "-do", "claim", "-force"})->has("force"));
    CHECK(refusal(parse_options({"-list", "-force"})) ==
          "-force goes with -export, -event, -publish, -member or -do");
}

TEST_CASE("-publish is an action by itself, and an option of -event in either order") {
    const Options club = *parse_options({"-publish", "www", "-force"});
    CHECK(std::pair{club.action, club.operand(0)} ==
          std::pair<std::string, std::string>{"publish", "www"});
    for (const Options& event : {*parse_options({"-publish", "www", "-event", "cup"}),
                                 *parse_options({"-event", "cup", "-publish", "www"})}) {
        CHECK(event.action == "event");
        CHECK(event.operand(0) == "cup");
        CHECK(event.value("publish") == "www");
    }
    CHECK(refusal(parse_options({"-publish"})) == "-publish needs FOLDER");
    CHECK_CONTAINS(refusal(parse_options({"-publish", "www", "-list"})), "need separate runs");
}

TEST_CASE("a carried score is two numbers, and may say that the Crawford game is past") {
    const Carry carry = *parse_carry("6-2,post");
    CHECK(std::tuple{carry.mine, carry.theirs, carry.is_post_crawford} == std::tuple{6, 2, true});
    for (const char* text : {"", "3", "3-2-1", "3-x", "3-2,pre"}) CHECK_FALSE(parse_carry(text));
}

TEST_CASE("the exit status tells success, a refusal and wrong usage apart") {
    CHECK(run({"-version"}) == 0);
    CHECK(run({"-legal", "4HPwATDgc/ABMA", "77"}) == kRefused);
    CHECK(run({"-nonsense"}) == kWrongUsage);
}

}  // namespace
}  // namespace ldb::cli
