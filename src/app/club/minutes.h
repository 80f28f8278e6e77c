// Gathers the director's decisions into the next record. They change nothing until that counts.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "app/club/records.h"
#include "club/draft.h"

namespace ldb::app {

class Minutes {
public:
    // A ladder's old results bear on nothing but a correction, and there may be very many.
    enum class Extent { what_is_in_play, everything };

    Minutes(Client& client, Extent extent) : client_{client}, extent_{extent} {}

    club::Draft& draft(const StoredEvent& event);

    MemberList& members();
    Papers& papers() { return papers_; }
    void erase(const std::string& table) { erased_tables_.push_back(table); }

    // Adds all that follows from the decisions. Nothing if there are none.
    std::optional<SignedRecord> close() &&;

private:
    struct Item {
        StoredEvent event;
        club::Draft draft;
    };

    void name_held_tables(Item& item);

    Client& client_;
    Extent extent_;
    std::map<std::string, Item> items_;
    std::optional<MemberList> members_;
    Papers papers_;
    std::vector<std::string> erased_tables_;
};

}  // namespace ldb::app
