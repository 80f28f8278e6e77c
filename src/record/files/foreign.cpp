#include "record/files/foreign.h"

#include <algorithm>
#include <array>

#include "base/charset.h"
#include "base/format.h"
#include "base/text.h"

namespace ldb::record {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t kOpening = 4096;
constexpr std::string_view kWhatIsRead =
    "ldb reads Jellyfish .mat or .txt, GNU Backgammon .sgf, and eXtreme Gammon .xg or .xgp";
constexpr std::string_view kExport = "export it from that program as a Jellyfish .mat or .txt file";
constexpr std::string_view kPosition = "a position or an analysis, not a match";
constexpr std::string_view kExportMatch = "export the whole match as a Jellyfish .mat or .txt file";

struct ForeignKind {
    std::string_view sign;
    std::string_view name;
    std::string_view advice = kWhatIsRead;
};

constexpr auto kBinaryKinds = std::to_array<ForeignKind>({
    {R"({"format":"BGF")", "a BGBlitz file (.bgf)", kExport},
    {"SQLite format 3", "an SQLite database", "name one of its tables, if it is ldb's"},
    {"PK\3\4", "a ZIP archive or an office document", "unpack it, or save it as plain text"},
    {"\x1F\x8B", "a gzip file", "unpack it first"},
    {"\xFD"
     "7zXZ",
     "an xz file", "unpack it first"},
    {"7z\xBC\xAF", "a 7-Zip archive", "unpack it first"},
    {"Rar!", "a RAR archive", "unpack it first"},
    {"%PDF", "a PDF document"},
    {"\xD0\xCF\x11\xE0", "an office document", "save it as plain text"},
    {"{\\rtf", "an RTF document", "save it as plain text"},
    {"\x89PNG", "a PNG image"},
    {"\xFF\xD8\xFF", "a JPEG image"},
    {"GIF8", "a GIF image"},
    {"\x7F"
     "ELF",
     "a program"},
});

// In lower case, and anywhere near the start.
constexpr auto kTextKinds = std::to_array<ForeignKind>({
    {"<html", "a web page"},
    {"<!doctype html", "a web page"},
    {"<?xml", "an XML document"},
    {"ldb transcript", "a transcript, which is for people to read",
     "export the match as .mat or .sgf"},
    // Every program writes the others' IDs, so only its own name tells which one it was.
    {"bgblitz", "text from BGBlitz with no match in it", kExport},
    {"extreme gammon version", "a position or an analysis from eXtreme Gammon",
     "save it there as an .xg or .xgp file"},
    {"gnu backgammon  position id", "a position or an analysis from GNU Backgammon", kExport},
    {"xgid=", kPosition, kExportMatch},
    {"position id", kPosition, kExportMatch},
    {"position-id", kPosition, kExportMatch},
    {"gnubgid", kPosition, kExportMatch},
    {" is x - ", "a FIBS oldmoves record", "convert it to .mat or .sgf"},
    {"point match", "the heading of a match with no games in it"},
    {"[event \"", "a list of tags with no backgammon game, such as chess PGN"},
});

Error refusal(const ForeignKind& kind) {
    return Error{fmt::format("this is {}; {}", kind.name, kind.advice)};
}

}  // namespace

std::optional<Error> refuse_binary(std::string_view bytes) {
    for (const ForeignKind& kind : kBinaryKinds) {
        if (bytes.starts_with(kind.sign)) return refusal(kind);
    }
    // A stray zero is damage to a text; many are something else.
    const std::string_view opening = bytes.substr(0, kOpening / 16);
    if (std::ranges::count(opening, '\0') < 4 || is_utf16(bytes)) return std::nullopt;
    return refusal({.name = "a binary file of an unknown kind"});
}

Error refuse_text(std::string_view text) {
    const std::string opening = lower(trim(text).substr(0, kOpening));
    if (opening.empty()) return Error{"the file is empty"};
    for (const ForeignKind& kind : kTextKinds) {
        if (contains(opening, kind.sign)) return refusal(kind);
    }
    if (opening.starts_with('{')) return refusal({.name = "a JSON document"});
    const bool is_binary = std::ranges::any_of(
        opening, [](unsigned char c) { return c < ' ' && !is_space(static_cast<char>(c)); });
    return refusal({.name = is_binary ? "a binary file of an unknown kind"sv
                                      : "text with no backgammon game in it"sv});
}

}  // namespace ldb::record
