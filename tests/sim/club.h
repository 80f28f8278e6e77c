// A director, members with ldb, and guests who answer what their mail asks.
#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "app/club/directing.h"
#include "app/club/founding.h"
#include "club/event_view.h"
#include "sim/world.h"

namespace ldb::sim {

inline constexpr const char* kEvent = "Spring Cup";

// In percent of all mail.
struct PostalFaults {
    int lost = 0;
    int repeated = 0;
    int late = 0;
};

// The members are m1, m2 and so on, and the guests g1, g2.
class Club {
public:
    Club(unsigned seed, int members, int guests);

    // One more with ldb.
    void admit(const std::string& name) { players_[name] = &world.add(name); }
    // With every member and guest, and the director too if `more` names them.
    Result<int> create(club::Format format, const protocol::Terms& terms,
                       const std::vector<std::string>& more = {});
    // Creates it, has all accept over a perfect post, and starts it. Throws if any of that fails.
    void begin(club::Format format, const protocol::Terms& terms,
               const std::vector<std::string>& more = {});
    // These two also send what they cause.
    Result<std::string> command(Player& player, const std::string& words,
                                app::Force force = app::Force::no);
    void reply(const std::string& guest, const std::string& words);

    // Delivers what is in the post, and what that causes. Nobody decides anything.
    void deliver();
    // Everyone who is not silent runs ldb, and makes the decisions that wait.
    void sit();
    // Both, and then that much time passes.
    void step(protocol::Time pause = 3 * app::kHour);
    // Time passes a day at a time, and nobody decides anything.
    void wait(int days);
    // Returns whether it came to an end in that many steps.
    bool play_out(int most_steps, protocol::Time pause = 3 * app::kHour);

    [[nodiscard]] club::EventView view(Player& player);
    [[nodiscard]] club::EventView view() { return view(director); }
    [[nodiscard]] Player& member(int number) {
        return world.players.at(static_cast<std::size_t>(number));
    }
    // The texts of all that was sent to that name, lost or not.
    [[nodiscard]] std::vector<std::string> mail_to(const std::string& name) const;
    [[nodiscard]] const Mail& last_mail_to(const std::string& name) const;
    [[nodiscard]] int mails_from_director() const;

    World world;
    Player& director = world.add("dora");
    PostalFaults faults;
    int at_once = club::kUsualTablesAtOnce;
    // Decides for everyone, in the command language. Without it, play is random and short.
    std::function<std::string(const app::Turn&)> style;
    // They neither run ldb nor reply.
    std::set<std::string> silent;
    // Where it says so, a mail from the director comes back and is not delivered.
    std::function<std::optional<mail::Message>(const Mail&)> bounces;
    // Has the last word on a guest's reply, whose words are empty if the mail asks nothing.
    std::function<void(const Mail&, mail::Message&)> edits_reply;

private:
    void hand_over(const Mail& mail);
    void answer_mail(const std::string& guest);
    void take_turns(Player& player);

    // Each guest's unanswered mail.
    std::map<std::string, std::vector<Mail>> guests_;
    std::map<std::string, Player*> players_;
    // By name, for whoever is silent.
    std::map<std::string, std::vector<mail::Message>> unread_;
    std::multimap<protocol::Time, Mail> delayed_;
};

}  // namespace ldb::sim
