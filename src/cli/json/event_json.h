// The output of -json for events, members and ratings. As in json.h, fields are only ever added.
#pragma once

#include <span>
#include <string>

#include "club/event_view.h"

namespace ldb::cli {

std::string to_json(const club::EventView& view);
std::string to_json(std::span<const club::EventView> views);
std::string to_json(const club::MemberView& member);
std::string to_json(std::span<const club::MemberView> members);
std::string to_json(std::span<const club::RatedPlayer> players);

}  // namespace ldb::cli
