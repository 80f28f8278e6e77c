#include "app/intake/intake.h"

#include <algorithm>
#include <span>

#include "app/club/event_tables.h"
#include "app/club/event_work.h"
#include "app/club/late_answers.h"
#include "app/folder/inbox.h"
#include "app/intake/club_copies.h"
#include "app/intake/from_folder.h"
#include "app/intake/replies.h"
#include "app/outbox/guest_tokens.h"
#include "app/outbox/to_guest.h"
#include "app/pairing_by_hand/proposals.h"
#include "app/pairing_by_hand/results.h"
#include "app/play/catch_up.h"
#include "app/play/conclude.h"
#include "app/play/invitations.h"
#include "app/table/timing.h"
#include "app/table/waits.h"
#include "base/format.h"
#include "base/text.h"
#include "mail/send/outgoing.h"
#include "protocol/armor.h"

namespace ldb::app {
namespace {

using protocol::Packet;
using store::Standing;

bool begins_table(const Packet& packet) {
    return packet->table.empty();
}

// Not the whole text: bodies saved one after another read as one message that keeps growing.
std::string identify_damage(const mail::Message& message, std::size_t bad_packets) {
    constexpr std::size_t kOpeningBytes = 300;
    return fmt::format("{} {} {}", message.message_id, bad_packets,
                       message.texts.front().substr(0, kOpeningBytes));
}

}  // namespace

std::vector<std::string> mail_words(mail::Source::Role role) {
    std::vector<std::string> words{lower(protocol::kBeginMarker), lower(protocol::kEndMarker),
                                   std::string{kTokenWord}, std::string{kClubWord},
                                   std::string{mail::kNoDomain}};
    if (role == mail::Source::Role::folder) words.emplace_back(kMemoWord);
    return words;
}

bool Intake::gather_copies(const mail::Message& message) {
    // Without the setting, the folder is only the club's.
    const bool is_all_mine = !client_.settings.folder.empty();
    std::vector<Copy> copies = read_copies(client_, message.own_text);
    for (Copy& copy : copies) {
        has_club_ |= copy.memo.is_clubs;
        if (is_all_mine || copy.memo.is_clubs) copies_.push_back(std::move(copy));
    }
    if (has_club_) ++messages_in_folder_;
    return !copies.empty() || !(is_all_mine || has_club_);
}

void Intake::gather(const mail::Message& message, const Origin& origin) {
    if (origin.role == mail::Source::Role::folder && gather_copies(message)) return;
    Findings found;
    for (const std::string& text : message.texts) gather_packets(message, text, found);
    // A report quotes only the start of what it returns, and a mail may hold its text twice.
    // One that is still being written will come again.
    const bool may_be_cut =
        message.bounce || (message.may_be_incomplete &&
                           !contains(upper(join(message.texts, "")), protocol::kEndMarker));
    if (found.bad_packets > 0 && !found.has_sound_copy && !may_be_cut) {
        warnings_.push_back({identify_damage(message, found.bad_packets),
                             notice::PacketUnreadable{message.from, found.first_fault}});
    }
    auto reply = read_guest_reply(message);
    // On a copy, since the folder may yet bring the table of another token.
    std::vector<std::string> tokens = reply ? reply->tokens : std::vector<std::string>{};
    if (!found.has_sound_copy && find_table_of(tokens, tokens_).empty()) {
        if (auto request = read_club_request(message))
            return requests_.push_back(std::move(*request));
        ++unread_messages_;
    }
    // A comment can look like a report, but no report begins with a link's line.
    const bool only_seems_bounce = message.bounce && reply && !reply->link_line.empty() &&
                                   reply->lines.front() == reply->link_line;
    if (message.bounce && !only_seems_bounce)
        return bounces_.push_back(read_bounce(client_.database, message, found.my_table));
    const bool is_spam = origin.role == mail::Source::Role::spam;
    const bool can_move = !origin.location.empty() && !message.handle.empty();
    // A mailbox of all mail has the user's own answers and drafts too, which quote the token.
    const bool is_by_me = origin.role == mail::Source::Role::archive &&
                          equals_any_case(message.from, client_.settings.my_address.text());
    if (reply && !is_by_me && (!message.automatic || only_seems_bounce) &&
        !was_written_by_ldb(message) && !(message.may_be_incomplete && reply->lines.empty())) {
        replies_.push_back({std::move(*reply), origin.role});
        if (can_move) replies_.back().place = {origin.location, origin.mailbox, {message.handle}};
    }
    if (is_spam && !found.new_ids.empty()) in_spam_.emplace(found.new_ids.front(), message.from);
    if (can_move && found.has_sound_copy && was_written_by_ldb(message)) {
        movable_.push_back(
            {origin.location, origin.mailbox, {message.handle}, join(found.ids, " ")});
    }
}

void Intake::gather_packets(const mail::Message& message, const std::string& text,
                            Findings& found) {
    const auto note_fault = [&](const std::string& fault) {
        if (found.bad_packets++ == 0) found.first_fault = fault;
    };
    auto blocks = protocol::unarmor(text);
    if (blocks.size() > kMostPacketsInMessage) {
        return note_fault(
            fmt::format("the mail holds more than the limit of {} packets", kMostPacketsInMessage));
    }
    const std::size_t bad_before = found.bad_packets;
    const std::size_t first_new = packets_.size();
    for (Result<std::string>& block : blocks) {
        auto packet = block ? Packet::reread(*block) : block.error();
        if (packet && message.bounce && (*packet)->key == client_.me.key()) {
            found.my_table = packet->table().hex();
            continue;
        }
        if (packet) found.ids.push_back(packet->id().hex());
        // Most packets in a mailbox are old ones, whose signatures need no second look.
        const bool is_known =
            packet && (gathered_.contains(packet->id()) ||
                       store::serial_of(client_.database, packet->id().hex()) != 0);
        if (packet && !is_known) packet = Packet::read(std::move(*block));
        if (!packet) {
            note_fault(packet.error().message);
            continue;
        }
        if (is_known) continue;
        gathered_.insert(packet->id());
        found.new_ids.push_back(packet->id().hex());
        packets_.push_back(std::move(*packet));
    }
    const auto fresh = std::span{packets_}.subspan(first_new);
    protocol::Time latest = 0;
    for (const Packet& packet : fresh) latest = std::max(latest, packet->time);
    for (const Packet& packet : fresh)
        postmarks_[packet.id()] = {latest, message.arrived.value_or(0)};
    found.has_sound_copy |= !blocks.empty() && found.bad_packets == bad_before;
}

bool Intake::empty() const {
    return packets_.empty() && replies_.empty() && requests_.empty() && warnings_.empty() &&
           copies_.empty() && bounces_.empty() && movable_.empty() && messages_in_folder_ == 0;
}

void Intake::file(const Packet& packet) {
    if (packet.as<protocol::Report>() != nullptr) return receive_report(client_, packet);
    if (packet.as<protocol::MatchScore>() != nullptr) return receive_score(client_, packet);
    if (packet.as<protocol::ProposalOutcome>() != nullptr) return receive_fate(client_, packet);
    // It is taken with its proposal, or not at all.
    if (packet.as<protocol::ProposalDetails>() != nullptr) return;
    const std::string id = packet.table().hex();
    const auto row = store::find_table(client_.database, id);
    if (row && !seat_of(row->opponent).exchanges_packets()) return;
    if (row) {
        const auto [room, is_new] = room_.try_emplace(id);
        if (is_new) room->second = kMostExtrasAtTable - store::count_extras(client_.database, id);
        // The packet that the log is waiting for always finds room, and so does a farewell.
        const int reserve = packet.as<protocol::Quit>() != nullptr ? 1 : 0;
        if (room->second + reserve <= 0 &&
            (is_note(packet->content) || packet->prev != client_.log(id).state().head)) {
            return client_.tell_once("full " + id, notice::TableFull{id, kMostExtrasAtTable});
        }
        if (is_note(packet->content)) --room->second;
    }
    store_packet(client_, packet, id, row ? Standing::loose : Standing::orphan);
    fresh_[id].push_back(packet);
}

// A backdated packet counts only from when it can have come, and a postdated one from now.
void Intake::note_arrival(const Table& table, const Packet& packet) {
    if (packet->key == table.my_key) return;
    Postmark postmark = postmark_of(postmarks_, packet);
    if (!table.terms().clock) {
        if (!is_note(packet->content))
            note_late_reading(client_, table, packet,
                              time_of_arrival(client_, postmark, table.row.since));
        return;
    }
    if (table.pairing && !table.pairing->is_open() && !is_note(packet->content) &&
        apply(table.state(), packet))
        review_ruling(client_, *table.pairing, postmark);
    const auto* notice = packet.as<protocol::FinalNotice>();
    const auto* claim = packet.as<protocol::Claim>();
    if (is_note(packet->content) && notice == nullptr && claim == nullptr) return;
    const protocol::Time stated = notice != nullptr  ? notice->at
                                  : claim != nullptr ? claim->at
                                                     : packet->time;
    postmark.stated = std::max(stated, postmark.stated);
    // The two clocks may differ by a little.
    const protocol::Time came =
        time_of_arrival(client_, postmark, std::min(stated, client_.now()) - kShortestWait);
    if (stated <= client_.now() && std::abs(came - stated) < kShortestWait) return;
    // Where a director keeps the time, what the mail took is nobody's.
    if (is_timed_by_another(client_, table) && stated < came)
        return note_wait(client_, table.row.id, table.name_of_turn(packet->seq + 1),
                         {stated, came});
    observe(client_, table.row.id, packet, came);
}

void Intake::open_table(const Packet& packet) {
    const auto* invite = packet.as<protocol::Invite>();
    const bool is_paired =
        invite != nullptr && invite->terms.event && !invite->terms.event.is_entry;
    auto table = invite == nullptr ? receive_proposal(client_, packet, packets_)
                 : is_paired       ? receive_event_invitation(client_, packet)
                                   : receive_invitation(client_, packet);
    if (!table) return;
    absorb(client_, *table, {}, Arrival::by_mail);
    // The user may have left it unanswered on another computer, and got to know the inviter since.
    const bool is_newly_known = strangers_.contains(packet->key) &&
                                store::person_with_key(client_.database, packet->key.hex());
    is_newly_known ? ask_user(client_, *table) : ask_or_accept(client_, *table);
    conclude(client_, *table, SeenBy::nobody);
    fresh_.erase(table->row.id);
}

void Intake::take_in() {
    for (const auto& [cause, notice] : warnings_) client_.tell_once(cause, notice);
    for (const Packet& packet : packets_) {
        if (begins_table(packet) && !copies_.empty() &&
            !store::person_with_key(client_.database, packet->key.hex()))
            strangers_.insert(packet->key);
    }
    // First, so that nothing is answered that another computer has answered already.
    note_folder_growth(client_, std::exchange(messages_in_folder_, 0));
    wants_folder_again_ = take_copies(client_, std::exchange(copies_, {}));
    // An entry that a copy has brought comes before its event's bulletins.
    follow_events(client_);
    const std::int64_t last_old_letter = store::last_letter_id(client_.database);
    for (Reply& one : replies_) {
        one.was_unforeseen = !one.reply.is_our_own && answers_unknown_mail(client_, one.reply) &&
                             store::person_with_address(client_.database, one.reply.sender);
    }
    take_packets();
    take_replies(last_old_letter);
    // Last, since the mail that came back may have been answered all the same.
    for (Bounce& bounce : bounces_) take_bounce(client_, std::move(bounce));
    follow_events(client_);
    take_requests();
    for (const store::InboxRow& mail : movable_) store::put_inbox_row(client_.database, mail);
}

void Intake::take_packets() {
    const auto is_stored = [&](const Packet& packet) {
        return store::serial_of(client_.database, packet.id().hex()) != 0;
    };
    // Another process may have read the same mail since we gathered it.
    std::erase_if(packets_, is_stored);
    bool may_have_orphans = std::ranges::any_of(
        packets_, [](const Packet& packet) { return packet.as<protocol::Bulletin>() != nullptr; });
    take_event_packets(client_, packets_, postmarks_);
    // A pairing may have made the very invitation that has come with it.
    std::erase_if(packets_, is_stored);
    for (const Packet& packet : packets_) {
        const auto spam = in_spam_.find(packet.id().hex());
        if (spam != in_spam_.end())
            client_.tell_once("spam " + spam->first, notice::FoundInSpam{spam->second});
    }
    // A rider counts only once the packet that it adds to is stored.
    std::stable_partition(packets_.begin(), packets_.end(),
                          [](const Packet& packet) { return !is_rider(packet->content); });
    // Invitations come last, to be judged together with whatever else has come for their tables.
    for (const Packet& packet : packets_) {
        if (!begins_table(packet)) file(packet);
    }
    for (const Packet& packet : packets_) {
        if (begins_table(packet)) open_table(packet);
    }
    for (const auto& [id, packets] : fresh_) {
        if (store::find_table(client_.database, id)) {
            Table table = load_table(client_, id);
            for (const Packet& packet : packets) note_arrival(table, packet);
            absorb(client_, table, packets, Arrival::by_mail);
            conclude(client_, table, SeenBy::nobody);
            continue;
        }
        may_have_orphans = true;
        client_.tell_once("unknown " + id, notice::UnknownTable{id});
    }
    if (may_have_orphans && store::limit_orphans(client_.database, kMostOrphans) > 0) {
        client_.tell(notice::OrphansDropped{kMostOrphans});
    }
}

void Intake::take_requests() {
    for (const ClubRequest& request : requests_) {
        // The folder may say that another computer has taken it.
        has_left_replies_ |= is_folder_unread_;
        if (!is_folder_unread_) take_club_request(client_, request);
    }
}

void Intake::take_replies(std::int64_t last_old_letter) {
    std::optional<TokenReader> tokens{std::in_place, client_};
    for (auto& [reply, role, place, was_unforeseen] : replies_) {
        // In a restored game file, the replies before it may yet begin its table.
        if (was_unforeseen && store::has_event_work(client_.database, store::kAtOnce)) {
            follow_events(client_);
            tokens.emplace(client_);
        }
        const std::string id = find_table_of(reply.tokens, *tokens);
        // A game file that was restored is going over old ground, and has sent all this before.
        if (was_unforeseen && !id.empty()) withdraw_news_for_guests(client_, last_old_letter);
        const bool awaits_folder =
            is_folder_unread_ && (id.empty() || answers_unknown_mail(client_, reply));
        const Uptake uptake =
            awaits_folder ? Uptake::left_for_later : take_reply(client_, id, reply);
        if (was_unforeseen && id.empty() && !awaits_folder && role != mail::Source::Role::folder)
            show_stray_reply(client_, reply);
        has_left_replies_ |= uptake == Uptake::left_for_later;
        if (uptake == Uptake::done_with && place) movable_.push_back(*place);
        if ((uptake == Uptake::taken || uptake == Uptake::done_with) &&
            role == mail::Source::Role::spam)
            client_.tell(notice::FoundInSpam{reply.sender});
    }
}

}  // namespace ldb::app
