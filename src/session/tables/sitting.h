// A player at one table after another: what they see, what has changed, and where to go next.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/table/client.h"
#include "session/tables/table_view.h"

namespace ldb::session {

// The one that is most pressing for me, or else the latest. Nothing when there is none at all.
std::optional<std::string> first_table(app::Client& client);
// The one after `current`, going round; nothing if there is no other.
std::optional<std::string> next_among(const std::vector<std::string>& ids,
                                      const std::string& current);

// For a screen, which draws the plays itself. Looking does not count as having seen it.
TableView load_view(app::Client& client, const std::string& id);
// Renames the opponent at that table.
Status rename_opponent(app::Client& client, const std::string& id, const std::string& alias);

// Notices what other threads and processes store.
class ChangeWatch {
public:
    explicit ChangeWatch(app::Client& client) : client_{client} {}
    // Since the last call. True the first time.
    bool has_changed();

private:
    app::Client& client_;
    std::optional<std::int64_t> count_;
};

class Sitting {
public:
    explicit Sitting(app::Client& client) : client_{client}, watch_{client} {}

    // What has happened, if the table was open already.
    struct Change {
        // Play has gone on, and does not wait for the opponent.
        bool needs_attention = false;
        // A game has ended, and the next is already on the board.
        bool hides_an_ending = false;
    };
    // The user now sees this table.
    Change open(const std::string& id);
    [[nodiscard]] const TableView& view() const { return view_; }

    // Whether anything has been stored elsewhere since `open` or the last call, or the times shown
    // are stale.
    bool has_news();
    // Whether the log of the open table has gone past the view.
    bool has_moved_on();

    // Refused if the table has moved on since the user saw it. While another table with that
    // opponent waits for the user, the mail is held for a moment, so that one can carry both.
    Status perform(const rules::Command& command, const std::string& comment);

    [[nodiscard]] bool is_held() const { return is_held_; }

    [[nodiscard]] bool is_waiting_for_opponent() const { return view_.allows(rules::Verb::resend); }
    // Another table that waits for the user.
    [[nodiscard]] std::optional<std::string> next_waiting() const;
    // The same, or else any other open one.
    [[nodiscard]] std::optional<std::string> next_game() const;

private:
    app::Client& client_;
    ChangeWatch watch_;
    TableView view_;
    protocol::Time opened_at_ = 0;
    bool is_held_ = false;
};

}  // namespace ldb::session
