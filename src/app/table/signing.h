// Adds packets to a table, for the seats that are held here.
#pragma once

#include <string>
#include <string_view>

#include "app/table/table.h"

namespace ldb::app {

const protocol::Chain& chain_at(Client& client, const Table& table, rules::Side side);

// Signs and stores the next packet, for whichever local seat is to write. Mails nothing.
Status append_packet(Client& client, Table& table, protocol::Content content,
                     protocol::Remarks remarks);
// Whether I took long enough over the turn at that length for the opponent to abandon the table.
bool was_silent_at(const Client& client, const Table& table, int length);

// The text as a packet may carry it, or a refusal if it is longer than `limit` bytes.
Result<std::string> clean_text(std::string_view text, std::size_t limit);
protocol::Packet add_note(Client& client, Table& table, rules::Side author,
                          protocol::Content content, int least_version = 1);

}  // namespace ldb::app
