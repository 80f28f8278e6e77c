// Real clients in one process, with in-memory databases, a virtual clock and a post that the test
// controls.
#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <random>
#include <string>
#include <vector>

#include "app/folder/copy.h"
#include "app/play/invitations.h"
#include "app/table/turn.h"
#include "mail/message/message.h"

namespace ldb::sim {

struct Mail {
    std::string to;
    mail::Message message;
    // By the true time.
    protocol::Time sent_at = 0;
};

struct World;

// Thrown where a process would have died.
struct Crash {};
enum class Sending { works, fails, dies_before_handing_over, dies_after_handing_over };

// One computer.
class Player {
public:
    Player(World& world, const std::string& name);

    // From now on it keeps copies in a mail folder.
    void use_folder();
    // Takes the key, the settings and the folder, and no game file.
    void become_twin_of(Player& other);

    [[nodiscard]] app::Client& client() { return *client_; }
    [[nodiscard]] const std::string& address() const { return settings.my_address.text(); }
    [[nodiscard]] bool has(const std::string& id);
    [[nodiscard]] app::Table table(const std::string& id) { return load_table(client(), id); }
    [[nodiscard]] app::Turn turn(const std::string& id);

    // These three also send what they cause. `say` takes the command language.
    std::string invite(const Player& other, const protocol::Terms& terms);
    Status say(const std::string& id, const std::string& command);
    void read(const std::vector<mail::Message>& messages);
    void send() { send(usual_sending); }
    void send(Sending sending);

    // What `send` does first.
    void write_copies();
    // Takes in the messages and the folder, and runs the timers, sending nothing.
    void take_in(const std::vector<mail::Message>& messages);
    // All that is not in the database is forgotten.
    void restart();
    void back_up();
    void restore();
    void lose_database();
    // All notices so far, as one text.
    std::string notices();

    app::Settings settings;
    std::vector<mail::Message> mailbox;
    std::shared_ptr<std::vector<mail::Message>> folder;
    // Neither the folder nor the post can be reached.
    bool is_offline = false;
    protocol::Time clock_error = 0;
    Sending usual_sending = Sending::works;
    // The server will not hand over a message of which this is true.
    std::function<bool(const mail::Message&)> is_unreadable;
    bool is_mailbox_missing = false;
    // The server hides the folder's older messages.
    std::size_t most_shown = SIZE_MAX;
    // Called before and after each addition to the folder, and before each mail. Another computer
    // can act then, or this one can crash.
    std::function<void()> between_steps;

private:
    void read_mail(const std::vector<mail::Message>& messages);
    Status add_to_folder(const std::vector<app::Copy>& copies);
    void step();

    World& world_;
    std::size_t folder_read_ = 0;
    // What the next reading tries again.
    std::vector<mail::Message> unread_;
    protocol::Seed seed_;
    store::Database database_;
    store::Database backup_;
    std::unique_ptr<app::Client> client_;
};

struct World {
    explicit World(unsigned seed) : random{seed} {}

    Player& add(const std::string& name) { return players.emplace_back(*this, name); }
    bool chance(int percent) { return below(100) < percent; }
    int below(std::ptrdiff_t limit) {
        return static_cast<int>(random() % static_cast<unsigned>(limit));
    }
    std::array<char, 32> random_bytes();

    // Mail for nobody here is dropped. A computer that is offline finds it in its mailbox later.
    void deliver(const Mail& mail);
    // Until no more is sent. Throws if that never happens.
    void deliver_all();
    // A random valid command for the turn, which must be the player's.
    std::string choose_command(const app::Turn& turn);
    // The same, but never the cube and never a resignation.
    std::string plain_command(app::Turn turn);
    // Random turns with a perfect post, until the log has that length or the table closes.
    void play(const std::string& id, int length);

    std::mt19937 random;
    protocol::Time now = 1'800'000'000;
    std::deque<Player> players;
    std::deque<Mail> in_flight;
    std::vector<Mail> sent;
};

// LDB_SEEDS sets how many, and LDB_FIRST_SEED where they start.
std::vector<unsigned> seeds(int usual_count = 12);

// A guest's, which quotes nothing.
mail::Message reply_to(const Mail& mail, const std::string& words);
// As a server returns it, with its Message-ID.
mail::Message bounce_of(const Mail& mail, const std::string& cause, bool may_pass = false);
std::vector<protocol::Packet> packets_in(const mail::Message& message);
mail::Message message_with(const protocol::Packet& packet);

}  // namespace ldb::sim
