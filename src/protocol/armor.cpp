#include "protocol/armor.h"

#include "base/encodings.h"
#include "base/format.h"
#include "base/text.h"
#include "protocol/crypto.h"
#include "protocol/packet.h"

namespace ldb::protocol {
namespace {

constexpr std::size_t kLineLength = 48;
constexpr std::size_t kChecksumSize = 8;
constexpr std::size_t kLongestArmor = (kLargestPacket + kChecksumSize) * 8 / 5 + 1;
constexpr std::string_view kMarkerStem = "LDBPACKET";
// Mail that is still in mailboxes has these around some packets.
constexpr std::string_view kFormerBeginMarker = "LDBPACKETV2BEGIN";
constexpr std::string_view kFormerEndMarker = "LDBPACKETV2END";

std::string checksum(std::string_view bytes) {
    return std::string{Hash{"armor"}.add_bytes(bytes).as<Id>().bytes().substr(0, kChecksumSize)};
}

// Visits the place of each letter and digit that a reader goes by.
void for_each_letter(std::string_view text, auto visit) {
    for (std::string_view line : split_lines(text)) {
        // Quoting may put initials before its '>'. One after a marker is from lines run together.
        if (contains(line, ">")) {
            line.remove_prefix(line.rfind('>', upper(line).find(kMarkerStem)) + 1);
        }
        for (const char& c : line) {
            if (is_alphanumeric(c)) visit(static_cast<std::size_t>(&c - text.data()));
        }
    }
}

std::string letters_of(std::string_view text) {
    std::string letters;
    for_each_letter(text, [&](std::size_t at) { letters += upper(text[at]); });
    return letters;
}

Result<std::string> decode_block(std::string_view letters) {
    if (letters.size() > kLongestArmor) {
        return Error{fmt::format("it is larger than the limit of {} bytes", kLargestPacket)};
    }
    std::string bytes = from_base32(letters).value_or("");
    const std::size_t size = bytes.size() - std::min(bytes.size(), kChecksumSize);
    if (bytes.substr(size) != checksum(bytes.substr(0, size))) {
        return Error{"it was damaged on the way"};
    }
    bytes.resize(size);
    return bytes;
}

}  // namespace

std::string armor(std::string_view bytes) {
    const std::string letters = to_base32(std::string{bytes} + checksum(bytes));
    std::string text = std::string{kBeginMarker} + '\n';
    for (std::size_t at = 0; at < letters.size(); at += kLineLength) {
        text.append(letters, at, kLineLength).append("\n");
    }
    return text.append(kEndMarker).append("\n");
}

std::vector<Result<std::string>> unarmor(std::string_view text) {
    const Error cut_short{"part of it is missing"};
    const std::string letters = letters_of(text);
    std::vector<Result<std::string>> blocks;
    std::optional<std::size_t> begun;
    for (std::size_t at = letters.find(kMarkerStem); at != std::string::npos;
         at = letters.find(kMarkerStem, at + 1)) {
        const std::string_view rest = std::string_view{letters}.substr(at);
        const bool is_former = rest.starts_with(kFormerBeginMarker);
        if (is_former || rest.starts_with(kBeginMarker)) {
            if (begun) blocks.emplace_back(cut_short);
            begun = at + (is_former ? kFormerBeginMarker : kBeginMarker).size();
        } else if (rest.starts_with(kEndMarker) || rest.starts_with(kFormerEndMarker)) {
            blocks.push_back(begun ? decode_block(letters.substr(*begun, at - *begun)) : cut_short);
            begun.reset();
        }
    }
    if (begun) blocks.emplace_back(cut_short);
    return blocks;
}

std::string without_markers(std::string text) {
    std::string letters;
    for_each_letter(text, [&](std::size_t at) {
        letters += upper(text[at]);
        if (letters.ends_with(kBeginMarker) || letters.ends_with(kEndMarker) ||
            letters.ends_with(kFormerBeginMarker) || letters.ends_with(kFormerEndMarker)) {
            text[at] = letters.back() = '0';
        }
    });
    return text;
}

}  // namespace ldb::protocol
