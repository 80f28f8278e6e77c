#include "protocol/crypto.h"

#include <sodium.h>

#include <stdexcept>

#include "base/text.h"

namespace ldb::protocol {
namespace {

constexpr std::size_t kLabelSize = 16;
constexpr std::size_t kHashBlockSize = 128;
constexpr std::size_t kFingerprintLetters = 24;
constexpr std::size_t kSealOverhead = crypto_secretbox_NONCEBYTES + crypto_secretbox_MACBYTES;

void start_sodium() {
    static const bool started = sodium_init() >= 0;
    if (!started) throw std::runtime_error{"libsodium could not start"};
}

const unsigned char* raw(std::string_view bytes) {
    return reinterpret_cast<const unsigned char*>(bytes.data());
}

unsigned char* writable(char* bytes) {
    return reinterpret_cast<unsigned char*>(bytes);
}

std::string in_groups(std::string_view letters) {
    std::string grouped;
    for (std::size_t at = 0; at < kFingerprintLetters; at += 4) {
        grouped.append(at == 0 ? "" : "-").append(letters.substr(at, 4));
    }
    return grouped;
}

Seed sealing_key(const Seed& seed, std::string_view purpose) {
    return Hash{"seal"}.add(seed).add_bytes(purpose).as<Seed>();
}

}  // namespace

Hash::Hash(std::string_view label) {
    input_.reserve(kHashBlockSize);
    input_.append(label).resize(kLabelSize);
}

Hash& Hash::add(int number) {
    for (const int shift : {24, 16, 8, 0}) input_ += static_cast<char>(number >> shift);
    return *this;
}

Hash& Hash::add_bytes(std::string_view bytes) {
    input_ += bytes;
    return *this;
}

std::array<char, 32> Hash::digest() const {
    start_sodium();
    std::array<char, 32> out{};
    crypto_generichash(writable(out.data()), out.size(), raw(input_), input_.size(), nullptr, 0);
    return out;
}

Identity::Identity(const Seed& seed) : seed_{seed} {
    const auto signing_seed = Hash{"sign"}.add(seed).as<Seed>();
    crypto_sign_seed_keypair(writable(key_.data.data()), signing_key_.data(),
                             raw(signing_seed.bytes()));
}

std::string Identity::sign(std::string_view message) const {
    std::string signature(kSignatureSize, '\0');
    crypto_sign_detached(writable(signature.data()), nullptr, raw(message), message.size(),
                         signing_key_.data());
    return signature;
}

std::string seal(const Seed& seed, std::string_view purpose, std::string_view bytes) {
    const Seed key = sealing_key(seed, purpose);
    std::string sealed{Hash{"seal nonce"}.add(key).add_bytes(bytes).as<Nonce>().bytes().substr(
        0, crypto_secretbox_NONCEBYTES)};
    sealed.resize(kSealOverhead + bytes.size());
    crypto_secretbox_easy(writable(sealed.data() + crypto_secretbox_NONCEBYTES), raw(bytes),
                          bytes.size(), raw(sealed), raw(key.bytes()));
    return sealed;
}

std::optional<std::string> unseal(const Seed& seed, std::string_view purpose,
                                  std::string_view sealed) {
    if (sealed.size() < kSealOverhead) return std::nullopt;
    const std::string_view box = sealed.substr(crypto_secretbox_NONCEBYTES);
    std::string bytes(sealed.size() - kSealOverhead, '\0');
    const int failed =
        crypto_secretbox_open_easy(writable(bytes.data()), raw(box), box.size(), raw(sealed),
                                   raw(sealing_key(seed, purpose).bytes()));
    return failed == 0 ? std::optional{std::move(bytes)} : std::nullopt;
}

bool is_signed_by(const Key& key, std::string_view message, std::string_view signature) {
    start_sodium();
    return signature.size() == kSignatureSize &&
           crypto_sign_verify_detached(raw(signature), raw(message), message.size(),
                                       raw(key.bytes())) == 0;
}

std::string fingerprint(const Key& key) {
    return in_groups(to_base32(Hash{"fingerprint"}.add(key).as<Id>().bytes()));
}

std::optional<std::string> parse_fingerprint(std::string_view typed) {
    std::string letters = upper(typed);
    std::erase_if(letters, [](char c) { return !is_alphanumeric(c); });
    if (letters.size() != kFingerprintLetters || !from_base32(letters)) return std::nullopt;
    return in_groups(letters);
}

std::array<char, 32> random_bytes() {
    start_sodium();
    std::array<char, 32> bytes{};
    randombytes_buf(bytes.data(), bytes.size());
    return bytes;
}

}  // namespace ldb::protocol
