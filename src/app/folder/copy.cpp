#include "app/folder/copy.h"

#include "base/encodings.h"
#include "base/format.h"
#include "base/text.h"
#include "protocol/armor.h"
#include "store/fields.h"

namespace ldb::app {
namespace {

constexpr std::size_t kMemoLineLength = 64;

std::string purpose_for(const std::vector<protocol::Packet>& packets) {
    protocol::Hash hash{"copied packets"};
    for (const protocol::Packet& packet : packets) hash.add_bytes(packet.bytes());
    return "memo " + hash.as<protocol::Id>().hex();
}

std::optional<Copy> read_copy(const Client& client, std::string_view packets,
                              std::string_view digits) {
    Copy copy;
    for (Result<std::string>& block : protocol::unarmor(packets)) {
        auto packet = block ? protocol::Packet::reread(std::move(*block)) : block.error();
        if (!packet) return std::nullopt;
        copy.packets.push_back(std::move(*packet));
    }
    const auto sealed = from_hex(replace_all(digits, "\n", ""));
    const auto memo = unseal(client.me.seed(), purpose_for(copy.packets), sealed.value_or(""));
    if (!memo) return std::nullopt;
    store::read_bytes(*memo, copy.memo);
    return copy;
}

}  // namespace

TableFacts facts_of(const Table& table) {
    const store::TableRow& row = table.row;
    const bool is_in_log = table.is_clubs && !table.entrants[table.them()].name.empty();
    const store::Person person =
        is_in_log ? store::Person{} : table.person.value_or(store::Person{});
    return {row.opponent,
            row.side,
            person.alias,
            person.name,
            person.address,
            person.key,
            table.is_their_key_replaced,
            row.my_address,
            row.title,
            row.rolled,
            row.wants_last,
            row.reminders,
            row.reported,
            table.guests[table.them()].told,
            table.guests[table.them()].asking,
            row.abandoned_at,
            row.greedy_game,
            row.autoroll,
            table.is_users() ? 0 : table.guests[table.me()].told,
            table.is_users() ? store::Asking::usual : table.guests[table.me()].asking};
}

std::string text_of(const Client& client, std::vector<Copy> copies) {
    std::string text =
        copies.front().memo.is_clubs
            ? "This is ldb's own record of your club. Another computer with your key, or\n"
              "this one after a lost disk, takes up the club from it. Keep it.\n\n"
            : "This is ldb's own record of your moves at this table. Another computer with\n"
              "your key, or this one after a lost disk, takes up the game from it. Keep it.\n\n";
    for (Copy& copy : copies) {
        for (const protocol::Packet& packet : copy.packets) text += protocol::armor(packet.bytes());
        const std::string digits =
            to_hex(seal(client.me.seed(), purpose_for(copy.packets), store::bytes_of(copy.memo)));
        text += fmt::format("\n{} (\n", kMemoWord);
        for (std::size_t at = 0; at < digits.size(); at += kMemoLineLength)
            text.append(digits, at, kMemoLineLength).append("\n");
        text += ")\n";
    }
    return text;
}

std::vector<Copy> read_copies(const Client& client, std::string_view text) {
    const std::string opening = fmt::format("\n{} (\n", kMemoWord);
    std::vector<Copy> copies;
    for (std::size_t start = 0; (start = text.find(opening)) != std::string_view::npos;) {
        const std::size_t memo = start + opening.size();
        const std::size_t end = std::min(text.find(')', memo), text.size());
        if (auto copy = read_copy(client, text.substr(0, start), text.substr(memo, end - memo)))
            copies.push_back(std::move(*copy));
        text.remove_prefix(end);
    }
    return copies;
}

}  // namespace ldb::app
