#include <filesystem>

#include "base/address.h"
#include "base/characters.h"
#include "base/charset.h"
#include "base/encodings.h"
#include "base/files.h"
#include "base/printable.h"
#include "base/shell.h"
#include "support/catch.h"
#include "support/scratch.h"

namespace ldb {
namespace {

using namespace std::string_literals;
using namespace std::chrono_literals;
using test::refusal;

TEST_CASE("text reads the same from UTF-8, Latin-1 and UTF-16") {
    for (const std::string& bytes :
         {"Zoë €"s, "\xEF\xBB\xBFZoë €"s, "Zo\xEB \x80"s, "\xFF\xFEZ\0o\0\xEB\0 \0\xAC\x20"s,
          "\0Z\0o\0\xEB\0 \x20\xAC"s}) {
        CHECK(decode_text(bytes) == "Zoë €");
    }
    CHECK(decode_text("\xC4\xC1", "KOI8-R") == "да");
}

TEST_CASE("one file may hold both UTF-8 and Latin-1") {
    CHECK(decode_text("Zoë, Zo\xEB, 日\x80") == "Zoë, Zoë, 日€");
}

TEST_CASE("a label means what mail programs mean by it, and a wrong one is ignored") {
    const auto [label, bytes, text] = GENERATE(table<std::string, std::string, std::string>({
        {"ks_c_5601-1987", "\x8C\x63\xB9\xE6", "똠방"},
        {"EUC-KR", "\x8C\x63\xB9\xE6", "똠방"},
        {"x-windows-949", "\x8C\x63\xB9\xE6", "똠방"},
        {"iso-8859-8-i", "\xF9\xEC\xE5\xED", "שלום"},
        {"Shift_JIS", "\x87\x40\xEE\xE0\x81\x60", "①髙～"},
        {"x-sjis", "\x87\x40\xB1", "①ｱ"},
        {"ISO-2022-JP", "\x1B\x24\x42\x2D\x21\x7C\x62\x1B\x28\x49\x31\x1B\x28\x42", "①髙ｱ"},
        {"EUC-JP", "\xAD\xA1\xA4\xA2", "①あ"},
        {"gb2312", "\x86\xB4\x94\x39\xFC\x36", "喆😀"},
        {"x-gbk", "\x86\xB4", "喆"},
        {"big5", "\xF9\xD6\xA3\xE1\xFB\xDF", "碁€峯"},
        {"iso-8859-1", "\x84\xDF\x93\x80", "„ß“€"},
        {"us-ascii", "\xE9\x80", "é€"},
        {"latin1", "\xC3\xA9\xE2\x82\xAC", "é€"},
        {"iso-8859-9", "\xFE\x80", "ş€"},
        {"tis-620", "\xA1\x85", "ก…"},
        {"windows-1251", "\xC4\xE0", "Да"},
        {"utf-16", "\xE5\x65\x2C\x67", "日本"},
        {"utf-7", "\x2B\x41\x4F\x6B\x2D", "é"},
        {"no-such-set", "\xE9", "é"},
        {"../x,y", "\xC3\xA9", "é"},
        {"euc-kr", "\xE6\x97\xA5\xE6\x9C\xAC\xE8\xAA\x9E", "日本語"},
        {"Shift_JIS", "\x82\xA0\x82", "あ�"},
    }));
    CAPTURE(label);
    CHECK(decode_text(bytes, label) == text);
}

TEST_CASE("names fold as they did when stored keys were made of them") {
    CHECK(folded("Łukasz ÐØRĲ Straße Zoe\u0308 O’Neil") == "lukasz dori strasse zoe o'neil");
    CHECK(folded("Nguyễn Ștefan ЙЁ Νίκος 山田") == "nguyễn ștefan йё νίκοσ 山田");
}

TEST_CASE("the digits of every script are read") {
    CHECK(with_ascii_digits("۱۳ ١٣ १३ ১৩ ๑๓ ၁၃ １３ é") == "13 13 13 13 13 13 13 é");
    CHECK(in_plain_forms("⑬ ¹³ ⅜ ｔａｋｅ") == "13 13 3⁄8 take");
}

TEST_CASE("nothing that a terminal would obey is printable") {
    CHECK(printable("a\x1b[31mb\tc\nd\x07\xC2\x9B") == "a[31mb c d");
    CHECK(printable("cut \xE2\x82") == "cut ��");
    CHECK(printable_lines("a\r\nb\rc") == "a\nb\nc");
    CHECK(to_ascii("Łukasz Žižek – Straße, “ÿ” 日") == "Lukasz Zizek - Strasse, \"y\" ?");
}

TEST_CASE("text is measured and cut in terminal columns") {
    CHECK(columns_of("日本e\u0301") == 5);
    CHECK(columns_of("✅🟢ครับ") == 7);
    CHECK(padded("日本語", 5) == "日本 ");
    CHECK(wrapped("one two three\nfourfivesix", 7) ==
          std::vector<std::string>{"one two", "three", "fourfiv", "esix"});
    CHECK(first_bytes("aé", 2) == "a");
}

TEST_CASE("the encodings match RFC 4648") {
    CHECK(to_base32("foobar") == "MZXW6YTBOI");
    CHECK(from_base32("mzxw6ytboi") == "foobar");
    CHECK_FALSE(from_base32("MZXW6YTBOJ"));
    CHECK(to_base64("fooba") == "Zm9vYmE=");
    CHECK(from_base64("Zm9v\r\nYmE=Zm8=") == "foobafo");
    CHECK(from_hex("66Ff") == "f\xFF");
}

TEST_CASE("an address that a mail program could take for something else is refused") {
    for (const char* text :
         {"|cmd", "/etc/passwd", "-oQ", "a b@c", "a@b\nBcc: c", "a@", "$(x)@y", ""}) {
        CHECK_FALSE(Address::parse(text));
    }
    CHECK(Address::parse("o'brien+bg@example.org")->domain() == "example.org");
    CHECK(*Address::parse_typed("Ann Lee <Ann@Example.org>") == *Address::parse("ann@example.org"));
}

TEST_CASE("a file is made once, replaced whole, and refused over its limit") {
    const test::Scratch scratch;
    const std::string path = scratch.path("file");
    REQUIRE(create_file_once(path, "first"));
    REQUIRE(create_file_once(path, "second"));
    CHECK(test::contents_of(path) == "first");
    REQUIRE(replace_file(path, std::string(kMegabyte + 1, 'x'), Access::ordinary));
    CHECK_CONTAINS(refusal(read_file(path, kMegabyte)), "larger than the limit of 1 MB");
    CHECK(list_folder(scratch.folder())->size() == 1);
}

TEST_CASE("a replaced file keeps its permissions, unless it is to be private") {
    namespace fs = std::filesystem;
    const test::Scratch scratch;
    const std::string path = scratch.write("file", "old");
    for (const fs::perms mode : {fs::perms{0600}, fs::perms{0664}}) {
        fs::permissions(path, mode);
        REQUIRE(replace_file(path, "new", Access::ordinary));
        CHECK(fs::status(path).permissions() == mode);
    }
    REQUIRE(replace_file(path, "secret", Access::owner_only));
    CHECK(fs::status(path).permissions() == fs::perms{0600});
}

TEST_CASE("a command's failure and its words are reported, and its time is limited") {
    CHECK(*run_captured({"printf %s \"$WORD\"", "/", {{"WORD", "$(x) 'y'"}}}, 60s) == "$(x) 'y'");
    CHECK(refusal(run_captured({"echo no >&2; exit 3"}, 60s)) == "exited with status 3: no");
    CHECK(refusal(run_captured({"sleep 100"}, 1s)) == "did not finish within 1 second");
}

TEST_CASE("a command runs in its folder, whatever that is called, or not at all") {
    const test::Scratch scratch;
    const std::string folder = folder_of(scratch.write("-a 'b' $(c)/file", "here"));
    CHECK(*run_captured({"cat file; printf %s $#", folder}, 60s) == "here0");
    CHECK_CONTAINS(refusal(run_captured({"true; true", scratch.path("gone")}, 60s)), "gone");
}

}  // namespace
}  // namespace ldb
