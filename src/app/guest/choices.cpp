#include "app/guest/choices.h"

#include <algorithm>
#include <span>
#include <tuple>

#include "base/text.h"
#include "rules/command.h"
#include "rules/ids.h"
#include "rules/legal_plays.h"
#include "rules/notation.h"

namespace ldb::app {
namespace {

using rules::Board;
using rules::Dice;
using rules::Play;

// Smaller for what is listed first. Plays whose notation begins alike come together.
std::vector<int> place_in_list(const std::string& notation) {
    std::vector<int> place;
    for (const std::string_view word : split_words(notation)) {
        const std::vector<rules::Hop> hops = *rules::parse_hops(word);
        place.push_back(-hops.front().from);
        place.push_back(-hops.back().to);
        place.push_back(static_cast<int>(hops.size()));
        for (const rules::Hop& hop : hops) place.push_back(-hop.to);
    }
    return place;
}

// Each depth tells one thing more: where a checker starts, and then where it goes.
std::string beginning_of(const std::string& notation, int depth) {
    std::size_t end = 0;
    for (int told = 0; told < depth; ++told) {
        end = notation.find(told % 2 == 0 ? '/' : ' ', end);
        if (end == std::string::npos) return notation;
    }
    return notation.substr(0, end + 1) + "...";
}

void add_shortlists(std::vector<Shortlist>& lists, std::span<const NumberedPlay> plays, int depth) {
    while (!plays.empty()) {
        const std::string beginning = beginning_of(plays.front().notation, depth);
        const auto end = std::ranges::find_if(plays, [&](const NumberedPlay& play) {
            return beginning_of(play.notation, depth) != beginning;
        });
        const std::span<const NumberedPlay> alike{plays.begin(), end};
        if (alike.size() > kMostPlaysListed) {
            add_shortlists(lists, alike, depth + 1);
        } else {
            lists.push_back({static_cast<int>(lists.size()) + 1, beginning, {alike.begin(), end}});
        }
        plays = plays.subspan(alike.size());
    }
}

std::optional<Play> play_read(const Meaning& meaning, const Board& board, Dice dice) {
    if (meaning.number) {
        const PlayChoices choices = choices_for(board, dice);
        const NumberedPlay* chosen = choices.play(*meaning.number);
        return chosen == nullptr ? std::nullopt : std::optional{chosen->play};
    }
    if (!meaning.parsed) return std::nullopt;
    const auto play = resolve_hops(board, dice, meaning.parsed->hops);
    return play ? std::optional{*play} : std::nullopt;
}

std::vector<std::string> rival_readings(const GuestWords& words, Dice dice) {
    std::vector<std::string> readings = words.other_readings;
    // A score sheet has the roll before the play.
    std::erase_if(readings, [&](const std::string& other) { return Dice::parse(other) == dice; });
    // "83" may be 8/3.
    const std::string& command = words.command;
    if (std::ranges::all_of(command, is_digit)) {
        for (std::size_t cut = 1; cut < command.size(); ++cut) {
            readings.push_back(command.substr(0, cut) + '/' + command.substr(cut));
        }
    }
    return readings;
}

}  // namespace

const Shortlist* PlayChoices::shortlist(int number) const {
    const auto found = std::ranges::find(shortlists, number, &Shortlist::number);
    return found == shortlists.end() ? nullptr : &*found;
}

const NumberedPlay* PlayChoices::play(int number) const {
    const auto found = std::ranges::find(plays, number, &NumberedPlay::number);
    return found == plays.end() ? nullptr : &*found;
}

PlayChoices choices_for(const Board& board, Dice dice) {
    std::vector<std::pair<std::vector<int>, NumberedPlay>> placed;
    for (const rules::LegalPlay& legal : rules::legal_plays(board, dice)) {
        std::string written = notation(board, legal.play);
        std::vector<int> place = place_in_list(written);
        const int from = -place.front();
        placed.emplace_back(std::move(place),
                            NumberedPlay{0, legal.play, std::move(written), from});
    }
    std::ranges::sort(placed, [](const auto& a, const auto& b) {
        return std::tie(a.first, a.second.notation) < std::tie(b.first, b.second.notation);
    });
    PlayChoices choices;
    for (auto& [place, play] : placed) choices.plays.push_back(std::move(play));
    if (choices.plays.size() > kMostPlaysListed)
        add_shortlists(choices.shortlists, choices.plays, 1);

    // Someone who answers "22/..." with 22 must not make a play that they have never seen.
    const int lists = static_cast<int>(choices.shortlists.size());
    const int first = lists == 0 ? 1 : std::max(lists, 100) + 1;
    int number = first;
    for (NumberedPlay& play : choices.plays) play.number = number++;
    number = first;
    for (Shortlist& list : choices.shortlists) {
        for (NumberedPlay& play : list.plays) play.number = number++;
    }
    return choices;
}

Result<Play, words::Refusal> play_meant(const GuestWords& words, const Board& board, Dice dice) {
    using enum words::Refusal::Reason;
    const auto meant = play_read(words, board, dice);
    if (!meant && words.number)
        return words::Refusal{no_such_number, std::to_string(*words.number)};
    if (!meant)
        return words::Refusal{bad_play, words.command, rules::xgid({.board = board, .dice = dice})};
    for (std::string& reading : rival_readings(words, dice)) {
        const auto rival = play_read(meaning_of(std::move(reading)), board, dice);
        if (rival && after(board, *rival) != after(board, *meant))
            return words::Refusal{ambiguous_play, notation(board, *meant), notation(board, *rival)};
    }
    return *meant;
}

}  // namespace ldb::app
