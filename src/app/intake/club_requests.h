// The mail that the two links on a club's front page write. It has no token, so anyone can send it,
// and under any name.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "app/table/client.h"
#include "mail/message/message.h"

namespace ldb::app {

inline constexpr std::string_view kClubWord = "ldbclub";

struct ClubRequest {
    // "[ldbclub games]" and "[ldbclub join]".
    enum class Kind { games, join };
    Kind kind = Kind::games;
    // From the From field alone.
    std::string sender;
    std::string name;
    // The same for the same mail, however often it is read.
    std::string id;
    // The later of its date and its arrival, since either clock may be wrong. Nothing if undated.
    std::optional<protocol::Time> time;
};

// Nothing for automatic mail, or for an answer to such a request.
std::optional<ClubRequest> read_club_request(const mail::Message& message);

// Within the caller's transaction, and after the folder's copies.
void take_club_request(Client& client, const ClubRequest& request);

}  // namespace ldb::app
