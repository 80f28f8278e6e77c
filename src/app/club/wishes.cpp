#include "app/club/wishes.h"

#include <algorithm>

#include "app/club/holidays.h"
#include "app/club/naming.h"
#include "app/club/to_entrants.h"
#include "base/printable.h"
#include "base/text.h"
#include "store/folder.h"

namespace ldb::app {
namespace {

void take_challenge(Client& client, const StoredEvent& event, int number, const std::string& who,
                    const std::string& id) {
    using enum club::Obstacle;
    const auto refuse = [&](club::Obstacle obstacle, const std::string& name = "") {
        refuse_challenge(client, event, number, id, obstacle, name);
    };
    if (event.format() != club::Format::ladder) return refuse(not_a_ladder);
    if (!event.has_started()) return refuse(not_started);
    if (trim(who).empty()) return refuse(no_name);
    // By name alone, or a member could try out whose an address is.
    std::vector<EntrantRow> players;
    for (const EntrantRow& row : store::entrants_of(client.database, event.row.id)) {
        if (row.seed > 0) players.push_back({{row.number}, "", 0, row.name});
    }
    std::vector<EntrantRow> called = entrants_called(client, players, who);
    if (called.empty() && who.ends_with('.'))
        called = entrants_called(client, players, who.substr(0, who.size() - 1));
    if (called.empty())
        return refuse(nobody_so_called, clipped(printable(who), protocol::kLongestEventName));
    if (called.size() > 1) return refuse(several_so_called, names_to_choose_from(called));
    add_wish(client, event, number,
             {.kind = Wish::Kind::challenge, .id = id, .opponent = called.front().number});
}

}  // namespace

void add_wish(Client& client, const StoredEvent& event, int number, Wish wish) {
    const std::string carrier = carrier_for(client, event, number);
    const auto mark = marks::wish(event.row.id, number, wish.id);
    wish.order = static_cast<int>(wishes_of(client, event, number).size());
    store::set_mark(client.database, carrier, mark, std::move(wish));
    if (client.folder) store::want_copy(client.database, carrier);
    store::put_on_agenda(client.database, Subject::table, carrier);
}

std::vector<Wish> wishes_of(Client& client, const StoredEvent& event, int number) {
    auto wishes = store::marked_starting(client.database, marks::wish(event.row.id, number));
    std::ranges::stable_sort(wishes, {}, &Wish::order);
    return wishes;
}

bool is_met(Client& client, const Wish& wish) {
    return store::has_mark(client.database, marks::wish_met(wish.id));
}

void take_request(Client& client, const StoredEvent& event, int number,
                  const protocol::Request& request, const std::string& id) {
    using enum protocol::Request::Wish;
    if (request.wish == withdraw)
        return add_wish(client, event, number, {.kind = Wish::Kind::withdraw, .id = id});
    if (request.wish == away) note_holiday(client, event, number, request.until, id);
    if (!may_answer(client, entrant_of(client, event, number))) return;
    if (request.wish == away) return post_news(client, event, number, {EventOccasion::holiday, id});
    request.wish == standings ? post_everything(client, event, number, id)
                              : take_challenge(client, event, number, request.name, id);
}

void refuse_challenge(Client& client, const StoredEvent& event, int number, const std::string& id,
                      club::Obstacle obstacle, const std::string& name) {
    post_news(client, event, number, {EventOccasion::refusal, id, name, obstacle});
}

}  // namespace ldb::app
