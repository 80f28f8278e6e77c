// Takes in mail. Messages are gathered first and acted on together, so that nothing is signed
// before all the mail has been read, and the database is not locked during a long scan.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "app/guest/reply.h"
#include "app/table/client.h"
#include "mail/message/message.h"

namespace ldb::app {

inline constexpr std::size_t kMostPacketsInMessage = 100'000;
// Notes and displaced packets kept for one table, and packets kept for unknown tables.
inline constexpr int kMostExtrasAtTable = 10'000;
inline constexpr int kMostOrphans = 100'000;

// The words by which a scan knows mail that may be ours.
std::vector<std::string> mail_words();

class Intake {
public:
    explicit Intake(Client& client) : client_{client} {}

    void gather(const mail::Message& message);
    // How many messages so far held something that could not be read, or nothing of ours.
    [[nodiscard]] int unread_messages() const { return unread_messages_; }
    [[nodiscard]] bool empty() const;

    // Within the caller's transaction. After the commit, it may be the engine's turn.
    void take_in();

private:
    struct Warning {
        std::string cause;
        Notice notice;
    };

    // In all the texts of one message.
    struct Findings {
        std::size_t bad_packets = 0;
        std::string first_fault;
        // Some text has packets, and no bad one.
        bool has_sound_copy = false;
        // Where a packet of mine that has bounced belongs.
        std::string my_table;
    };

    void gather_packets(const mail::Message& message, const std::string& text, Findings& found);
    void note_bounce(const mail::Message& message, const std::string& id);
    void file(const protocol::Packet& packet);
    void open_table(const protocol::Packet& packet);

    Client& client_;
    std::vector<protocol::Packet> packets_;
    std::set<protocol::Id> gathered_;
    std::vector<GuestReply> replies_;
    std::vector<Warning> warnings_;
    int unread_messages_ = 0;
    // The packets just filed, by table.
    std::map<std::string, std::vector<protocol::Packet>> fresh_;
    std::map<std::string, int> room_;
};

}  // namespace ldb::app
