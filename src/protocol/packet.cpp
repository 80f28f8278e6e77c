#include "protocol/packet.h"

#include <algorithm>

#include "base/format.h"

namespace ldb::protocol {
namespace {

std::string_view text_of(std::string_view bytes) {
    return bytes.substr(0, bytes.size() - kSignatureSize);
}

// The prefix keeps a signature from meaning anything in another protocol.
std::string signed_message(std::string_view text) {
    return std::string{"ldb-1"}.append(text);
}

}  // namespace

Packet::Packet(Body body, std::string bytes)
    : body_{std::move(body)},
      bytes_{std::move(bytes)},
      id_{Hash{"packet"}.add_bytes(text_of(bytes_)).as<Id>()} {}

Packet Packet::sign(Body body, const Identity& author) {
    body.key = author.key();
    body.version = std::max(body.version, first_version_of(body.content));
    std::string bytes = encode(body);
    bytes += author.sign(signed_message(bytes));
    return {std::move(body), std::move(bytes)};
}

Result<Packet> Packet::read(std::string bytes) {
    auto packet = reread(std::move(bytes));
    if (!packet) return packet;
    const std::string_view text = text_of(packet->bytes());
    const std::string_view signature = std::string_view{packet->bytes()}.substr(text.size());
    if (!is_signed_by(packet->body().key, signed_message(text), signature)) {
        return Error{"its signature is wrong"};
    }
    return packet;
}

Result<Packet> Packet::reread(std::string bytes) {
    if (bytes.size() <= kSignatureSize) return Error{"it is too short to be a packet"};
    if (bytes.size() > kLargestPacket) {
        return Error{fmt::format("it is larger than the limit of {} bytes", kLargestPacket)};
    }
    auto body = decode(text_of(bytes));
    if (!body) return body.error();
    return Packet{std::move(*body), std::move(bytes)};
}

}  // namespace ldb::protocol
