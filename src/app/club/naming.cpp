#include "app/club/naming.h"

#include <algorithm>

#include "base/format.h"
#include "base/printable.h"
#include "base/text.h"

namespace ldb::app {
namespace {

// The more exact the likeness, the higher; 0 for none.
int likeness(Client& client, const EntrantRow& entrant, const std::string& wanted) {
    const std::string name = folded(entrant.name);
    if (name == wanted) return 3;
    const store::Person person =
        store::find_person(client.database, entrant.person).value_or(store::Person{});
    if (folded(person.address) == wanted ||
        (folded(entrant.address) == wanted && !entrant.is_guest))
        return 2;
    // Most aliases are made from an address, and are no better a clue than a word of a name.
    return folded(person.alias) == wanted || contains(' ' + name + ' ', ' ' + wanted + ' ') ? 1 : 0;
}

}  // namespace

std::vector<EntrantRow> entrants_called(Client& client, const std::vector<EntrantRow>& among,
                                        const std::string& who) {
    const std::string wanted = folded(trim(who));
    int best = 1;
    std::vector<EntrantRow> called;
    for (const EntrantRow& entrant : among) {
        const int like = wanted.empty() ? 0 : likeness(client, entrant, wanted);
        if (like < best) continue;
        if (std::exchange(best, like) < like) called.clear();
        called.push_back(entrant);
    }
    return called;
}

std::string names_to_choose_from(const std::vector<EntrantRow>& entrants) {
    constexpr std::size_t kMostNamed = 8;
    std::vector<std::string> names;
    for (const EntrantRow& entrant : entrants) {
        if (names.size() < kMostNamed) names.push_back(entrant.name);
    }
    return join_choices(names);
}

Result<EntrantRow> find_entrant(Client& client, const std::vector<EntrantRow>& among,
                                const std::string& who) {
    if (trim(who).empty()) return Error{"say whom, by their name"};
    const std::vector<EntrantRow> called = entrants_called(client, among, who);
    if (called.size() == 1) return called.front();
    const std::string shown = clipped(printable(who), 60);
    if (called.empty()) return Error{fmt::format("nobody there is called \"{}\"", shown)};
    return Error{fmt::format("\"{}\" could be {}", shown, names_to_choose_from(called))};
}

bool is_namesakes_number(std::string_view ending) {
    return ending.starts_with(' ') && parse_int(ending.substr(1), 2, 9999);
}

Result<EntrantRow> find_entrant_for_sure(Client& client, const std::vector<EntrantRow>& among,
                                         const std::string& who) {
    const std::string wanted = folded(trim(who));
    for (const EntrantRow& entrant : among) {
        if (folded(entrant.name) + " 1" == wanted) return entrant;
    }
    auto found = find_entrant(client, among, who);
    if (!found || folded(found->name) != wanted) return found;
    std::vector<std::string> names{found->name + " 1"};
    for (const EntrantRow& entrant : among) {
        const std::string name = folded(entrant.name);
        if (name.starts_with(wanted) && is_namesakes_number(name.substr(wanted.size())))
            names.push_back(entrant.name);
    }
    if (names.size() == 1) return found;
    return Error{fmt::format("\"{}\" could be {}", found->name, join_choices(names))};
}

}  // namespace ldb::app
