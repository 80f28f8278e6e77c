#include "sim/club.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "app/club/views.h"
#include "app/guest/reply.h"
#include "base/format.h"
#include "base/text.h"
#include "club/pairing.h"

namespace ldb::sim {
namespace {

std::string name_in(const std::string& address) {
    return address.substr(0, address.find('@'));
}

template <class Outcome>
void insist(const Outcome& outcome) {
    if (!outcome) throw std::logic_error{outcome.error().message};
}

// Of a play, or of a shorter list of them.
std::string first_number_in(const std::string& text) {
    for (const std::string_view line : split_lines(text)) {
        const std::string_view number = trim(line.substr(0, 4));
        if (line.find(". ") == 4 && contains(line, "/") && parse_int(number, 1, 9999))
            return std::string{number};
    }
    return "";
}

// Games are short, since resignations come often. Empty if the mail asks nothing.
std::string answer_to(World& world, const std::string& text) {
    if (contains(text, "Reply with accept")) return "accept";
    if (contains(text, "Reply with take")) return world.chance(60) ? "take" : "pass";
    if (contains(text, "Reply with agree")) return "agree";
    const bool is_roll = contains(text, "roll or double");
    const std::string number = first_number_in(text);
    if (!is_roll && number.empty()) return "";
    if (contains(text, "With your") && world.chance(20)) return "resign";
    return is_roll ? (world.chance(20) ? "double" : "roll") : number;
}

app::Turn turn_asked_by(Player& host, const Mail& mail) {
    app::GuestReply reply = app::read_guest_reply(reply_to(mail, "")).value();
    app::TokenReader tokens{host.client()};
    const app::Table table = host.table(find_table_of(reply.tokens, tokens));
    return turn_at(host.client(), table, seat_of_token(host.client(), table, reply.tokens.at(0)));
}

}  // namespace

Club::Club(unsigned seed, int members, int guests) : world{seed} {
    for (int number = 1; number <= members; ++number) world.add(fmt::format("m{}", number));
    for (Player& player : world.players) players_[player.settings.my_name] = &player;
    for (int number = 1; number <= guests; ++number) guests_[fmt::format("g{}", number)];
}

Result<int> Club::create(club::Format format, const protocol::Terms& terms,
                         const std::vector<std::string>& more) {
    std::vector<std::string> names = more;
    for (Player& player : world.players) {
        if (&player != &director) names.push_back(player.settings.my_name);
    }
    for (const auto& [name, mails] : guests_) names.push_back(name);
    app::EventPlan plan{.name = kEvent, .format = format, .terms = terms, .at_once = at_once};
    for (const std::string& name : names)
        plan.entrants.push_back(
            {static_cast<int>(plan.entrants.size()) + 1, name, name + "@ldb.test"});
    auto invited = create_event(director.client(), plan);
    director.send();
    return invited;
}

void Club::begin(club::Format format, const protocol::Terms& terms,
                 const std::vector<std::string>& more) {
    const PostalFaults later = std::exchange(faults, {});
    insist(create(format, terms, more));
    deliver();
    sit();
    deliver();
    faults = later;
    insist(command(director, "start"));
}

Result<std::string> Club::command(Player& player, const std::string& words, app::Force force) {
    auto done = command_event(player.client(), kEvent, words, force);
    player.send();
    return done;
}

void Club::reply(const std::string& guest, const std::string& words) {
    hand_over({director.address(), reply_to(last_mail_to(guest), words)});
}

const Mail& Club::last_mail_to(const std::string& name) const {
    return *std::find_if(world.sent.rbegin(), world.sent.rend(),
                         [&](const Mail& mail) { return name_in(mail.to) == name; });
}

void Club::hand_over(const Mail& mail) {
    if (bounces && mail.message.from == director.address()) {
        if (auto bounce = bounces(mail)) return hand_over({director.address(), std::move(*bounce)});
    }
    const std::string name = name_in(mail.to);
    if (const auto guest = guests_.find(name); guest != guests_.end())
        return guest->second.push_back(mail);
    const auto player = players_.find(name);
    if (player == players_.end()) return;
    mail::Message& message = player->second->mailbox.emplace_back(mail.message);
    message.arrived = world.now;
    silent.contains(name) ? unread_[name].push_back(message) : player->second->read({message});
}

void Club::deliver() {
    for (; !delayed_.empty() && delayed_.begin()->first <= world.now;
         delayed_.erase(delayed_.begin()))
        hand_over(delayed_.begin()->second);
    for (std::size_t allowed = 100 + 50 * world.in_flight.size(); !world.in_flight.empty();
         --allowed) {
        if (allowed == 0) throw std::logic_error{"the mail does not die out"};
        const Mail mail = std::move(world.in_flight.front());
        world.in_flight.pop_front();
        const bool is_late = world.chance(faults.late);
        if (is_late || world.chance(faults.repeated))
            delayed_.emplace(world.now + world.below(2 * app::kDay), mail);
        if (!is_late && !world.chance(faults.lost)) hand_over(mail);
    }
}

void Club::answer_mail(const std::string& guest) {
    for (const Mail& mail : std::exchange(guests_.at(guest), {})) {
        std::string words = answer_to(world, mail.message.own_text);
        if (style && !words.empty() && words != "accept") {
            // A reminder may have crossed their answer.
            const app::Turn turn = turn_asked_by(director, mail);
            words = turn.is_mine ? style(turn) : "";
        }
        mail::Message reply = reply_to(mail, words);
        if (edits_reply) edits_reply(mail, reply);
        if (!reply.own_text.empty())
            world.in_flight.push_back({director.address(), std::move(reply), world.now});
    }
}

void Club::take_turns(Player& player) {
    for (const std::string& id : store::tables_for_me(player.client().database)) {
        for (app::Turn turn = player.turn(id); turn.is_mine; turn = player.turn(id)) {
            const bool resigns = turn.allows(rules::Verb::resign) &&
                                 player.table(id).log.size() > 5 &&
                                 !player.table(id).state().refused && world.chance(15);
            std::erase(turn.verbs, rules::Verb::resign);
            insist(player.say(id, style     ? style(turn)
                                  : resigns ? "resign"
                                            : world.choose_command(turn)));
        }
    }
}

void Club::sit() {
    for (const auto& [name, player] : players_) {
        if (silent.contains(name)) continue;
        player->read(std::exchange(unread_[name], {}));
        take_turns(*player);
    }
    for (const auto& [name, mails] : guests_) {
        if (!silent.contains(name)) answer_mail(name);
    }
}

void Club::step(protocol::Time pause) {
    deliver();
    sit();
    world.now += pause;
}

void Club::wait(int days) {
    for (deliver(); days > 0; --days) {
        world.now += app::kDay;
        for (const auto& [name, player] : players_) {
            if (!silent.contains(name)) player->read(std::exchange(unread_[name], {}));
        }
        deliver();
    }
}

bool Club::play_out(int most_steps, protocol::Time pause) {
    for (int count = 0; count < most_steps; ++count) {
        const std::size_t sent = world.sent.size();
        step(pause);
        if (world.sent.size() > sent || !world.in_flight.empty()) continue;
        if (is_over(view().event)) return true;
        world.now += app::kDay / 2;
    }
    return false;
}

club::EventView Club::view(Player& player) {
    const auto event = find_event(player.client(), kEvent);
    insist(event);
    return view_of(player.client(), *event);
}

std::vector<std::string> Club::mail_to(const std::string& name) const {
    std::vector<std::string> texts;
    for (const Mail& mail : world.sent) {
        if (name_in(mail.to) == name) texts.push_back(mail.message.own_text);
    }
    return texts;
}

int Club::mails_from_director() const {
    return static_cast<int>(std::ranges::count(world.sent, director.address(),
                                               [](const Mail& mail) { return mail.message.from; }));
}

}  // namespace ldb::sim
