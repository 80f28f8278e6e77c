#include "club/schedule.h"

#include <algorithm>
#include <map>
#include <utility>

namespace ldb::club {
namespace {

// In both formats two players meet at most once, so they name the table.
class MeetingsByPair {
public:
    explicit MeetingsByPair(const Roster& roster) {
        for (const Meeting& meeting : roster.meetings()) {
            meetings_.emplace(std::minmax(meeting.first, meeting.second), &meeting);
        }
    }

    [[nodiscard]] Fixture fixture(std::optional<Player> first, std::optional<Player> second) const {
        Fixture made{.first = first, .second = second};
        if (!first || !second) return made;
        const auto found = meetings_.find(std::minmax(*first, *second));
        if (found != meetings_.end()) made.meeting = found->second;
        return made;
    }

private:
    std::map<std::pair<Player, Player>, const Meeting*> meetings_;
};

// The round, from 0, in which a < b meet. It depends on nobody who joins after them.
std::size_t round_robin_round(Player a, Player b, std::size_t field) {
    const std::size_t circle = field % 2 == 0 ? field - 1 : field;
    // For any one player the sums differ, and grow with each newcomer.
    if (b >= field) return (field > 1 ? circle : 0) + a + b - field;
    // The circle method: those on the circle meet when their sum comes round, and whoever is left
    // over meets the player at its centre. It is turned so that the top two seeds meet last.
    const std::size_t sum = b == circle ? 2 * a : a + b;
    return (sum + 2 * circle - 2) % circle;
}

std::vector<Round> round_robin_schedule(const Roster& roster) {
    const MeetingsByPair meetings{roster};
    std::vector<Round> rounds;
    for (Player a = 0; a < roster.playing(); ++a) {
        for (Player b = a + 1; b < roster.playing(); ++b) {
            const std::size_t round = round_robin_round(a, b, roster.field());
            if (round >= rounds.size()) rounds.resize(round + 1);
            rounds[round].push_back(meetings.fixture(a, b));
        }
    }
    return rounds;
}

// 1 8 4 5 2 7 3 6, but from 0: if the favourites win, each round has the best meet the worst.
std::vector<Player> bracket_order(std::size_t field) {
    std::vector<Player> order{0};
    while (order.size() < field) {
        std::vector<Player> doubled;
        for (const Player player : order) {
            doubled.insert(doubled.end(), {player, 2 * order.size() - 1 - player});
        }
        order = std::move(doubled);
    }
    return order;
}

std::vector<Round> knockout_schedule(const Roster& roster) {
    if (roster.field() < 2) return {};
    const MeetingsByPair meetings{roster};
    const std::vector<Player> order = bracket_order(roster.field());
    std::vector<Round> rounds(1);
    for (std::size_t i = 0; i < order.size(); i += 2) {
        rounds[0].push_back(order[i + 1] < roster.field()
                                ? meetings.fixture(order[i], order[i + 1])
                                : Fixture{.first = order[i], .is_bye = true});
    }
    while (rounds.back().size() > 1) {
        const Round& last = rounds.back();
        Round next;
        for (std::size_t i = 0; i < last.size(); i += 2) {
            const auto first = last[i].winner();
            const auto second = last[i + 1].winner();
            const bool lacks_one = last[i].is_over() && last[i + 1].is_over() && !(first && second);
            next.push_back(lacks_one ? Fixture{.first = first ? first : second, .is_bye = true}
                                     : meetings.fixture(first, second));
        }
        rounds.push_back(std::move(next));
    }
    return rounds;
}

}  // namespace

std::vector<Round> schedule_of(Format format, const Roster& roster) {
    switch (format) {
        case Format::round_robin: return round_robin_schedule(roster);
        case Format::knockout: return knockout_schedule(roster);
        case Format::ladder: break;
    }
    return {};
}

}  // namespace ldb::club
