// A director's typed command, as each verb gets it.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "app/club/event_work.h"

namespace ldb::app {

// What was done, in a sentence. Empty where the notices say it.
using Done = Result<std::string>;

struct Order {
    Client& client;
    Minutes& minutes;
    const StoredEvent& event;
    // The words after the verb.
    std::string rest;
    Force force = Force::no;

    [[nodiscard]] club::Draft& draft() const { return minutes.draft(event); }
};

// The first word, and the rest.
std::pair<std::string, std::string> first_word_of(std::string_view text);
// The place among `verbs` of the one that starts so. `subject` is for the error: "an event".
Result<std::size_t> find_verb(std::span<const std::string_view> verbs, const std::string& typed,
                              std::string_view subject);

Result<EntrantRow> entrant_meant(const Order& order, const std::string& who);
// By the start of its id or its table's. One that was played anew leads to its replay.
Result<PairingRow> pairing_meant(const Order& order, const std::string& id);
// Whether they have asked for no more mail.
bool has_said_stop(Client& client, const club::EntrantLine& entrant);

}  // namespace ldb::app
