#include "app/intake/club_requests.h"

#include <algorithm>

#include "app/club/to_entrants.h"
#include "app/guest/waiting_turns.h"
#include "app/memory/marks.h"
#include "app/outbox/to_guest.h"
#include "app/table/rate_limits.h"
#include "base/format.h"
#include "base/text.h"
#include "mail/message/reply.h"
#include "store/folder.h"

namespace ldb::app {
namespace {

// Older ones are passed over, for a game file that has lost its record of them.
constexpr protocol::Time kLifeOfWishForGames = 7 * kDay;
constexpr protocol::Time kLifeOfWishToJoin = 30 * kDay;

std::optional<ClubRequest::Kind> kind_of_request(std::string_view text) {
    const std::string spaced = replace_all(lower(text), "+", " ");
    if (contains(spaced, fmt::format("[{} games]", kClubWord))) return ClubRequest::Kind::games;
    if (contains(spaced, fmt::format("[{} join]", kClubWord))) return ClubRequest::Kind::join;
    return std::nullopt;
}

// The copies of that table tell the user's other computers, and a rebuilt game file.
void note_request_taken(Client& client, const std::string& table, const ClubRequest& request) {
    store::set_mark(client.database, table, marks::reply_taken(request.id));
    if (client.folder) store::want_copy(client.database, table);
}

bool is_within_rates(Client& client, const ClubRequest& request, RateLimit each, RateLimit all) {
    // The game file is to keep no address that `forget` cannot find.
    const auto sender =
        protocol::Hash{"sender"}.add(client.me.seed()).add_bytes(lower(request.sender));
    const Allowance own{client, each, sender.as<protocol::Id>().hex()};
    return !own.is_spent() && Allowance{client, all}.take() && own.take();
}

// By way of an event if they are in one, since a table's mail would show its board.
void say_that_nothing_waits(Client& client, const std::vector<SeatAtTable>& seats,
                            const std::string& prompt) {
    for (const SeatAtTable& seat : seats) {
        const auto entrant =
            seat.table.is_entry() ? entrant_at_entry(client, seat.table) : std::nullopt;
        if (!entrant || !entrant->is_guest) continue;
        if (may_answer(client, *entrant))
            post_in_words(client, *entrant, {EventOccasion::nothing_waits, prompt});
        return;
    }
    for (const auto& [table, side] : seats) {
        if (table.is_entry() || table.log.size() == 1) continue;
        if (may_answer_guest(client, table))
            post_to_guest(client, table, side, Occasion::nothing_waits, prompt);
        return;
    }
}

void send_games(Client& client, const ClubRequest& request) {
    std::vector<SeatAtTable> seats = seats_mailed_at(client, request.sender);
    if (seats.empty()) return;
    // A club's tables are copied even where others are not.
    std::ranges::stable_sort(seats, std::greater{}, [](const SeatAtTable& seat) {
        return std::pair{seat.table.is_clubs, seat.table.row.created};
    });
    note_request_taken(client, seats.front().table.row.id, request);
    if (is_within_rates(client, request, kGamesForSender, kGamesForAll) &&
        !send_waiting_turns(client, seats, request.id))
        say_that_nothing_waits(client, seats, request.id);
}

// Empty if the user has invited nobody to an event.
std::string any_entry_of_club(store::Database& database) {
    for (const store::EventRow& event : store::all_events(database)) {
        if (!event.entry.empty()) continue;
        for (const EntrantRow& entrant : store::entrants_of(database, event.id)) {
            if (store::find_table(database, entrant.entry)) return entrant.entry;
        }
    }
    return "";
}

void show_wish_to_join(Client& client, const ClubRequest& request) {
    if (const std::string entry = any_entry_of_club(client.database); !entry.empty())
        note_request_taken(client, entry, request);
    if (is_within_rates(client, request, kJoinsOfSender, kJoinsOfAll))
        client.tell(notice::WantsToJoin{request.sender, request.name});
}

}  // namespace

std::optional<ClubRequest> read_club_request(const mail::Message& message) {
    if (message.automatic || message.may_be_automatic || !message.in_reply_to.empty() ||
        !Address::parse(message.from))
        return std::nullopt;
    auto kind = kind_of_request(message.subject);
    if (!kind && contains(lower(message.own_text), kClubWord))
        kind = kind_of_request(join(mail::own_lines(message.own_text), " "));
    if (!kind) return std::nullopt;
    const std::string identity = fmt::format("{} {} {} {}", static_cast<int>(*kind), message.from,
                                             message.message_id, message.date.value_or(0));
    return ClubRequest{*kind, message.from, message.from_name,
                       protocol::Hash{"club request"}.add_bytes(identity).as<protocol::Id>().hex(),
                       message.date ? std::max(message.date, message.arrived) : std::nullopt};
}

void take_club_request(Client& client, const ClubRequest& request) {
    const bool joins = request.kind == ClubRequest::Kind::join;
    const protocol::Time age = client.now() - request.time.value_or(client.now());
    if (age > (joins ? kLifeOfWishToJoin : kLifeOfWishForGames) ||
        equals_any_case(request.sender, client.settings.my_address.text()) ||
        store::has_mark(client.database, marks::reply_taken(request.id)) ||
        !store::set_mark(client.database, marks::reply_unused(request.id)))
        return;
    joins ? show_wish_to_join(client, request) : send_games(client, request);
}

}  // namespace ldb::app
