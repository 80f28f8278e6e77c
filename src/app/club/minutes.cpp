#include "app/club/minutes.h"

#include <algorithm>

#include "app/club/event_tables.h"
#include "app/club/evidence.h"
#include "app/club/holidays.h"
#include "app/club/upgrades.h"
#include "club/decisions.h"

namespace ldb::app {
namespace {

// If not, the event is looked at again when they may be.
bool is_available(Client& client, const StoredEvent& event, const club::EntrantLine& entrant) {
    protocol::Time back = end_of_holiday(client, event, entrant.number);
    if (awaits_upgrade(client, event, entrant))
        back = std::max(back, client.now() + kTimeBetweenUpgradeMails);
    if (back > client.now()) {
        store::put_on_agenda(client.database, Subject::event, event.row.id, back);
        return false;
    }
    // A game file that was restored may know no more of someone than their name.
    const auto member = store::find_member(client.database, entrant.member);
    return entrant.is_director() || (member && member->person != 0);
}

}  // namespace

club::Draft& Minutes::draft(const StoredEvent& event) {
    if (const auto known = items_.find(event.row.id); known != items_.end())
        return known->second.draft;
    const bool is_cut =
        extent_ == Extent::what_is_in_play && event.format() == club::Format::ladder;
    Client& client = client_;
    club::Circumstances circumstances{event.format(), event.terms.rules.match_length, client.now(),
                                      [&client, event](const club::PairingLine& line) {
                                          PairingRow row = pairing_of(client, event, line.key());
                                          static_cast<club::PairingLine&>(row) = line;
                                          return Evidence{client, row}.state(event);
                                      },
                                      [&client, event](const club::EntrantLine& line) {
                                          return is_available(client, event, line);
                                      }};
    club::Draft draft{state_of(client, event, is_cut ? client.now() - club::kWaitAfterForfeit : 0),
                      std::move(circumstances)};
    return items_.emplace(event.row.id, Item{event, std::move(draft)}).first->second.draft;
}

MemberList& Minutes::members() {
    return members_ ? *members_ : members_.emplace(client_);
}

// The invitation is the same whenever it is made, so the record that begins a table can name it.
void Minutes::name_held_tables(Item& item) {
    const auto row_of = [&](const club::PairingLine& pairing, rules::Side side) {
        EntrantRow row = entrant_of(client_, item.event, entrant_at(pairing, side));
        static_cast<club::EntrantLine&>(row) = item.draft.entrant(row.number);
        return row;
    };
    for (const club::News& news : item.draft.news()) {
        if (news.kind != club::News::Kind::begun) continue;
        club::PairingLine pairing = item.draft.pairing(news.pairing);
        const auto invite =
            invitation_for(client_, item.event, pairing, row_of(pairing, rules::Side::first),
                           row_of(pairing, rules::Side::second));
        if (!invite) continue;
        pairing.table = invite->id().hex();
        item.draft.put(pairing);
    }
}

std::optional<SignedRecord> Minutes::close() && {
    club::Revision least = 0;
    for (auto& [id, item] : items_) {
        settle(item.draft);
        name_held_tables(item);
        least = std::max(least, item.draft.latest_replaced());
        if (const auto due = item.draft.event().standings_due; due != 0)
            store::put_on_agenda(client_.database, Subject::event, id, due);
    }
    std::vector<Member> members;
    for (const std::string& id : members_ ? members_->changed() : std::set<std::string>{}) {
        members.push_back((*members_)[id]);
        least = std::max(least, members.back().line.revision);
    }
    club::Record record = next_record(client_, least);
    record.erased_tables = std::move(erased_tables_);
    for (Member& member : members) {
        record.members.emplace_back(std::move(member.line)).revision = record.revision;
        if (!record.members.back().is_forgotten) papers_.cards.push_back(std::move(member.card));
    }
    for (const auto& [id, item] : items_) {
        if (item.draft.has_changes())
            record.chapters.push_back(item.draft.changes(record.revision));
    }
    if (record.members.empty() && record.chapters.empty() && papers_.wishes.empty())
        return std::nullopt;
    return sign_record(client_, std::move(record), std::move(papers_));
}

}  // namespace ldb::app
