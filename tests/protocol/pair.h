// Two players with fixed secrets, and the log between them. These are the manual's test vectors.
#pragma once

#include "protocol/log.h"
#include "rules/legal_plays.h"
#include "support/catch.h"

namespace ldb::protocol {

template <class Value>
Value filled(int byte) {
    Value value;
    value.data.fill(static_cast<char>(byte));
    return value;
}

struct Quirks {
    int version = 1;
    int nonce = 3;
    int invitees_autodouble = 0;
};

struct Pair {
    explicit Pair(Terms terms = {}, Quirks quirks = {})
        : nonces{filled<Nonce>(quirks.nonce), filled<Nonce>(4)},
          log{*Log::start(invite(std::move(terms), quirks.version))} {
        REQUIRE(write(Accept{{"Bob", *Address::parse("bob@example.org"), nonces.second,
                              chain(rules::Side::second).link(0)},
                             quirks.invitees_autodouble}));
    }

    [[nodiscard]] const Identity& who(rules::Side side) const {
        return side == rules::Side::first ? ann : bob;
    }
    [[nodiscard]] Chain chain(rules::Side side) const { return {who(side), nonces[side], kLength}; }
    [[nodiscard]] rules::Side writer() const { return log.state().writer(); }

    [[nodiscard]] Packet invite(Terms terms, int version) const {
        terms.chain_length = kLength;
        const Player player{"Ann", *Address::parse("ann@example.org"), nonces.first,
                            chain(rules::Side::first).link(0)};
        return Packet::sign(
            {.content = Invite{.terms = terms, .player = player, .expires = 1'800'000'000},
             .version = version},
            ann);
    }
    [[nodiscard]] Result<Packet> draft(Content content, const Remarks& remarks = {}) const {
        return write_packet(log.state(), who(writer()), chain(writer()), std::move(content),
                            remarks);
    }
    Status write(Content content, const Remarks& remarks = {}) {
        const auto packet = draft(std::move(content), remarks);
        return packet ? log.append(*packet) : packet.error();
    }
    [[nodiscard]] rules::Position facing() const { return rolled(log.state(), chain(writer())); }
    [[nodiscard]] Play some_play() const {
        const auto plays = legal_plays(facing().board, *facing().dice);
        return {plays.empty() ? rules::Play{} : plays.front().play};
    }
    void open_game() {
        if (facing().turn != writer()) REQUIRE(write(Open{}));
        REQUIRE(write(some_play()));
    }

    static constexpr int kLength = 100;
    Identity ann{filled<Seed>(1)};
    Identity bob{filled<Seed>(2)};
    rules::BySide<Nonce> nonces;
    Log log;
};

}  // namespace ldb::protocol
