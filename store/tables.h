// What we keep about each table besides its packets. The numbers of the enums are stored.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "store/sqlite.h"

namespace ldb::store {

// Who sits across the table.
enum class Opponent { by_mail = 0, computer = 1, guest = 2 };

// Facts that only this player's copy knows.
struct TableRow {
    std::string id;
    Opponent opponent = Opponent::by_mail;
    // 0 for the inviter, 1 for the invitee.
    int side = 0;
    // 0 until the user, or their `accept` setting, has approved of the table.
    std::int64_t person = 0;
    std::string my_address;
    std::string title;
    int level = 0;
    std::int64_t created = 0;
    // The index of the last roll that was shown, after which there is no doubling.
    int rolled = 0;
    bool wants_last = false;
    bool disputed = false;
    // When the table next needs attention even if no mail comes; 0 for never.
    std::int64_t wake_at = 0;
    int reminders = 0;
    // Games whose result has been sent, and lines of play that the audit file has.
    int reported = 0;
    int audited = 0;
    // The account of the clocks, as in protocol/clock.h.
    int counted = 0;
    std::int64_t since = 0;
    std::int64_t balance1 = 0;
    std::int64_t balance2 = 0;
    std::int64_t my_last_deadline = 0;
    // When the clock next calls for a warning, a notice or a ruling; 0 for never.
    std::int64_t clock_due = 0;
    // When I last signed a move.
    std::int64_t moved_at = 0;
    // The length of the log at which it was abandoned, or 0.
    int abandoned_at = 0;
    // The game, from 1, in which ldb plays my checkers; 0 for none.
    int greedy_game = 0;
    // I never double here, and my packets say so.
    bool autoroll = false;

    static void columns(auto& row, auto each) {
        each("id", row.id);
        each("opponent", row.opponent);
        each("side", row.side);
        each("person", row.person);
        each("my_address", row.my_address);
        each("title", row.title);
        each("level", row.level);
        each("created", row.created);
        each("rolled", row.rolled);
        each("wants_last", row.wants_last);
        each("disputed", row.disputed);
        each("wake_at", row.wake_at);
        each("reminders", row.reminders);
        each("reported", row.reported);
        each("audited", row.audited);
        each("counted", row.counted);
        each("since", row.since);
        each("balance1", row.balance1);
        each("balance2", row.balance2);
        each("my_last_deadline", row.my_last_deadline);
        each("clock_due", row.clock_due);
        each("moved_at", row.moved_at);
        each("abandoned_at", row.abandoned_at);
        each("greedy_game", row.greedy_game);
        each("autoroll", row.autoroll);
    }
};

enum class Waiting { me = 0, opponent = 1, nobody = 2 };

// Where a table stands, from the user's side.
enum class Stage {
    my_turn = 0,
    their_turn = 1,
    they_doubled = 2,
    i_doubled = 3,
    they_offer_to_resign = 4,
    i_offer_to_resign = 5,
    dice_asked_for = 6,
    catching_up = 7,
    disputed = 8,
    they_invite = 9,
    i_invite = 10,
    director_proposes = 11,
    finished = 12,
    out_of_rolls = 13,
    expired = 14,
    their_key_lost = 15,
    my_key_lost = 16,
    i_left = 17,
    they_left = 18,
    declined = 19,
    called_off = 20,
    they_beavered = 21,
    i_beavered = 22,
    abandoned = 23,
    won_on_time = 24,
    lost_on_time = 25,
    contested = 26,
    they_claim = 27,
    accepted_by_reply = 28,
    entered = 29,
    awarded_to_me = 30,
    awarded_to_them = 31,
    unreachable = 32,
};

// A cache of what follows from the packets, so that listing thousands of tables reads none.
struct Summary {
    std::string id;
    std::int64_t person = 0;
    // What to call the opponent when there is no person, or the name a game was saved under.
    std::string label;
    Waiting waiting = Waiting::nobody;
    // The table has ended since the user last looked.
    bool unseen = false;
    std::int64_t changed = 0;
    Stage stage = Stage::my_turn;
    // The size of a resignation on offer, from 1 for a single game; else 0.
    int offered = 0;
    // Separated by spaces. With "roll" among them, `dice` are what autoroll would show.
    std::string verbs;
    std::string dice;
    std::string position;
    int cube = 1;
    int my_score = 0;
    int their_score = 0;
    int match_length = 0;
    Opponent opponent = Opponent::by_mail;
    std::string guest_verbs;
    std::string guest_dice;
    // When the present turn began.
    std::int64_t since = 0;
    // With a clock: when it runs out, and the most that each player has left. Else 0.
    std::int64_t deadline = 0;
    std::int64_t my_time = 0;
    std::int64_t their_time = 0;
    // Of the player whose clock it is.
    std::int64_t away_until = 0;
    // From when the waiting player may claim or, with no clock, I may abandon; 0 for not yet known.
    std::int64_t may_end_at = 0;
    // False for what only an event shows: its entries, and the tables that are held for guests.
    bool is_listed = true;

    static void columns(auto& row, auto each) {
        each("id", row.id);
        each("person", row.person);
        each("label", row.label);
        each("waiting", row.waiting);
        each("unseen", row.unseen);
        each("changed", row.changed);
        each("stage", row.stage);
        each("offered", row.offered);
        each("verbs", row.verbs);
        each("dice", row.dice);
        each("position", row.position);
        each("cube", row.cube);
        each("my_score", row.my_score);
        each("their_score", row.their_score);
        each("match_length", row.match_length);
        each("opponent", row.opponent);
        each("guest_verbs", row.guest_verbs);
        each("guest_dice", row.guest_dice);
        each("since", row.since);
        each("deadline", row.deadline);
        each("my_time", row.my_time);
        each("their_time", row.their_time);
        each("away_until", row.away_until);
        each("may_end_at", row.may_end_at);
        each("is_listed", row.is_listed);
    }
};

// What one player has won, at a table or from a person. Also a cache.
struct Tally {
    std::int64_t points = 0;
    std::int64_t games = 0;
    std::int64_t gammons = 0;
    std::int64_t backgammons = 0;
    std::int64_t matches = 0;

    Tally& operator+=(const Tally& more);
};

struct Record {
    std::int64_t person = 0;
    Tally won;
    Tally lost;
};

// How far a table has got. It changes only when a game ends, or the table does.
struct Milestone {
    std::string id;
    std::int64_t games = 0;
    // When it last changed, if it is closed; else 0.
    std::int64_t closed = 0;

    static void columns(auto& row, auto each) {
        each("id", row.id);
        each("games", row.games);
        each("closed", row.closed);
    }
    auto operator<=>(const Milestone&) const = default;
};

std::optional<TableRow> find_table(Database& database, const std::string& id);
void put_table(Database& database, const TableRow& row);
// Its packets stay, so that they are still known if they come again.
void remove_table(Database& database, const std::string& id);
void move_tables(Database& database, std::int64_t from_person, std::int64_t to_person);

std::vector<std::string> tables_starting(Database& database, const std::string& prefix, int most);
std::vector<std::string> tables_titled(Database& database, const std::string& title);
std::vector<std::string> tables_due(Database& database, std::int64_t now);
std::vector<std::string> clocks_due(Database& database, std::int64_t now);
bool has_running_clock(Database& database);
std::vector<std::string> greedy_tables(Database& database);

void put_summary(Database& database, const Summary& summary);
std::optional<Summary> find_summary(Database& database, const std::string& id);
// The listed ones. Those that wait for me come first and the finished ones last, each group with
// the nearest deadline and then the latest first.
std::vector<Summary> all_summaries(Database& database);
std::vector<Summary> summaries_with(Database& database, std::int64_t person);
// Without the invitations that wait for consent.
std::vector<std::string> tables_on_my_turn(Database& database);
std::vector<std::string> tables_waiting_for(Database& database, std::int64_t person);
// The tables that wait for me or have ended unseen, the nearest deadline and then the longest
// waiting first.
std::vector<std::string> tables_for_me(Database& database);
int count_tables(Database& database, Waiting waiting);
// As opponent, guest or entrant, and whether or not it is listed.
bool has_table_or_event(Database& database, std::int64_t person);
bool has_approved_table(Database& database);
// Invitations and proposals that wait for the user's consent.
int count_pending(Database& database);

void put_record(Database& database, const std::string& table, const Record& record);
// Summed for each person.
std::vector<Record> all_records(Database& database);
// Of the listed tables at which a game has ended, by id.
std::vector<Milestone> all_milestones(Database& database);

}  // namespace ldb::store
