// What can be said about all of the tables and people, without the key and without reading a log.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "app/pairing_by_hand/ledger.h"
#include "app/table/client.h"
#include "app/table/listing.h"

namespace ldb::session {

struct Contact {
    std::string alias;
    std::string address;
    // Announced, and not yet confirmed by the user.
    std::string new_address;
    // Empty until a key is pinned.
    std::string fingerprint;
};

class Overview {
public:
    // For a run that only looks. It makes no file.
    static Result<Overview> open(const app::Settings& settings);
    explicit Overview(app::Client& client)
        : settings_{client.settings}, database_{client.database}, now_{[&client] {
              return client.now();
          }} {}

    // Those that wait for me first.
    [[nodiscard]] std::vector<app::Listed> tables() const;
    // Nothing if it is not here.
    [[nodiscard]] std::optional<app::Listed> table(const std::string& id) const;
    [[nodiscard]] bool has_tables() const;
    [[nodiscard]] std::vector<std::string> open_tables() const;
    // Those that wait for me or have ended unseen, the most pressing first.
    [[nodiscard]] std::vector<std::string> tables_for_me() const;
    // The id of the table that a user means; see app::find_game.
    [[nodiscard]] Result<std::string> find_table(const std::string& name) const;
    [[nodiscard]] app::Standings standings() const;
    [[nodiscard]] app::Ledger ledger() const { return app::read_ledger(database_); }
    // As text that is safe to print.
    [[nodiscard]] std::string outbox() const;
    [[nodiscard]] std::vector<std::string> troubles() const;
    // Those of them that a reading says only the first time.
    [[nodiscard]] std::vector<std::string> stuck_messages() const;

    // All but the computer.
    [[nodiscard]] std::vector<Contact> contacts() const;
    [[nodiscard]] Result<Contact> find_contact(const std::string& alias) const;

private:
    Overview(const app::Settings& settings, std::unique_ptr<store::Database> opened)
        : settings_{settings}, database_{*opened}, opened_{std::move(opened)} {}

    const app::Settings& settings_;
    store::Database& database_;
    std::unique_ptr<store::Database> opened_;
    std::function<protocol::Time()> now_ = app::Surroundings::real().now;
};

}  // namespace ldb::session
