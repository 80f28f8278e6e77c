#include "app/guest/roll_wish.h"

#include <algorithm>
#include <map>

#include "app/guest/doubts.h"
#include "app/guest/typing.h"

namespace ldb::app {

RollWish take_wish(std::vector<std::string>& lines) {
    constexpr std::size_t kLinesTried = 4;
    static const std::map<std::string_view, RollWish> wishes{
        {kRollForMe, RollWish::roll_for_me},      {"always ask me", RollWish::always_ask},
        {kAskOnce, RollWish::ask_once},           {"ask me before i roll", RollWish::ask_once},
        {"ask me next time", RollWish::ask_once}, {"ask me", RollWish::ask_once}};
    for (std::size_t at = 0; at < std::min(lines.size(), kLinesTried); ++at) {
        const std::string line = lower(lines[at]);
        for (const auto& [phrase, wish] : wishes) {
            const std::size_t start = line.rfind(phrase);
            if (start == std::string::npos ||
                !is_pleasantry(as_typed(line.substr(start + phrase.size())))) {
                continue;
            }
            std::string_view before = trim(std::string_view{line}.substr(0, start));
            const std::size_t length = before.size();
            for (const std::string_view joint : {"please", "and", "but"}) {
                if (before.ends_with(joint))
                    before = trim(before.substr(0, before.size() - joint.size()));
            }
            // "Don't ask me"
            const bool is_own_clause = before.empty() || !is_letter(before.back()) ||
                                       (before.size() < length && !makes_idle(before));
            if (!is_own_clause) continue;
            lines[at].resize(before.size());
            return wish;
        }
    }
    return RollWish::none;
}

}  // namespace ldb::app
