// An opponent can sign any body, so every body that decodes must be safe to apply.
#include <cstdint>

#include "base/text.h"
#include "protocol/clock.h"
#include "protocol/codec.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace ldb::protocol;
    constexpr int kLength = 8;
    static const ldb::rules::BySide<Identity> players{Identity{Seed{{1}}}, Identity{Seed{{2}}}};
    std::optional<Log> log;
    std::vector<Packet> notes;
    ldb::rules::BySide<Account> accounts;
    // Bodies are separated by NUL. What a fuzzer cannot guess, hashes and keys, is put right.
    for (const std::string_view text : ldb::split({reinterpret_cast<const char*>(data), size}, 0)) {
        auto body = decode(text);
        if (!body) continue;
        const Identity& author = players[log ? log->state().writer() : ldb::rules::Side::first];
        const Nonce nonce{{3}};
        const Chain chain{author, nonce, kLength};
        const Player player{"", *ldb::Address::parse("a"), nonce, chain.link(0)};
        if (auto* accept = std::get_if<Accept>(&body->content)) accept->player = player;
        if (auto* invite = std::get_if<Invite>(&body->content); invite != nullptr && !log) {
            invite->player = player;
            invite->terms.chain_length = kLength;
            if (auto started = Log::start(Packet::sign(*body, author))) log = std::move(*started);
        } else if (log && is_note(body->content)) {
            notes.push_back(write_note(
                log->state(),
                players[body->seq % 2 == 0 ? ldb::rules::Side::first : ldb::rules::Side::second],
                body->content, body->time));
        } else if (log) {
            const auto packet =
                write_packet(log->state(), author, chain, body->content, body->remarks, body->time);
            if (packet) static_cast<void>(log->append(*packet));
        }
        if (!log || !log->state().terms.clock || log->size() < 2) continue;
        for (const ldb::rules::Side me : ldb::rules::kSides) {
            const Timeline timeline{
                .log = *log,
                .notes = notes,
                .me = me,
                .observed = [](const Packet& packet) { return std::optional{packet->time}; },
                .waits =
                    [&](int) {
                        return std::vector<Pause>{{body->waited, body->time}};
                    },
                .now = body->time};
            accounts[me] = brought_up_to_date(accounts[me], timeline);
            read_clock(accounts[me], timeline);
        }
    }
    return 0;
}
