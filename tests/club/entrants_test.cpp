#include "base/charset.h"
#include "club/entrants_file.h"
#include "club/entrants_in.h"
#include "club/events.h"
#include "support/catch.h"
#include "support/scratch.h"

namespace ldb::club {
namespace {

// The text must be Latin-1.
std::string in_some_encoding(const std::string& text, test::Chance& chance) {
    const int encoding = chance.below(5);
    if (encoding < 2) return encoding == 0 ? text : "\xEF\xBB\xBF" + text;
    std::string bytes = encoding == 2 ? "" : encoding == 3 ? "\xFF\xFE" : "\xFE\xFF";
    for (const char32_t c : to_characters(text)) {
        if (encoding == 4) bytes += '\0';
        bytes += static_cast<char>(c);
        if (encoding == 3) bytes += '\0';
    }
    return bytes;
}

std::string saved_somehow(test::Chance& chance) {
    const std::vector<std::array<std::string, 5>> rows{
        {"First name", "Last name", "E-mail", "Notes", "Rating"},
        {"Zoë", "Lee", "zoe@example.org", "paid; said \"hi\",\nand left", "1612,5"},
        {"Mary Ann", "O'Neil", "mailto:m.o'neil@example.org", "", "1500"},
        {"Bob", "Ray", "bob@example.org", "or b@example.net", ""}};
    constexpr std::array kSeparators{",", ";", "\t"};
    const std::string separator = chance.one_of(kSeparators);
    std::array<std::size_t, 5> order{0, 1, 2, 3, 4};
    for (std::size_t& column : order) std::swap(column, chance.one_of(order));
    const bool quotes_all = chance.below(2) == 0;

    std::string text = chance.below(4) == 0 ? "sep=" + separator + '\n' : "";
    if (chance.below(4) == 0) text += "Spring Open" + separator + '\n';
    for (const auto& row : rows) {
        std::vector<std::string> cells;
        for (const std::size_t column : order) {
            std::string cell = row.at(column) + (chance.below(5) == 0 ? "\u00A0 " : "");
            if (quotes_all || contains_any(cell, {separator, "\"", "\n"})) {
                cell = '"' + replace_all(cell, "\"", "\"\"") + '"';
            }
            cells.push_back(cell);
        }
        const std::array<std::string, 5> between{"", "", "\n", separator + separator + '\n',
                                                 "# \"old@example.org, gone\n"};
        text += join(cells, separator) + '\n' + chance.one_of(between);
    }
    if (chance.below(2) == 0) text.pop_back();
    constexpr std::array kEndings{"\n", "\r\n", "\r"};
    return in_some_encoding(replace_all(text, "\n", chance.one_of(kEndings)), chance);
}

TEST_CASE("a file as spreadsheets really save it reads as a clean one does") {
    for (int seed = 0; seed < 150; ++seed) {
        test::Chance chance{seed};
        const std::string bytes = saved_somehow(chance);
        CAPTURE(seed, decode_text(bytes));
        REQUIRE(entrants_in(bytes) ==
                "Zoë Lee=zoe@example.org|Mary Ann O'Neil=m.o'neil@example.org|"
                "Bob Ray=bob@example.org");
    }
}

std::string list_of(const std::vector<std::string>& names) {
    std::string text = "Name,Email\r\n";
    for (std::size_t i = 0; i < names.size(); ++i) {
        text += names[i] + ",p" + std::to_string(i) + "@example.org\r\n";
    }
    return text;
}

TEST_CASE("a file that is not Unicode is read in its own character set") {
    const std::string russian =
        test::contents_of(test::source_path("tests/data/failing-inputs/entrants-windows-1251.csv"));
    CHECK(entrants_in(russian) ==
          "Анна Белова=anna@one.test|Борис Орлов=boris@one.test|Вера Титова=vera@one.test");
    const auto check = [](const std::vector<std::string>& saved,
                          const std::vector<std::string>& names) {
        CHECK(entrants_in(list_of(saved)) == entrants_in(list_of(names)));
    };
    check({"Jos\351"}, {"José"});
    check({"J\374rgen M\374ller", "S\370ren Kj\346r", "Fran\347ois Lef\350vre"},
          {"Jürgen Müller", "Søren Kjær", "François Lefèvre"});
    check({"\243ukasz Wa\263\352sa", "Pawe\263 Nowak"}, {"Łukasz Wałęsa", "Paweł Nowak"});
    check({"\315\337\352\357\362 \320\341\360\360\334\362"}, {"Νίκος Παππάς"});
    check({"Ay\376e Y\375lmaz"}, {"Ayşe Yılmaz"});
    check({"\261\350\271\316\274\366", "\300\314\274\255\277\254", "\271\332\301\366\310\306"},
          {"김민수", "이서연", "박지훈"});
    check({"\202\263\202\306\202\244 \202\315\202\310\202\261",
           "\202\342\202\334\202\276 \202\275\202\353\202\244"},
          {"さとう はなこ", "やまだ たろう"});
}

TEST_CASE("a file whose names could be garbled is refused") {
    const auto check = [](const std::vector<std::string>& saved) {
        CHECK_CONTAINS(entrants_in(list_of(saved)), "save it as UTF-8");
    };
    // Åsa Öberg, in cp1252.
    check({"\305sa \326berg"});
    // 王偉, 李娜, 張敏, in big5.
    check({"\244\375\260\266", "\247\365\256R", "\261i\261\323"});
    // 山田 太郎, in cp932.
    check({"\216R\223c \221\276\230Y"});
    // Jiří Dvořák, in cp1250.
    check({"Ji\370\355 Dvo\370\341k"});
}

TEST_CASE("one person is read in each way that people write one") {
    for (const char* text :
         {"Ann Lee <ann@example.org>", "  Ann\u00A0 Lee<ann@example.org>;",
          "\"Ann Lee\" <mailto:ann@example.org>", "“Ann Lee” <ann@example.org\u200B> # paid, twice",
          "ann@example.org (Ann Lee)", "Ann Lee, ann@example.org", "ann@example.org;Ann Lee;Leeds",
          "7\tAnn\tLee\tann@example.org\tyes", "#,Player,Email\n#1,Ann Lee,ann@example.org",
          "Vorname;Name;E-Mail-Adresse\nAnn;Lee;ann@example.org",
          "Name,Address,Email\nAnn Lee,1 High St,MAILTO:ann@example.org?subject=x",
          "Partner's email,Your name,Your email\nbob@example.org,Ann Lee,ann@example.org",
          "Name,Sähköposti\nAnn Lee,ann@example.org", "Players\nAnn Lee <ann@example.org>",
          "Фамилия;Имя;Эл. почта\nLee;Ann;ann@example.org",
          "氏名,メールアドレス\nAnn Lee,ann@example.org",
          "\"# so far, one\",\nName,Email\nAnn Lee <ann@example.org>"}) {
        CAPTURE(text);
        CHECK(entrants_in(text) == "Ann Lee=ann@example.org");
    }
}

TEST_CASE("a typed list may have aliases, commas in names, and a mail's To line") {
    CHECK(entrants_in("ann\nismail # new\nLee, Bob <bob@example.org>\ncy@localhost") ==
          "=ann|=ismail|Lee, Bob=bob@example.org|=cy@localhost");
    CHECK(entrants_in("\"Lee, Ann\" <ann@example.org>, bob@example.org,\ncy") ==
          "Lee, Ann=ann@example.org|=bob@example.org|=cy");
    CHECK(entrants_in("Ann Lee,ann\nBob Ray,bob") == "Ann Lee=ann|Bob Ray=bob");
    CHECK(entrants_in("'ann@example.org' <ann@example.org>") == "=ann@example.org");
}

TEST_CASE("a bad or repeated address is named by its line") {
    const std::string errors = entrants_in(
        "Name,Email\r\n\"Ann\r\nLee\",ann@example.org\r\n\r\nBob,bob@@example.org\r\n"
        "Nan,ANN@example.org\r\nCy,\r\nDee,dee@example\r\n");
    CHECK(split_lines(errors).size() == 4);
    CHECK_CONTAINS(errors, "f:5: \"bob@@example.org\" is not a mail address");
    CHECK_CONTAINS(errors, "f:6: ANN@example.org is already on line 2");
    CHECK_CONTAINS(errors, "f:7: \"Cy\" has no address");
    CHECK_CONTAINS(errors, "f:8: \"dee@example\" has no whole domain");
}

TEST_CASE("nobody is dropped in silence, and no address is guessed") {
    for (const char* text : {"ann lee@example.org", "ann@example,org", "Ann Lee", "|sh", "```csv",
                             "ann@example.org Bob <bob@example.org>", "Ann <ann@example.org",
                             "Ann,ann@example.org,bob@example.org", "\"ann@example.org",
                             "Ann Lee,,member\nBob Ray,bob@example.org,guest"}) {
        CAPTURE(text);
        CHECK_CONTAINS(entrants_in(text), "f:1: ");
    }
}

TEST_CASE("a file that is no list of people says what it is") {
    CHECK_CONTAINS(entrants_in(""), "names nobody");
    CHECK_CONTAINS(entrants_in("Name,Email\n"), "names nobody");
    CHECK_CONTAINS(entrants_in("PK\x03\x04"), "save it as CSV");
    CHECK_CONTAINS(entrants_in(std::string(kLargestEntrantsFile + 1, 'a')), "too large");
    CHECK(entrants_in(join(std::vector<std::string>(31, "ann"), "\n")).ends_with("f: and 10 more"));
}

}  // namespace
}  // namespace ldb::club
