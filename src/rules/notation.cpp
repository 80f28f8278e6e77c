#include "rules/notation.h"

#include <algorithm>

#include "base/format.h"
#include "base/text.h"

namespace ldb::rules {
namespace {

// The points that one checker touches.
using Route = std::vector<int>;

std::vector<Route> routes_of(const Play& play) {
    std::vector<Step> steps{play.begin(), play.end()};
    std::ranges::sort(steps, [](Step a, Step b) {
        return std::pair{a.from(), a.to()} > std::pair{b.from(), b.to()};
    });
    std::vector<Route> routes;
    for (const Step step : steps) {
        const auto arrived = std::ranges::find_if(
            routes, [&](const Route& route) { return route.back() == step.from(); });
        if (arrived == routes.end()) {
            routes.push_back({step.from(), step.to()});
        } else {
            arrived->push_back(step.to());
        }
    }
    return routes;
}

struct Written {
    std::string text;
    Route shown;
    int count = 1;
};

}  // namespace

std::string point_name(int point) {
    if (point == kBar) return "bar";
    return point == kOff ? "off" : std::to_string(point);
}

std::string notation(const Board& board, const Play& play) {
    std::vector<int> blots = hits(board, after(board, play));
    std::vector<Written> written;
    for (const Route& route : routes_of(play)) {
        Written next{point_name(route.front()), {route.front()}};
        for (std::size_t i = 1; i < route.size(); ++i) {
            const bool hit = std::erase(blots, route[i]) > 0;
            if (!hit && i + 1 < route.size()) continue;
            next.text += fmt::format("/{}{}", point_name(route[i]), hit ? "*" : "");
            next.shown.push_back(route[i]);
        }
        if (!written.empty() && written.back().shown == next.shown) {
            ++written.back().count;
        } else {
            written.push_back(std::move(next));
        }
    }
    std::vector<std::string> words;
    words.reserve(written.size());
    for (const auto& [text, shown, count] : written) {
        words.push_back(count == 1 ? text : fmt::format("{}({})", text, count));
    }
    return join(words, " ");
}

std::vector<int> hits(const Board& before, const Board& after) {
    std::vector<int> points;
    for (int point = kBar - 1; point > kOff; --point) {
        if (before.theirs_on(point) == 1 && after.theirs_on(point) == 0) points.push_back(point);
    }
    return points;
}

}  // namespace ldb::rules
