// The files that users write, and the ones that ldb keeps for them.

#include <ctime>

#include "app/config/settings.h"
#include "app/home/people_file.h"
#include "base/format.h"
#include "store/backup.h"
#include "store/facts.h"
#include "store/people.h"
#include "store/schema.h"
#include "support/catch.h"
#include "support/scratch.h"

namespace ldb::app {
namespace {

using test::contents_of;
using test::refusal;

Result<Settings> parse(std::string_view text) {
    return parse_settings(text, "/home/a b", ".ldbrc");
}

std::string as_utf16(std::string_view latin1) {
    std::string bytes = "\xFF\xFE";
    for (const char c : latin1) bytes += {c, '\0'};
    return bytes;
}

// As editors and people save a file, given its Latin-1 text.
std::vector<std::string> saved_forms(const std::string& latin1) {
    const std::string utf8 = replace_all(latin1, "\xEB", "ë");
    return {utf8,
            latin1,
            as_utf16(latin1),
            "\xEF\xBB\xBF" + replace_all(utf8, "\n", "\r\n"),
            replace_all(utf8, "\n", "\r"),
            replace_all(replace_all(utf8, "=", " \t= "), "\n", "  \n\n  "),
            replace_all(replace_all(utf8, "name", "Name"), "addr", "ADDR"),
            utf8.substr(0, utf8.size() - 1)};
}

TEST_CASE("the example .ldbrc shows every setting, and each line of it is valid") {
    const std::string example = contents_of(test::source_path("examples/ldbrc"));
    CHECK(parse(example)->warnings.empty());
    std::string uncommented = example;
    for (const SettingHelp& setting : setting_help()) {
        const std::string start = fmt::format("\n{}=", setting.name);
        uncommented = replace_all(uncommented, fmt::format("\n#{}=", setting.name), start);
        CHECK_CONTAINS(uncommented, fmt::format("{}{}", start, setting.preset));
    }
    CHECK(refusal(parse(uncommented)).empty());
}

TEST_CASE("settings read the same however the file was saved") {
    for (const std::string& bytes :
         saved_forms("# mine\nmyname=Zo\xEB\nmyaddr=z@x.org\nautoroll=NO\nmailfile=~/in\n")) {
        const Settings settings = *parse(bytes);
        CHECK(settings.my_name == "Zoë");
        CHECK(settings.my_address.text() == "z@x.org");
        CHECK_FALSE(settings.autoroll);
        CHECK(settings.mail_files.at(0).location == "/home/a b/in");
        CHECK(settings.game_file == "/home/a b/.ldbdata");
        CHECK(settings.warnings.empty());
    }
}

TEST_CASE("a remark after a name is cut, and a # that belongs to it is not") {
    for (const auto& [written, name] : {std::pair{"Ann Lee  # checked", "Ann Lee"},
                                        {"Ann\t#checked # twice", "Ann"},
                                        {"\"Ann # Lee\"", "Ann # Lee"},
                                        {"\"Ann # Lee\" # \"me\"", "Ann # Lee"},
                                        {"'t Hart # Dutch", "'t Hart"},
                                        {"C# Fan #1", "C# Fan #1"}}) {
        CHECK(parse(std::string{"myname="} + written)->my_name == name);
    }
    CHECK(parse("user=ann#2 # the login")->user == "ann#2");
    CHECK(parse("sendcmd=cat # $f")->send_command == "cat # $f");
}

TEST_CASE("a bad value names the file, the line and the valid values; a strange name only warns") {
    CHECK(refusal(parse("\n\ndirection=left")) ==
          ".ldbrc:3: direction is \"left\"; use up or down");
    CHECK(refusal(parse("autodouble=many")) ==
          ".ldbrc:1: autodouble is \"many\"; use a whole number from 0 to 8");
    CHECK(refusal(parse("myname: Ann")) == ".ldbrc:1: write it as myname=value");
    CHECK_CONTAINS(refusal(parse("colors=rR")), "differ by more than case");
    CHECK_CONTAINS(refusal(parse("backupfile=.ldbdata")), "two purposes");
    CHECK_CONTAINS(parse("autorol=no")->warnings.at(0), "did you mean autoroll?");
}

TEST_CASE("the people file reads the same however it was saved") {
    for (const std::string& bytes : saved_forms(
             "alias=zoe\nname=Zo\xEB\naddr=z@x.org\nalias=al\naddr=a@x.org\nmyaddr=me@y.org\n")) {
        const test::Scratch scratch;
        auto database = store::open_game_file(":memory:");
        REQUIRE(refusal(read_people_file(database, scratch.write("people", bytes))).empty());
        const auto people = store::all_people(database);
        REQUIRE(people.size() == 2);
        CHECK(people[0].name == "Zoë");
        CHECK(people[1].my_address == "me@y.org");
    }
}

TEST_CASE("a name that looks like a remark is written so that it reads back whole") {
    const test::Scratch scratch;
    auto database = store::open_game_file(":memory:");
    store::Person bob{.alias = "bob", .name = "Bob # the builder", .address = "bob@x.org"};
    put_person(database, bob);
    REQUIRE(write_people_file(database, scratch.path("people")));
    auto fresh = store::open_game_file(":memory:");
    REQUIRE(read_people_file(fresh, scratch.path("people")));
    CHECK(store::all_people(fresh).at(0).name == bob.name);
}

TEST_CASE("an alias is found in any case, however its accents are typed") {
    auto database = store::open_game_file(":memory:");
    for (const std::string alias : {"José", "иван", "олег"}) {
        store::Person person{.alias = alias};
        put_person(database, person);
    }
    CHECK(store::person_with_alias(database, "JOSÉ").value().alias == "José");
    CHECK(store::person_with_alias(database, "jose\u0301").value().alias == "José");
    CHECK(store::person_with_alias(database, "Олег").value().alias == "олег");
    CHECK_FALSE(store::person_with_alias(database, "Анна"));
}

TEST_CASE("the capitals of any alphabet find an alias") {
    auto database = store::open_game_file(":memory:");
    for (const auto& [alias, typed] :
         {std::pair{"ёж", "ЁЖ"}, {"євген", "Євген"}, {"νίκος", "ΝΊΚΟΣ"}}) {
        store::Person person{.alias = alias};
        put_person(database, person);
        CHECK(store::person_with_alias(database, typed).value().alias == alias);
    }
}

TEST_CASE("an edit of the people file wins, and its comments survive a rewrite") {
    const test::Scratch scratch;
    auto database = store::open_game_file(":memory:");
    store::Person bob{.alias = "bob", .address = "bob@x.org", .key = std::string(64, 'a')};
    put_person(database, bob);
    const std::string path =
        scratch.write("people", "# club\nalias=robert\naddr=bob@x.org\nphone=123\n");
    REQUIRE(write_people_file(database, path));
    CHECK(store::find_person(database, bob.id)->alias == "robert");
    CHECK(contents_of(path) ==
          "# club\nalias=robert\naddr=bob@x.org\nkey=" + bob.key + "\nphone=123\n");

    scratch.write("people", "alias=a\naddr=|x\n");
    CHECK_CONTAINS(refusal(read_people_file(database, path)), "people:2: addr is \"|x\"");
    scratch.write("people", "alias=a\naddr=x\n\nalias=A\naddr=y\n");
    CHECK_CONTAINS(refusal(write_people_file(database, path)),
                   "people:4: the alias \"A\" is used twice");
    CHECK(store::all_people(database).size() == 1);
}

TEST_CASE("a file that is not ours, or is from a later ldb, is refused and left alone") {
    const test::Scratch scratch;
    store::Database{scratch.path("other")}.run_script("CREATE TABLE t (x)");
    store::open_game_file(scratch.path("later")).run_script("PRAGMA user_version = 999");
    for (const std::string& path : {scratch.write("text", "game bob\n"), scratch.write("byte", "x"),
                                    scratch.path("other"), scratch.path("later")}) {
        const std::string before = contents_of(path);
        CHECK_THROWS(store::open_game_file(path));
        CHECK(contents_of(path) == before);
    }
}

TEST_CASE("the backup is renewed daily, and never from another game file") {
    const test::Scratch scratch;
    const std::string backup = scratch.path("backup");
    const std::int64_t now = std::time(nullptr);
    constexpr std::int64_t kTwoDays = 172'800;
    const auto backed_up = [](const std::string& path) {
        store::Database copy{path};
        return fact(copy, store::Fact<std::string>{"x"});
    };
    auto database = store::open_game_file(scratch.path("games"));
    for (const auto& [value, time] : {std::pair{"one", now}, {"two", now + 60}}) {
        set_fact(database, store::Fact<std::string>{"x"}, value);
        REQUIRE(back_up_if_due(database, backup, time));
    }
    CHECK(backed_up(backup) == "one");
    REQUIRE(back_up_if_due(database, backup, now + kTwoDays));
    CHECK(backed_up(backup) == "two");

    auto fresh = store::open_game_file(scratch.path("fresh"));
    REQUIRE(back_up_if_due(fresh, backup, now + kTwoDays));
    CHECK(backed_up(backup + '.' + std::to_string(now + kTwoDays)) == "two");
}

}  // namespace
}  // namespace ldb::app
