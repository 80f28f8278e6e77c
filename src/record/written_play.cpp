#include "record/written_play.h"

#include <algorithm>
#include <vector>

#include "base/text.h"
#include "rules/legal_plays.h"
#include "rules/notation.h"
#include "rules/typed_play.h"

namespace ldb::record {
namespace {

using namespace rules;
using Hops = std::vector<Hop>;

// Nearly every play in a file is a hop for each die, in an order that works. Such a play uses the
// whole roll, so it is legal without a search for a better one.
std::optional<Play> as_whole_roll(Board board, Dice dice, const Hops& hops) {
    if (std::ssize(hops) != dice.steps() || hops[0].from == kOff) return std::nullopt;
    const bool high_first = Step{hops[0].from, dice.high()}.to() == hops[0].to;
    Play play;
    for (const Hop& hop : hops) {
        if (hop.from == kOff) return std::nullopt;
        const Step step{hop.from, play.empty() == high_first ? dice.high() : dice.low()};
        if (step.to() != hop.to || !can_step(board, step)) return std::nullopt;
        board.move(step.from(), step.to());
        play = play.then(step);
    }
    return play;
}

// "13/7" with a 4-2 can mean two plays when it may hit on the way. A player at a table is asked
// which; of a file, a star is taken to mean the one that hits.
std::optional<Play> as_one_of_two_ways(const Board& board, Dice dice, const Hops& hops) {
    if (hops.size() != 1 || dice.is_double()) return std::nullopt;
    const Hop& hop = hops.front();
    std::optional<Play> best;
    for (const int die : {dice.high(), dice.low()}) {
        const int via = hop.from - die;
        if (via <= hop.to) continue;
        const auto play = as_whole_roll(board, dice, {{hop.from, via}, {via, hop.to}});
        if (play && (!best || board.hits_on(via))) best = play;
    }
    return best;
}

Board after_forcing(Board board, Hops hops) {
    const auto can_make = [&](const Hop& hop) {
        const bool is_blocked = hop.to != kOff && hop.to != kBar && board.theirs_on(hop.to) > 1;
        return hop.from != kOff && board.mine.on(hop.from) > 0 && !is_blocked;
    };
    for (auto hop = std::ranges::find_if(hops, can_make); hop != hops.end();
         hop = std::ranges::find_if(hops, can_make)) {
        board.move(hop->from, hop->to);
        hops.erase(hop);
    }
    return board;
}

}  // namespace

WrittenPlay follow_play(const Board& board, Dice dice, std::string_view text) {
    const auto hops = parse_hops(text);
    if (!hops) return {.after = board, .fault = hops.error().message};
    if (hops->empty()) {
        if (legal_plays(board, dice).empty()) return {.after = board};
        return {.after = board, .fault = "the roll can be played"};
    }
    if (const auto play = as_whole_roll(board, dice, *hops)) return {*play, after(board, *play)};
    const auto resolved = resolve_hops(board, dice, *hops);
    if (resolved) return {*resolved, after(board, *resolved)};
    if (const auto play = as_one_of_two_ways(board, dice, *hops)) {
        return {*play, after(board, *play)};
    }
    return {.after = after_forcing(board, *hops), .fault = resolved.error().message};
}

WrittenPlay follow_landings(const Board& board, Dice dice, std::string_view text) {
    WrittenPlay written = follow_play(board, dice, text);
    const auto hops = parse_hops(text);
    if (!hops) return written;
    const Board landed = after_forcing(board, *hops);
    if (written.fault || written.after == landed) return written;
    for (const LegalPlay& legal : legal_plays(board, dice)) {
        if (legal.after == landed) return {legal.play, landed};
    }
    return {.after = landed, .fault = "it passes over a blot that it would have to hit"};
}

std::string describe_change(const Board& before, const Board& after) {
    std::vector<int> left;
    std::vector<int> reached;
    for (int point = kBar; point >= kOff; --point) {
        const int gained = after.mine.on(point) - before.mine.on(point);
        std::vector<int>& points = gained < 0 ? left : reached;
        points.insert(points.end(), static_cast<std::size_t>(std::abs(gained)), point);
    }
    std::vector<std::string> hops;
    for (std::size_t at = 0; at < left.size(); ++at) {
        hops.push_back(point_name(left[at]) + '/' + point_name(reached[at]));
    }
    return join(hops, " ");
}

}  // namespace ldb::record
