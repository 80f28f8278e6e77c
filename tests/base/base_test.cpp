#include <filesystem>

#include "base/address.h"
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
