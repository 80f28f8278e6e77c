// Takes in mail. Messages are gathered first and acted on together, so that nothing is signed
// before all the mail has been read, and the database is not locked during a long scan.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "app/folder/copy.h"
#include "app/guest/reply.h"
#include "app/intake/bounces.h"
#include "app/intake/club_requests.h"
#include "app/table/client.h"
#include "mail/message/message.h"
#include "mail/scan/request.h"
#include "store/folder.h"

namespace ldb::app {

inline constexpr std::size_t kMostPacketsInMessage = 100'000;
// Notes and displaced packets kept for one table, and packets kept for unknown tables.
inline constexpr int kMostExtrasAtTable = 10'000;
inline constexpr int kMostOrphans = 100'000;

// The words by which a scan knows mail that may be ours.
std::vector<std::string> mail_words(mail::Source::Role role = mail::Source::Role::named);

// Where a message was found.
struct Origin {
    mail::Source::Role role = mail::Source::Role::named;
    // Both as in mail::Source, if mail can be moved from there to the folder.
    std::string location;
    std::string mailbox;
};

class Intake {
public:
    explicit Intake(Client& client) : client_{client} {}

    void gather(const mail::Message& message, const Origin& origin = {});
    // For an invitation or a proposal that was set aside, and is no longer stored.
    void offer_again(protocol::Packet packet) { packets_.push_back(std::move(packet)); }
    // A guest's reply to an unknown turn is then left for a later reading.
    void note_folder_unread() { is_folder_unread_ = true; }
    // After `take_in`.
    [[nodiscard]] bool has_left_replies() const { return has_left_replies_; }
    [[nodiscard]] bool wants_folder_again() const { return wants_folder_again_; }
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
        // Of all its packets, and of those that are new.
        std::vector<std::string> ids;
        std::vector<std::string> new_ids;
    };

    struct Reply {
        GuestReply reply;
        mail::Source::Role role = mail::Source::Role::named;
        // If it can be moved to the folder.
        std::optional<store::InboxRow> place;
        // This game file had no record of the mail that it answers, before this reading.
        bool was_unforeseen = false;
    };

    // Returns whether there is nothing more to be had from the message.
    bool gather_copies(const mail::Message& message);
    void gather_packets(const mail::Message& message, const std::string& text, Findings& found);
    void file(const protocol::Packet& packet);
    void note_arrival(const Table& table, const protocol::Packet& packet);
    void open_table(const protocol::Packet& packet);
    void take_packets();
    void take_replies(std::int64_t last_old_letter);
    void take_requests();

    Client& client_;
    std::vector<protocol::Packet> packets_;
    std::set<protocol::Id> gathered_;
    std::vector<Copy> copies_;
    std::vector<Reply> replies_;
    std::vector<ClubRequest> requests_;
    std::vector<Bounce> bounces_;
    std::vector<store::InboxRow> movable_;
    // The senders of new packets that were in spam, by packet.
    std::map<std::string, std::string> in_spam_;
    // Inviters who were unknown before the copies were taken.
    std::set<protocol::Key> strangers_;
    // Of each new packet. The time stated is the latest of any in its mail, since one that is sent
    // again comes with a new note.
    Postmarks postmarks_;
    TokenReader tokens_{client_};
    bool is_folder_unread_ = false;
    bool has_left_replies_ = false;
    bool wants_folder_again_ = false;
    int messages_in_folder_ = 0;
    bool has_club_ = store::directs_any_event(client_.database);
    std::vector<Warning> warnings_;
    int unread_messages_ = 0;
    // The packets just filed, by table.
    std::map<std::string, std::vector<protocol::Packet>> fresh_;
    std::map<std::string, int> room_;
};

}  // namespace ldb::app
