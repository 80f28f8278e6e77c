#include "app/play/catch_up.h"

#include <algorithm>
#include <utility>

#include "app/outbox/to_opponent.h"
#include "app/play/time_commands.h"
#include "app/table/ending.h"
#include "app/table/people.h"
#include "app/table/rate_limits.h"
#include "app/table/signing.h"
#include "protocol/sync.h"

namespace ldb::app {
namespace {

using protocol::Packet;
using store::Standing;

// A long catch-up is announced by its last few moves.
constexpr int kMostEntriesAnnounced = 3;

template <class Kind>
bool is(const Packet& packet) {
    return packet.as<Kind>() != nullptr;
}

bool holds(const std::vector<Packet>& packets, const protocol::Id& id) {
    return std::ranges::find(packets, id, &Packet::id) != packets.end();
}

void set_standing(Client& client, const Packet& packet, Standing standing) {
    store::set_standing(client.database, packet.id().hex(), standing);
}

bool may_answer(const Client& client, const Table& table) {
    return Allowance{client, kAnswersToLdb, table.row.id}.take();
}

// One reading of a table's new packets.
class NewPackets {
public:
    NewPackets(Client& client, Table& table, const std::vector<Packet>& fresh, Arrival arrival)
        : client_{client},
          table_{table},
          fresh_{fresh},
          arrival_{arrival},
          loose_{stored_packets(client, table.row.id, Standing::loose)} {}

    void run() {
        take_notes_about_time();
        review_my_claim();
        place_log_packets();
        take_notes();
        retime(client_, table_);
        table_.has_gap = !gap_.empty();
        // The director has yet to say whether such an ldb is the entrant's.
        if (table_.person && table_.their_seat().exchanges_packets() && table_.log.size() > 1 &&
            !is_entered_from_elsewhere(table_)) {
            note_opponent(client_, table_);
        }
        if (arrival_ == Arrival::from_archive) return;
        announce();
        announce_time();
        if (closure_of(client_, table_) == Closure::key_lost) return;
        table_.person ? reply() : decline_again();
    }

private:
    [[nodiscard]] bool is_fresh(const Packet& packet) const { return holds(fresh_, packet.id()); }
    [[nodiscard]] bool is_mine(const Packet& packet) const { return packet->key == table_.my_key; }

    // Before the acceptance, any key may turn out to be the opponent's.
    [[nodiscard]] bool may_be_theirs(const Packet& packet) const {
        const protocol::Key& theirs = table_.state().seats[table_.them()].key;
        return theirs.empty() ? !is_mine(packet) : packet->key == theirs;
    }

    [[nodiscard]] bool has_right_author(const Packet& packet) const {
        return packet->seq % 2 == table_.row.side ? is_mine(packet) : may_be_theirs(packet);
    }

    void refuse(const Packet& packet, const std::string& reason) {
        set_standing(client_, packet, Standing::refused);
        client_.tell(
            notice::PacketRefused{mention(table_), std::string{kind_of(packet->content)}, reason});
    }

    [[nodiscard]] protocol::Id their_latest_head() const {
        const Packet* latest = nullptr;
        for (const auto* packets : {&std::as_const(table_).notes, &loose_}) {
            for (const Packet& packet : *packets) {
                if (!is_note(packet->content) || !may_be_theirs(packet)) continue;
                if (latest == nullptr || packet->time >= (*latest)->time) latest = &packet;
            }
        }
        return latest == nullptr ? protocol::Id{} : (*latest)->prev;
    }

    // Before the moves, since they decide which of those count, and what they cost.
    void take_notes_about_time() {
        std::erase_if(loose_, [&](const Packet& note) {
            if (!is_about_time(note->content) || !table_.state().side_of(note->key)) return false;
            take_note(note);
            return true;
        });
        retime(client_, table_);
    }

    void review_my_claim() {
        const TableEnding ending = ending_of(table_);
        if (ending.closure != Closure::on_time || ending.loser == table_.me() ||
            arrival_ == Arrival::from_archive)
            return;
        const protocol::Timeline timeline = timeline_of(client_, table_);
        for (const Packet& packet : fresh_) {
            if (is_note(packet->content) || !apply(table_.state(), packet)) continue;
            if (timeline.observed(packet).value_or(packet->time) < table_.ruling().final_at)
                return withdraw_claim(client_, table_);
        }
    }

    // An opponent who has claimed and played on has given the claim up, so theirs holds back
    // nothing.
    [[nodiscard]] bool is_too_late(const Packet& packet) const {
        const TableEnding ending = ending_of(table_);
        const bool is_my_ending =
            table_.row.abandoned_at > 0 || ending.is_ruled_against(table_.them());
        return is_my_ending && packet->seq >= ending.stopped_at;
    }

    void place_log_packets() {
        const std::vector<Packet> aside = stored_packets(client_, table_.row.id, Standing::aside);
        std::vector<Packet> candidates = aside;
        for (const Packet& packet : loose_) {
            if (is_note(packet->content)) continue;
            has_right_author(packet) ? candidates.push_back(packet) : refuse(packet, kWrongAuthor);
        }
        std::erase_if(candidates, [&](const Packet& packet) {
            if (!is_too_late(packet)) return false;
            set_standing(client_, packet, Standing::aside);
            if (is_fresh(packet))
                client_.tell_once(
                    "late " + table_.row.id,
                    notice::AboutTime{mention(table_), notice::ClockNews::move_came_too_late});
            return true;
        });
        const int old_size = table_.log.size();
        const protocol::Id old_head = table_.state().head;
        const auto settled = settle(table_.log, candidates, table_.me(), their_latest_head());
        first_new_ = settled.kept;
        for (const auto& [packet, reason] : settled.refused) refuse(packet, reason);
        for (const Packet& rival : settled.rivals) set_aside(rival);
        for (const Packet& packet : settled.adrift) {
            if (!has_right_author(packet)) {
                refuse(packet, kWrongAuthor);
            } else if (packet->seq < table_.log.size()) {
                set_aside(packet);
            } else if (!holds(aside, packet.id())) {
                gap_.push_back(packet);
            }
        }
        for (int seq = first_new_; seq < table_.log.size(); ++seq) {
            set_standing(client_, table_.log.at(seq), Standing::in_log);
        }
        if (table_.state().head != old_head) table_.row.wake_at = table_.row.reminders = 0;
        if (settled.kept < old_size) client_.tell(notice::Forked{mention(table_)});
        dispute_is_new_ = settled.disputed && !table_.row.disputed;
        table_.row.disputed = settled.disputed;
    }

    void set_aside(const Packet& packet) {
        set_standing(client_, packet, Standing::aside);
        has_conflict_ |= is_fresh(packet) && !is_mine(packet);
    }

    void take_notes() {
        for (const Packet& note : loose_) {
            if (!is_note(note->content)) continue;
            const auto author = is_mine(note) ? table_.me() : table_.author_of(note);
            if (!author && may_be_theirs(note)) continue;
            if (!author || (author == table_.me() && !is_mine(note))) {
                refuse(note, kWrongAuthor);
                continue;
            }
            take_note(note);
        }
    }

    void take_note(const Packet& note) {
        set_standing(client_, note, Standing::note);
        table_.add_note_in_order(note);
        if (!is_mine(note)) return take_their_note(note);
        // With a clock, the stored sentence can only have been typed as a message.
        const bool abandons =
            is<protocol::Abandon>(note) || (is_abandonment(note.body()) && !table_.terms().clock);
        if (abandons && note->seq == table_.log.size() &&
            table_.state().writer() == table_.them()) {
            table_.row.abandoned_at = note->seq;
        }
    }

    // It counts only after a silence that I know of myself.
    void take_their_abandonment(const Packet& note) {
        using enum notice::ClockNews;
        const bool has_time = table_.clock && table_.log.size() == note->seq &&
                              table_.clock->deadline > client_.now();
        const bool counts = !has_time && !table_.terms().event && table_.log.passes_through(note) &&
                            table_.log.size() <= note->seq + 1 &&
                            was_silent_at(client_, table_, note->seq);
        if (counts) table_.row.abandoned_at = note->seq;
        client_.tell(
            notice::AboutTime{mention(table_), counts ? they_abandoned : they_abandoned_early});
    }

    void take_their_note(const Packet& note) {
        if (const auto* moved = note.as<protocol::NewAddress>()) {
            note_new_address(client_, table_, moved->address, note->time);
        }
        if (const auto* answer = note.as<protocol::Answer>()) lift_gap(note, answer->ask);
        if (arrival_ == Arrival::from_archive) return;
        if (is_abandonment(note.body())) return take_their_abandonment(note);
        if (const auto* chat = note.as<protocol::Chat>();
            chat != nullptr && !table_.seats[table_.me()].plays_by_reply())
            client_.tell(notice::Said{table_.name_of(table_.them()), chat->text, mention(table_)});
        if (is_about_time(note->content)) about_time_.push_back(note);
        // A player who leaves may not have had my last move, which can decide a game.
        const bool left_behind = is<protocol::Quit>(note) && note->seq < table_.log.size();
        if (is<protocol::Ask>(note) || left_behind) asks_.push_back(note);
        has_quit_ |= is<protocol::Quit>(note);
    }

    // The opponent has sent all they have, so what made me ask leads nowhere. That holds only if
    // the answer came whole, which it did if I now have the head that it names.
    void lift_gap(const Packet& answer, const protocol::Id& ask) {
        const auto mine = std::ranges::find(table_.notes, ask, &Packet::id);
        if (mine == table_.notes.end() || !is_mine(*mine) || !table_.log.passes_through(answer)) {
            return;
        }
        const auto asked_at = store::serial_of(client_.database, ask.hex());
        std::erase_if(gap_, [&](const Packet& packet) {
            if (store::serial_of(client_.database, packet.id().hex()) > asked_at) return false;
            set_standing(client_, packet, Standing::aside);
            return true;
        });
    }

    void announce() {
        if (dispute_is_new_) client_.tell(notice::Disputed{mention(table_)});
        if (first_new_ == table_.log.size() && !has_quit_) return;
        const int first = std::max(first_new_, table_.log.size() - kMostEntriesAnnounced);
        client_.tell(notice::Played{mention(table_), table_.bookmark(), first, has_quit_});
    }

    // Only what still holds, since old notes ride along with later mail.
    void announce_time() {
        using enum notice::ClockNews;
        if (!table_.clock) return;
        const protocol::ClockReading& clock = *table_.clock;
        const protocol::Time now = client_.now();
        const auto tell = [&](notice::ClockNews news, protocol::Time seconds) {
            client_.tell(notice::AboutTime{mention(table_), news, seconds});
        };
        for (const Packet& note : about_time_) {
            if (const auto* away = note.as<protocol::Away>();
                away != nullptr && (away->until > now || away->until == away->from)) {
                tell(they_are_away,
                     std::max<protocol::Time>(clock.away_until[table_.them()] - now, 0));
            } else if (is<protocol::Extend>(note)) {
                tell(they_gave_time, clock.left[table_.me()]);
            } else if (is<protocol::Withdraw>(note)) {
                tell(their_claim_undone, 0);
            } else if (is<protocol::Claim>(note) &&
                       clock.ruling.state == protocol::ClaimState::pending) {
                tell(they_claim, clock.ruling.final_at - now);
            }
        }
    }

    void reply() {
        const Packet* my_quit = table_.quit_of(table_.me());
        const bool heard_news = std::ranges::any_of(fresh_, [&](const Packet& packet) {
            return may_be_theirs(packet) &&
                   (!is_note(packet->content) || is<protocol::Ask>(packet));
        });
        const bool sends_all =
            has_conflict_ || dispute_is_new_ || (table_.row.disputed && heard_news);
        bool answers = sends_all || !asks_.empty();
        const bool asks = std::ranges::any_of(gap_, [&](const Packet& p) { return is_fresh(p); });
        // Any mail of mine carries my claim or abandonment. The note of an answer dates it.
        const bool have_stopped_it =
            table_.my_abandonment() != nullptr || ending_of(table_).is_ruled_against(table_.them());
        answers |= have_stopped_it && heard_news;
        if (!answers && !asks && !(my_quit != nullptr && heard_news)) return;
        if (!may_answer(client_, table_) && !dispute_is_new_) return;

        std::vector<Packet> packets;
        if (my_quit != nullptr) packets.push_back(*my_quit);
        if (answers) add_answer(packets, sends_all);
        if (asks) packets.push_back(add_note(client_, table_, table_.me(), protocol::Ask{}));
        post_to_opponent(client_, table_, {purpose::CatchUp{}, std::move(packets)});
    }

    // Only to someone known, since declining a stranger was consent to one mail and no more.
    void decline_again() {
        const Packet* my_quit = table_.quit_of(table_.me());
        const auto inviter =
            store::person_with_key(client_.database, table_.state().seats.first.key.hex());
        if (my_quit == nullptr || asks_.empty() || !inviter || !may_answer(client_, table_)) return;
        const auto address = Address::parse(inviter->address);
        if (!address) return;
        enqueue(
            client_, *address,
            {purpose::Farewell{.sender = client_.settings.my_name, .declines = true}, {*my_quit}});
    }

    void add_answer(std::vector<Packet>& packets, bool sends_all) {
        int first_missing = table_.log.size();
        for (const Packet& ask : asks_) {
            sends_all |= !table_.log.passes_through(ask) || table_.row.disputed;
            first_missing = std::min(first_missing, ask->seq);
        }
        for (Packet& packet :
             sends_all ? whole_story(client_, table_) : log_from(table_, first_missing)) {
            packets.push_back(std::move(packet));
        }
        // A game file that was restored may have forgotten it.
        if (const Packet* their_quit = table_.quit_of(table_.them())) {
            packets.push_back(*their_quit);
        }
        const protocol::Answer answer{asks_.empty() ? protocol::Id{} : asks_.back().id()};
        packets.push_back(add_note(client_, table_, table_.me(), answer));
    }

    static constexpr const char* kWrongAuthor = "it is not signed by that player's key";

    Client& client_;
    Table& table_;
    const std::vector<Packet>& fresh_;
    Arrival arrival_;
    std::vector<Packet> loose_;
    std::vector<Packet> about_time_;
    std::vector<Packet> gap_;
    std::vector<Packet> asks_;
    int first_new_ = 0;
    bool has_conflict_ = false;
    bool has_quit_ = false;
    bool dispute_is_new_ = false;
};

}  // namespace

void absorb(Client& client, Table& table, const std::vector<Packet>& fresh, Arrival arrival) {
    NewPackets{client, table, fresh, arrival}.run();
}

}  // namespace ldb::app
