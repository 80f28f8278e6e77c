#include "app/intake/archive.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <array>

#include "app/intake/intake.h"
#include "base/encodings.h"
#include "base/files.h"
#include "base/format.h"
#include "base/text.h"
#include "mail/limits.h"
#include "mail/mailbox.h"
#include "mail/message/search.h"
#include "protocol/armor.h"
#include "store/packets.h"
#include "store/schema.h"

namespace ldb::app {
namespace {

using namespace std::string_view_literals;
using protocol::Packet;
using Candidates = std::vector<std::string>;

constexpr std::size_t kLargestArchive = 1024 * kMegabyte;
// A larger file is looked through before it is read into memory.
constexpr std::size_t kLargestReadUnseen = 4 * kMegabyte;
// A mailbox may hold other databases too.
constexpr int kMostEnclosuresTried = 20;

// The lines at the start of `text` that hold nothing but base64.
std::string_view base64_lines(std::string_view text) {
    std::size_t end = 0;
    while (end < text.size()) {
        const std::size_t next = std::min(text.find('\n', end), text.size() - 1) + 1;
        const std::string_view line = trim(text.substr(end, next - end));
        const auto fits = [](char c) { return is_base64_digit(c) || c == '='; };
        if (line.empty() || !std::ranges::all_of(line, fits)) break;
        end = next;
    }
    return text.substr(0, end);
}

struct Wrapping {
    std::string_view start;
    std::string (*unwrap)(std::string_view);
};

// Every SQLite file starts alike, and so does each encoding of one. Looking for those starts finds
// it in any message of a mailbox, whether it was attached, pasted or piped in.
constexpr std::array<Wrapping, 3> kWrappings{
    {{"U1FMaXRlIGZvcm1hdCAz",
      [](std::string_view text) { return from_base64(base64_lines(text)); }},
     {"M4U%,:71E(&9O<FUA", from_uuencoded},
     {"SQLite format 3", [](std::string_view bytes) { return std::string{bytes}; }}}};

std::string enclosed_game_file(std::string_view mail) {
    for (const auto& [start, unwrap] : kWrappings) {
        // The latest first.
        std::size_t at = mail.size();
        for (int tried = 0; tried < kMostEnclosuresTried && at > 0; ++tried) {
            at = mail.rfind(start, at - 1);
            if (at == std::string_view::npos) break;
            if (std::string file = unwrap(mail.substr(at)); store::is_game_file(file)) return file;
        }
    }
    return "";
}

Error foreign_database(const std::string& path) {
    return Error{path + " is another program's database"};
}

Result<Candidates> packets_in_game_file(const std::string& path, std::string_view bytes) {
    if (!store::is_game_file(bytes)) return foreign_database(path);
    try {
        auto database = store::Database::from_untrusted(path, bytes);
        Candidates found;
        for (store::Blob& blob : store::all_packets(database)) {
            found.push_back(std::move(blob.bytes));
        }
        return found;
    } catch (const std::runtime_error& failure) {
        return Error{fmt::format("{} cannot be read as a game file: {}", path, failure.what())};
    }
}

Result<Candidates> packets_in_text(const std::string& path, std::string_view bytes) {
    Candidates found;
    const auto gather_from = [&](std::string_view text) {
        for (auto& block : protocol::unarmor(text)) {
            if (block) found.push_back(std::move(*block));
        }
    };
    const mail::Scan request{.words = mail_words(), .deliver = [&](const mail::Message& message) {
                                 std::ranges::for_each(message.texts, gather_from);
                             }};
    // An ordinary scan cuts a long message into pieces, and with it a packet now and then.
    const bool fits = bytes.size() <= mail::kLargestMessage;
    if (!fits) gather_from(bytes);
    const bool is_bare = !found.empty();
    const auto scanned = fits ? mail::scan_whole_file(path, request) : mail::scan({path}, request);
    if (!scanned) return scanned.error();
    if (!scanned->warnings.empty() && (fits ? found.empty() : !is_bare))
        return Error{scanned->warnings.front()};
    return found;
}

// Looks through a file a block at a time, for a packet, a game file or a mail that could hide one.
Result<bool> may_hold_packets(const std::string& path) {
    constexpr std::size_t kBlock = kMegabyte / 4;
    constexpr std::size_t kOverlap = 64;
    const Descriptor file{open(path.c_str(), O_RDONLY | O_CLOEXEC)};
    if (!file) return system_error(path);
    std::string buffer(kBlock + kOverlap, '\0');
    for (std::size_t offset = 0;; offset += kBlock) {
        const ssize_t count =
            pread(file.number(), buffer.data(), buffer.size(), static_cast<off_t>(offset));
        if (count < 0) return system_error(path);
        if (count == 0) return false;
        const std::string_view block{buffer.data(), static_cast<std::size_t>(count)};
        if (offset == 0 && store::is_sqlite_file(block) && !store::is_game_file(block)) {
            return foreign_database(path);
        }
        const auto has_start = [&](const Wrapping& one) { return contains(block, one.start); };
        // In UTF-16, every other byte of a marker is a zero.
        const bool has_marker = mail::find_any_case(block, "ldbpacket") != mail::kNowhere ||
                                contains(block, "L\0D\0B\0P\0A\0C\0K"sv);
        if (has_marker || contains_any(block, {"-Encoding:", "-encoding:", "-ENCODING:"}) ||
            std::ranges::any_of(kWrappings, has_start)) {
            return true;
        }
    }
}

Result<Candidates> packets_in(const std::string& path) {
    const FileStatus status = status_of(path).value_or(FileStatus{});
    if (status.size > kLargestReadUnseen && status.size <= kLargestArchive) {
        const auto is_likely = may_hold_packets(path);
        if (!is_likely) return is_likely.error();
        if (!*is_likely) return Candidates{};
    }
    // A pipe can be read only once, and so only whole.
    const bool is_stream = status.kind == FileStatus::Kind::special;
    const auto bytes = read_file(path, is_stream ? mail::kLargestMessage : kLargestArchive);
    if (!bytes) return bytes.error();
    if (store::is_sqlite_file(*bytes)) return packets_in_game_file(path, *bytes);
    const std::string enclosed = enclosed_game_file(*bytes);
    return enclosed.empty() ? packets_in_text(path, *bytes) : packets_in_game_file(path, enclosed);
}

}  // namespace

// Asks, answers, proposals and results were for their moment, or for someone else.
bool is_history(const Packet& packet) {
    // A dump does not show when a final notice came, so it must not be the proof of a loss.
    if (packet.as<protocol::FinalNotice>() != nullptr) return false;
    return !is_note(packet->content) || is_about_time(packet->content) ||
           packet.as<protocol::Chat>() != nullptr || packet.as<protocol::Quit>() != nullptr ||
           packet.as<protocol::NewAddress>() != nullptr ||
           packet.as<protocol::Abandon>() != nullptr;
}

Result<std::vector<Packet>> read_archive(const std::string& path) {
    auto found = packets_in(path);
    if (!found) return found.error();
    std::vector<Packet> packets;
    for (std::string& candidate : *found) {
        auto packet = Packet::read(std::move(candidate));
        if (packet && is_history(*packet)) packets.push_back(std::move(*packet));
    }
    if (packets.empty()) {
        return Error{path + " holds no ldb packets; ask your opponent for the output of ldb -dump"};
    }
    return packets;
}

}  // namespace ldb::app
