#include "app/table/pairing.h"

namespace ldb::app {

int entrant_at(const club::PairingLine& pairing, rules::Side side) {
    return (side == rules::Side::first) != pairing.second_invites ? pairing.first : pairing.second;
}

protocol::Directions directions_in(const club::PairingLine& pairing) {
    return {pairing.extra_time, pairing.notice_length, pairing.notice_ends};
}

}  // namespace ldb::app
