// Hashes, signatures and randomness.
#pragma once

#include <algorithm>
#include <array>
#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/encodings.h"

namespace ldb::protocol {

// Thirty-two bytes with one meaning; the tag keeps a key from being taken for a hash.
template <class Tag>
struct Bytes32 {
    std::array<char, 32> data{};

    static std::optional<Bytes32> from(std::string_view bytes) {
        Bytes32 value;
        if (bytes.size() != value.data.size()) return std::nullopt;
        std::ranges::copy(bytes, value.data.begin());
        return value;
    }
    static std::optional<Bytes32> parse(std::string_view hex) {
        return from(from_hex(hex).value_or(""));
    }

    [[nodiscard]] std::string_view bytes() const { return {data.data(), data.size()}; }
    [[nodiscard]] std::string hex() const { return to_hex(bytes()); }
    // All zeros stands for "none".
    [[nodiscard]] bool empty() const { return *this == Bytes32{}; }

    auto operator<=>(const Bytes32&) const = default;
};

using Id = Bytes32<struct IdTag>;
using Key = Bytes32<struct KeyTag>;
using Link = Bytes32<struct LinkTag>;
using Nonce = Bytes32<struct NonceTag>;
using Seed = Bytes32<struct SeedTag>;

inline constexpr std::size_t kSignatureSize = 64;

// BLAKE2b-256 over a label, filled with zeros to 16 bytes, and then the inputs.
class Hash {
public:
    explicit Hash(std::string_view label);

    template <class Tag>
    Hash& add(const Bytes32<Tag>& value) {
        return add_bytes(value.bytes());
    }
    // Four bytes, the highest first.
    Hash& add(int number);
    // Of any length, so it must be the last input.
    Hash& add_bytes(std::string_view bytes);

    template <class Value>
    [[nodiscard]] Value as() const {
        return Value{digest()};
    }

private:
    [[nodiscard]] std::array<char, 32> digest() const;
    std::string input_;
};

// One player's secret, and the Ed25519 key pair that follows from it.
class Identity {
public:
    explicit Identity(const Seed& seed);

    [[nodiscard]] const Seed& seed() const { return seed_; }
    [[nodiscard]] const Key& key() const { return key_; }
    [[nodiscard]] std::string sign(std::string_view message) const;

private:
    Seed seed_;
    Key key_;
    std::array<unsigned char, 64> signing_key_{};
};

// Bytes that only the holder of the seed can read or have written, and only for that purpose. The
// same bytes always seal alike.
std::string seal(const Seed& seed, std::string_view purpose, std::string_view bytes);
std::optional<std::string> unseal(const Seed& seed, std::string_view purpose,
                                  std::string_view sealed);

bool is_signed_by(const Key& key, std::string_view message, std::string_view signature);

// Short enough to read out on the telephone: "ABCD-EFGH-IJKL-MNOP-QRST-UVWX".
std::string fingerprint(const Key& key);
// The same form from what someone typed, in any case and with any separators.
std::optional<std::string> parse_fingerprint(std::string_view typed);

// From the operating system.
std::array<char, 32> random_bytes();

}  // namespace ldb::protocol
