#include "sim/world.h"

#include <cstdlib>
#include <numeric>
#include <stdexcept>

#include "app/club/event_work.h"
#include "app/folder/copying.h"
#include "app/intake/after_reading.h"
#include "app/intake/intake.h"
#include "app/intake/wrong_clock.h"
#include "app/memory/facts.h"
#include "app/notices/troubles.h"
#include "app/play/actions.h"
#include "app/play/engine_turns.h"
#include "app/play/phone.h"
#include "base/format.h"
#include "base/text.h"
#include "protocol/armor.h"
#include "rules/legal_plays.h"
#include "rules/notation.h"
#include "session/mail/sending.h"
#include "store/folder.h"
#include "store/schema.h"
#include "words/notices/notice_words.h"

namespace ldb::sim {
namespace {

using rules::Verb;

class Post : public mail::Mailer {
public:
    Post(World& world, Sending sending, std::function<void()> before_mail)
        : world_{world}, sending_{sending}, before_mail_{std::move(before_mail)} {}

    std::optional<mail::SendFailure> send(const mail::Outgoing& outgoing) override {
        if (sending_ == Sending::fails) {
            return mail::SendFailure{mail::SendFailure::Kind::temporary, "down"};
        }
        if (outgoing.to.text().starts_with("mistyped")) {
            return mail::SendFailure{.reason = "no such user"};
        }
        if (sending_ == Sending::dies_before_handing_over) throw Crash{};
        before_mail_();
        const Mail mail{outgoing.to.text(),
                        {.from = outgoing.from.text(),
                         .subject = outgoing.subject,
                         .message_id = outgoing.id,
                         .texts = {outgoing.text},
                         .own_text = outgoing.text,
                         .automatic = outgoing.author != mail::Author::person},
                        world_.now};
        world_.in_flight.push_back(mail);
        world_.sent.push_back(mail);
        if (sending_ == Sending::dies_after_handing_over) throw Crash{};
        return std::nullopt;
    }

private:
    World& world_;
    Sending sending_;
    std::function<void()> before_mail_;
};

}  // namespace

Player::Player(World& world, const std::string& name)
    : settings{*app::parse_settings(
          fmt::format("myname={0}\nmyaddr={0}@ldb.test\ntimeout=1\nreview=no", name), "", "")},
      world_{world},
      seed_{world.random_bytes()},
      database_{store::open_game_file(":memory:")},
      backup_{":memory:"} {
    restart();
}

void Player::use_folder() {
    settings.folder = "ldb";
    folder = std::make_shared<std::vector<mail::Message>>();
    store::start_folder_afresh(database_, store::Copying::all);
    if (store::directs_any_event(database_))
        store::set_fact(database_, app::facts::restatement_due());
    restart();
}

void Player::become_twin_of(Player& other) {
    settings = other.settings;
    folder = other.folder;
    seed_ = other.seed_;
    restart();
}

bool Player::has(const std::string& id) {
    return store::find_table(database_, id).has_value();
}

app::Turn Player::turn(const std::string& id) {
    if (!has(id)) return {};
    const app::Table mine = table(id);
    return turn_at(client(), mine, mine.me());
}

std::string Player::invite(const Player& other, const protocol::Terms& terms) {
    std::string id = *start_table(client(), {.opponent = other.address(), .terms = terms});
    send();
    return id;
}

Status Player::say(const std::string& id, const std::string& command) {
    Status done = perform(client(), id, *rules::parse_command(command), {});
    send();
    return done;
}

void Player::read(const std::vector<mail::Message>& messages) {
    take_in(messages);
    send();
}

void Player::send(Sending sending) {
    Post post{world_, is_offline ? Sending::fails : sending, [this] { step(); }};
    try {
        std::ignore = run_events(client(), app::Mailbox::unread);
        session::file_and_send(client(), post, session::Retry::now, [this] {
            write_copies();
            if (folder && has_letters_awaiting_tickets(client())) read_mail({});
            return app::Problems{};
        });
    } catch (const Crash&) {
        restart();
    }
}

void Player::step() {
    if (between_steps) std::function{between_steps}();
}

Status Player::add_to_folder(const std::vector<app::Copy>& copies) {
    if (is_offline) return Error{"down"};
    step();
    folder->push_back({.own_text = text_of(client(), copies)});
    step();
    return {};
}

void Player::write_copies() {
    if (folder)
        std::ignore = app::write_copies(client(), std::bind_front(&Player::add_to_folder, this));
}

void Player::read_mail(const std::vector<mail::Message>& messages) {
    app::Intake intake{client()};
    for (const mail::Message& message : messages) intake.gather(message);
    if (folder && folder->size() > most_shown)
        folder_read_ = std::max(folder_read_, folder->size() - most_shown);
    for (; folder && !is_offline && folder_read_ < folder->size(); ++folder_read_) {
        intake.gather(folder->at(folder_read_), {mail::Source::Role::folder});
    }
    store::Transaction transaction{database_};
    intake.take_in();
    transaction.commit();
    if (intake.wants_folder_again()) folder_read_ = 0;
    if (intake.has_left_replies())
        unread_.insert(unread_.begin(), messages.begin(), messages.end());
}

void Player::take_in(const std::vector<mail::Message>& messages) {
    follow_clock(client());
    unread_.insert(unread_.end(), messages.begin(), messages.end());
    std::vector<mail::Message> readable;
    std::vector<std::string> stuck;
    for (mail::Message& message : std::exchange(unread_, {})) {
        const bool is_stuck = is_unreadable && is_unreadable(message);
        if (is_stuck) stuck.push_back("the server will not hand over " + message.message_id);
        (is_stuck || is_mailbox_missing ? unread_ : readable).push_back(std::move(message));
    }
    set_troubles(database_, app::Trouble::stuck, stuck);
    set_troubles(database_, app::Trouble::reading,
                 std::vector<std::string>(is_mailbox_missing ? 1 : 0, "the Maildir is gone"));
    read_mail(readable);
    follow_reading(client(), client().now(),
                   is_mailbox_missing ? app::Opened::not_all : app::Opened::every_mailbox);
    tell_phone(client());
}

void Player::restart() {
    folder_read_ = 0;
    client_ =
        std::make_unique<app::Client>(settings, database_, seed_,
                                      app::Surroundings{[this] { return world_.now + clock_error; },
                                                        [this] { return world_.random_bytes(); }});
    if (!folder) return;
    client_->folder = {[this](const std::string& id, const std::string& record) {
                           return write_record(
                               client(), std::bind_front(&Player::add_to_folder, this), id, record);
                       },
                       [this]() -> Status {
                           if (is_offline) return Error{"down"};
                           read_mail({});
                           return {};
                       }};
}

void Player::back_up() {
    database_.copy_to(backup_);
}

void Player::restore() {
    backup_.copy_to(database_);
    restart();
}

void Player::lose_database() {
    store::open_game_file(":memory:").copy_to(database_);
    unread_.clear();
    restart();
}

std::string Player::notices() {
    std::string text;
    for (const words::Told& notice : words::words_for(client(), app::untold_notices(database_))) {
        text += notice.text + '\n';
    }
    return text;
}

std::array<char, 32> World::random_bytes() {
    std::array<char, 32> bytes{};
    for (char& byte : bytes) byte = static_cast<char>(random());
    return bytes;
}

void World::deliver(const Mail& mail) {
    for (Player& player : players) {
        if (player.address() != mail.to) continue;
        player.mailbox.push_back(mail.message);
        if (!player.is_offline) player.read({mail.message});
    }
}

void World::deliver_all() {
    for (std::size_t allowed = 20 + 4 * in_flight.size(); !in_flight.empty(); --allowed) {
        if (allowed == 0) throw std::logic_error{"the mail does not die out"};
        const Mail mail = std::move(in_flight.front());
        in_flight.pop_front();
        deliver(mail);
    }
}

std::string World::choose_command(const app::Turn& turn) {
    if (turn.allows(Verb::accept)) return "accept";
    if (turn.allows(Verb::beaver) && chance(40)) return "beaver";
    if (turn.allows(Verb::take)) return chance(60) ? "take" : "pass";
    if (turn.allows(Verb::agree)) return chance(50) ? "agree" : "refuse";
    if (turn.allows(Verb::resign) && chance(5)) return chance(70) ? "resign" : "resign backgammon";
    if (turn.allows(Verb::offer_double) && chance(12)) return "double";
    if (turn.allows(Verb::roll)) return "roll";
    const auto plays = legal_plays(turn.position.board, turn.position.dice.value());
    if (plays.empty()) return "move";
    return notation(turn.position.board,
                    plays[static_cast<std::size_t>(below(std::ssize(plays)))].play);
}

std::string World::plain_command(app::Turn turn) {
    std::erase(turn.verbs, Verb::resign);
    std::erase(turn.verbs, Verb::offer_double);
    return choose_command(turn);
}

void World::play(const std::string& id, int length) {
    for (bool moved = true; moved;) {
        deliver_all();
        moved = false;
        for (Player& player : players) {
            const app::Turn turn = player.turn(id);
            if (!turn.is_mine || player.table(id).log.size() >= length) continue;
            if (const Status done = player.say(id, choose_command(turn)); !done) {
                throw std::logic_error{done.error().message};
            }
            moved = true;
        }
    }
}

std::vector<unsigned> seeds(int usual_count) {
    const auto number = [](const char* name, int usual) {
        const char* value = std::getenv(name);
        return static_cast<unsigned>(
            parse_int(value == nullptr ? "" : value, 0, 1 << 30).value_or(usual));
    };
    std::vector<unsigned> all(number("LDB_SEEDS", usual_count));
    std::iota(all.begin(), all.end(), number("LDB_FIRST_SEED", 1));
    return all;
}

mail::Message reply_to(const Mail& mail, const std::string& words) {
    return {.from = mail.to,
            .message_id = mail.message.message_id + words,
            .in_reply_to = mail.message.message_id,
            .texts = {words},
            .own_text = words};
}

mail::Message bounce_of(const Mail& mail, const std::string& cause, bool may_pass) {
    return {.from = "mailer-daemon@ldb.test",
            .message_id = "bounce." + mail.message.message_id,
            .texts = {fmt::format("Message-ID: <{}@ldb.test>", mail.message.message_id)},
            .automatic = true,
            .bounce = cause,
            .bounce_may_pass = may_pass};
}

std::vector<protocol::Packet> packets_in(const mail::Message& message) {
    std::vector<protocol::Packet> packets;
    for (const auto& block : protocol::unarmor(message.texts.at(0))) {
        packets.push_back(*protocol::Packet::reread(*block));
    }
    return packets;
}

mail::Message message_with(const protocol::Packet& packet) {
    return {.texts = {protocol::armor(packet.bytes())}};
}

}  // namespace ldb::sim
