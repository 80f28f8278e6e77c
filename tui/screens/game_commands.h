// What the playing screen offers in each state: the command box, the keys and the guidance.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "session/tables/table_view.h"
#include "tui/widgets/command_box.h"
#include "tui/widgets/request.h"

namespace ldb::tui {

std::vector<BoxCommand> commands_at(const session::TableView& view, Layout layout);
// The verb that a key stands for now, if any.
std::optional<rules::Verb> verb_for(const Input& input, const session::TableView& view,
                                    Layout layout);
// The keys that work whether or not the command box has room for them.
std::optional<Request::Kind> request_for(const Input& input, const session::TableView& view,
                                         Layout layout);
// When there are no dice to play.
std::string guidance_at(const session::TableView& view, Layout layout);

}  // namespace ldb::tui
