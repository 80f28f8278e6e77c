#include <sys/stat.h>

#include "store/fields.h"
#include "store/marks.h"
#include "store/migrations.h"
#include "store/notices.h"
#include "store/outbox.h"
#include "store/packets.h"
#include "store/schema.h"
#include "store/tables.h"
#include "store/uses.h"
#include "support/catch.h"
#include "support/scratch.h"

namespace ldb::store {
namespace {

std::string file_of_format(int format, const test::Scratch& scratch, const std::string& rows) {
    std::string path = scratch.path("games");
    Database database{path};
    for (const char* step : migrations().first(static_cast<std::size_t>(format)))
        database.run_script(step);
    database.run_script("PRAGMA application_id = 0x6C646232; PRAGMA user_version = " +
                        std::to_string(format) + ';' + rows);
    return path;
}

// In `rows`, @ stands for an id.
Database upgraded_from_format_3(const test::Scratch& scratch, const std::string& id,
                                const std::string& rows) {
    return open_game_file(file_of_format(3, scratch, replace_all(rows, "@", id)));
}

TEST_CASE("a letter of format 1 keeps its words, its place and its next try") {
    const test::Scratch scratch;
    auto database = open_game_file(file_of_format(
        1, scratch,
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
        open_game_file(file_of_format(1, scratch, "INSERT INTO notices VALUES (4, 2, 'né')"));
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
    auto database = open_game_file(file_of_format(1, scratch, rows));
    for (const auto& [words, stage, offered] : states) {
        INFO(words);
        const Summary summary = find_summary(database, words).value();
        CHECK(summary.stage == stage);
        CHECK(summary.offered == offered);
    }
}

TEST_CASE("the marks of format 3 stay, and each is shared or passing as it should be") {
    const test::Scratch scratch;
    const std::string id(64, 'a');
    auto database = upgraded_from_format_3(scratch, id, R"(
        INSERT INTO packets VALUES (1, '@', 'table', 0, 0, x'');
        INSERT INTO marks VALUES ('token 1', 'table'), ('token 2', 'table'), ('warned 1', 'set'),
            ('short @ 5', 'set'), ('lost after @', 'set'), ('entered 1', 'set');
        INSERT INTO shared_marks VALUES ('token 1', 'table', 1), ('token 2', 'table', 0);
        INSERT INTO facts VALUES ('guest wrote @', x'37'), ('held back @', x'31'))");
    const auto uncopied = marks_to_copy(database, "table");
    REQUIRE(uncopied.size() == 1);
    CHECK(uncopied[0].name == "token 2");
    CHECK(uncopied[0].value == "table");
    CHECK(database.column<std::string>("SELECT table_id FROM marks WHERE keeping = 1") ==
          std::vector<std::string>{"", "table", "table"});
    CHECK(fact(database, Fact<int>{"guest wrote " + id}) == 7);

    prune_closed_tables(database, 0);
    CHECK(database.column<std::string>("SELECT mark FROM marks") ==
          std::vector<std::string>{"token 1", "token 2", "warned 1"});
    CHECK_FALSE(has_fact(database, Fact<int>{"guest wrote " + id}));
    CHECK(has_fact(database, Fact<>{"held back " + id}));
}

TEST_CASE("the mail and the answers that format 3 had counted still count") {
    const test::Scratch scratch;
    const std::string id(64, 'a');
    auto database = upgraded_from_format_3(scratch, id, R"(
        INSERT INTO facts VALUES ('sent mail', CAST('87000:3 90000:12 ' AS BLOB));
        INSERT INTO marks VALUES ('answered @ 1 0', 'set'), ('answered @ 1 1', 'set'),
            ('answered @ 0 0', 'set'))");
    const std::vector<Use> mail = uses_counting(database, "mail", "", 89'500);
    REQUIRE(mail.size() == 2);
    CHECK(mail[0].until == 87'000 + 86'400);
    CHECK(mail[0].count == 3);
    CHECK(mail[1].count == 12);
    CHECK(uses_counting(database, "answers to an entrant", id, 89'500).size() == 2);
    CHECK(database.value<int>("SELECT count(*) FROM marks") == 0);
}

TEST_CASE("results and early bulletins of format 3 stay apart from the table of their id") {
    const test::Scratch scratch;
    const std::string id(64, 'a');
    auto database = upgraded_from_format_3(scratch, id, R"(
        INSERT INTO packets VALUES (1, 'chat', '@', 1, 0, x''), (2, 'result', 'results @ 12', 1, 80, x''),
            (3, 'bulletin', 'bulletins @', 5, 0, x''))");
    CHECK(count_extras(database, id) == 1);
    CHECK(packets_of(database, id, Standing::note).size() == 1);
    CHECK(packets_of(database, id, Standing::orphan).empty());
    CHECK(packets_of(database, id, Standing::orphan, Scope::early).at(0).id == "bulletin");
    const PacketRow result = reported_results(database).at(0);
    CHECK(result.table == id);
    CHECK(result.seq == 12);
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
