// What was lately found for some boards. Different rolls and plays often lead to the same one.
#pragma once

#include <cstring>
#include <vector>

#include "rules/board.h"

namespace ldb::engine {

// Each board has one slot, which it takes from the board before.
template <class Value, int kSlotBits>
class BoardCache {
public:
    // `compute` must not use this cache.
    const Value& find_or(const rules::Board& board, auto compute) {
        // Many searches end before they need it, and most of the others fill few of its slots.
        if (slots_.empty()) {
            slots_.resize(std::size_t{1} << kSlotBits);
            entries_.reserve(slots_.size());
        }
        std::uint16_t& slot = slots_[hash_of(board) >> (64 - kSlotBits)];
        if (slot == 0) {
            entries_.push_back({board, compute()});
            slot = static_cast<std::uint16_t>(entries_.size());
        } else if (std::memcmp(&entries_[slot - 1].board, &board, sizeof board) != 0) {
            entries_[slot - 1] = {board, compute()};
        }
        return entries_[slot - 1].value;
    }

private:
    static_assert(kSlotBits < 16);

    struct Entry {
        rules::Board board;
        Value value;
    };

    static std::uint64_t hash_of(const rules::Board& board) {
        std::array<std::uint64_t, 6> words;
        std::memcpy(words.data(), board.mine.counts().data() + 1, sizeof words / 2);
        std::memcpy(words.data() + 3, board.theirs.counts().data() + 1, sizeof words / 2);
        std::uint64_t hash = 0;
        for (const std::uint64_t word : words)
            hash = (hash ^ hash >> 29 ^ word) * 0x9E3779B97F4A7C15;
        return hash;
    }

    // Each is the number of an entry, from 1, or zero while it is empty.
    std::vector<std::uint16_t> slots_;
    std::vector<Entry> entries_;
};

}  // namespace ldb::engine
