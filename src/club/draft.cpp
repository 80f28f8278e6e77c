#include "club/draft.h"

#include <algorithm>

namespace ldb::club {

Event Draft::facts() const {
    return facts_of(state_, circumstances_.format, circumstances_.match_length);
}

EntrantLine Draft::entrant(int number) const {
    const auto found = state_.entrants.find(number);
    return found == state_.entrants.end() ? EntrantLine{.number = number} : found->second;
}

PairingKey Draft::latest_replay(PairingKey key) const {
    while (state_.pairings.contains({key.round, key.first, key.second, key.replay + 1}))
        ++key.replay;
    return key;
}

void Draft::put(const EventLine& line) {
    state_.event = line;
    has_event_changed_ = true;
}

void Draft::put(const EntrantLine& line, std::optional<News::Kind> news) {
    state_.entrants[line.number] = line;
    changed_entrants_.insert(line.number);
    if (news) news_.push_back({*news, line.number});
}

void Draft::put(const PairingLine& line, std::optional<News::Kind> news) {
    state_.pairings[line.key()] = line;
    changed_pairings_.insert(line.key());
    if (news) news_.push_back({.kind = *news, .pairing = line.key()});
}

void Draft::tell(const News& news) {
    if (std::ranges::count(news_, news) == 0) news_.push_back(news);
}

bool Draft::has_changes() const {
    return has_event_changed_ || !changed_entrants_.empty() || !changed_pairings_.empty() ||
           !news_.empty();
}

Revision Draft::latest_replaced() const {
    Revision latest = state_.event.revision;
    for (const int number : changed_entrants_)
        latest = std::max(latest, state_.entrants.at(number).revision);
    for (const PairingKey& key : changed_pairings_)
        latest = std::max(latest, state_.pairings.at(key).revision);
    return latest;
}

Chapter Draft::changes(Revision revision) const {
    Chapter chapter{.event = state_.event, .news = news_};
    if (has_event_changed_) chapter.event.revision = revision;
    for (const int number : changed_entrants_)
        chapter.entrants.emplace_back(state_.entrants.at(number)).revision = revision;
    for (const PairingKey& key : changed_pairings_)
        chapter.pairings.emplace_back(state_.pairings.at(key)).revision = revision;
    return chapter;
}

}  // namespace ldb::club
