#include "app/table/ending.h"

#include "club/event.h"

namespace ldb::app {
namespace {

using protocol::ClaimState;
using protocol::Phase;
using rules::Side;

bool has_anyone_left(const Table& table) {
    return table.quit_of(Side::first) != nullptr || table.quit_of(Side::second) != nullptr;
}

std::optional<TableEnding> ending_by_director(const Table& table) {
    const auto& pairing = table.pairing;
    if (!pairing || pairing->winner == 0 || pairing->struck_at != 0) return std::nullopt;
    const club::Decision decision = pairing->decision;
    // A result that was played will show in the log, once the last move has come.
    if (decision == club::Decision::played || table.state().phase == Phase::over ||
        has_anyone_left(table))
        return std::nullopt;
    return TableEnding{
        Closure::ruled, table.log.size(),
        pairing->winner == entrant_at(*pairing, table.me()) ? table.them() : table.me(),
        decision == club::Decision::on_time};
}

std::optional<Side> who_deserted(const Table& table) {
    const bool first_left = table.quit_of(Side::first) != nullptr;
    const bool second_left = table.quit_of(Side::second) != nullptr;
    // Leaving is the only way out of a dispute.
    if (first_left == second_left || table.row.disputed) return std::nullopt;
    // An inviter who has not yet answered the acceptance may never have seen it.
    const int committed_at = first_left ? 3 : 2;
    if (table.log.size() < committed_at) return std::nullopt;
    return first_left ? Side::first : Side::second;
}

}  // namespace

TableEnding ending_of(const Table& table) {
    if (const auto ruled = ending_by_director(table)) return *ruled;
    const protocol::Ruling claim = table.ruling();
    if (claim.state == ClaimState::decided)
        return {Closure::on_time, claim.length, claim.loser, true};
    if (claim.state == ClaimState::contested) return {Closure::contested, claim.length};
    if (table.row.abandoned_at > 0) return {Closure::abandoned, table.row.abandoned_at};
    const protocol::State& state = table.state();
    if (state.phase == Phase::over)
        return {state.out_of_rolls ? Closure::out_of_rolls : Closure::finished};
    const auto deserter = who_deserted(table);
    if (const auto& pairing = table.pairing;
        pairing && (pairing->struck_at != 0 || (pairing->has_result() && pairing->winner == 0)))
        return {.closure = Closure::called_off, .loser = deserter};
    if (deserter) return {.closure = Closure::forfeited, .loser = deserter};
    if (has_anyone_left(table)) return {Closure::called_off};
    const protocol::Key& my_seat = state.seats[table.me()].key;
    if ((!my_seat.empty() && my_seat != table.my_key) || table.is_their_key_replaced)
        return {Closure::key_lost};
    return {};
}

Closure closure_of(const Client& client, const Table& table) {
    const Closure closure = ending_of(table).closure;
    const bool is_catching_up = table.has_gap && table.person;
    const bool has_expired = closure == Closure::open && table.state().phase == Phase::invited &&
                             !is_catching_up && client.now() >= table.expires();
    return has_expired ? Closure::expired : closure;
}

}  // namespace ldb::app
