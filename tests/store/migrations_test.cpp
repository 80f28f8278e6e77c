#include <sys/stat.h>

#include "store/fields.h"
#include "store/migrations.h"
#include "store/notices.h"
#include "store/outbox.h"
#include "store/schema.h"
#include "store/tables.h"
#include "support/catch.h"
#include "support/scratch.h"

namespace ldb::store {
namespace {

std::string format_1_file(const test::Scratch& scratch, const std::string& rows) {
    std::string path = scratch.path("games");
    Database database{path};
    database.run_script(migrations().front());
    database.run_script("PRAGMA application_id = 0x6C646232; PRAGMA user_version = 1;" + rows);
    return path;
}

TEST_CASE("a letter of format 1 keeps its words, its place and its next try") {
    const test::Scratch scratch;
    auto database = open_game_file(format_1_file(
        scratch,
        "INSERT INTO outbox VALUES (7, 'ab', 2, 'to', 'me', 'Zoë', '1:2', '', 1, 50, 3, 60)"));
    enqueue(database, {.kind = "later"});
    const std::vector<Letter> letters = outbox(database);
    REQUIRE(letters.size() == 2);
    CHECK(letters[0].kind == "worded");
    CHECK(letters[0].details.bytes == "4:Zoë3:1:20:");
    CHECK(letters[0].recipient == "to");
    CHECK(letters[0].next_try == 60);
    CHECK(letters[1].id == 8);
}

TEST_CASE("a notice of format 1 keeps its words and its weight, and is not yet told") {
    const test::Scratch scratch;
    auto database =
        open_game_file(format_1_file(scratch, "INSERT INTO notices VALUES (4, 2, 'né')"));
    const NoticeRow notice = untold_notices(database, 0).at(0);
    CHECK(notice.weight == Weight::message);
    CHECK(notice.details.bytes == "3:né");
    mark_told(database, notice.id);
    CHECK(untold_notices(database, 0).empty());
}

TEST_CASE("every state that format 1 wrote in words becomes its stage") {
    struct State {
        std::string words;
        Stage stage;
        int offered = 0;
    };
    const std::vector<State> states{
        {"your turn", Stage::my_turn},
        {"their turn", Stage::their_turn},
        {"doubles to 4", Stage::they_doubled},
        {"you doubled to 2", Stage::i_doubled},
        {"offers to resign a single game", Stage::they_offer_to_resign, 1},
        {"offers to resign a gammon", Stage::they_offer_to_resign, 2},
        {"you offered to resign a backgammon", Stage::i_offer_to_resign, 3},
        {"waiting for your dice", Stage::dice_asked_for},
        {"catching up: some moves are missing here", Stage::catching_up},
        {"disputed: the two logs differ, and both were played on", Stage::disputed},
        {"invites you: a single game", Stage::they_invite},
        {"invited: 7-point match", Stage::i_invite},
        {"a director proposes: 3-point match", Stage::director_proposes},
        {"you won 7-3", Stage::finished},
        {"you lost 0-1", Stage::finished},
        {"level at 2-2", Stage::finished},
        {"ended when its dice ran out", Stage::out_of_rolls},
        {"the invitation expired", Stage::expired},
        {"cannot go on without their earlier key", Stage::their_key_lost},
        {"cannot go on without your earlier key", Stage::my_key_lost},
        {"you left", Stage::i_left},
        {"they left", Stage::they_left},
        {"declined", Stage::declined},
        {"called off", Stage::called_off}};
    std::string rows;
    for (const State& state : states) {
        rows += replace_all(
            "INSERT INTO summaries VALUES ('@', 1, '', 0, 0, 0, '@', '', '', '', 1, 0, 0, 0, 0, "
            "'', '');",
            "@", state.words);
    }
    const test::Scratch scratch;
    auto database = open_game_file(format_1_file(scratch, rows));
    for (const auto& [words, stage, offered] : states) {
        INFO(words);
        const Summary summary = find_summary(database, words).value();
        CHECK(summary.stage == stage);
        CHECK(summary.offered == offered);
    }
}

TEST_CASE("a commit is flushed through the disk's own cache, where the system needs telling") {
    const test::Scratch scratch;
    CHECK(open_game_file(scratch.path("games")).value<int>("PRAGMA fullfsync") == 1);
}

TEST_CASE("a new game file is private whatever the umask, or else is not made") {
    const test::Scratch scratch;
    const mode_t usual = umask(0);
    open_game_file(scratch.path("games"));
    umask(usual);
    struct stat status {};
    REQUIRE(stat(scratch.path("games").c_str(), &status) == 0);
    CHECK((status.st_mode & 0777) == 0600);
    CHECK_THROWS(open_game_file(scratch.path("no folder/games")));
}

}  // namespace
}  // namespace ldb::store
