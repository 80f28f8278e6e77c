// The club's members. Their names and addresses are on cards, which travel beside the log and are
// no part of it, so that they can be changed and erased.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "app/club/event.h"
#include "store/club.h"

namespace ldb::app {

using store::MemberRow;

// What a member who has been forgotten is called.
inline constexpr std::string_view kFormerMember = "Former member";
inline constexpr std::size_t kLongestMembersName = 60;

// Stored as in store/fields.h.
struct Card {
    std::string member;
    std::string name;
    std::string address;
    // As in store::Person.
    std::string my_address;
    std::string key;
    auto fields() { return std::tie(member, name, address, my_address, key); }
};

struct Member {
    club::MemberLine line;
    Card card;

    [[nodiscard]] const std::string& root() const {
        return line.merged_into.empty() ? line.id : line.merged_into;
    }
    // As against one who is forgotten, or has turned out to be another.
    [[nodiscard]] bool stands_alone() const {
        return !line.is_forgotten && line.merged_into.empty();
    }
};

Member member_from(Client& client, const MemberRow& row);

// The members as they would be after the record that is being decided on.
class MemberList {
public:
    explicit MemberList(Client& client);

    [[nodiscard]] const std::map<std::string, Member>& all() const { return members_; }
    [[nodiscard]] const Member& operator[](const std::string& id) const { return members_.at(id); }
    [[nodiscard]] const Member* with_address(const std::string& address) const;
    [[nodiscard]] const Member* with_name(const std::string& name) const;
    // Names are published, so none is an address, and no two are alike. Namesakes are told apart by
    // a number, which stays theirs.
    [[nodiscard]] std::string public_name(const std::string& id, std::string_view wanted) const;

    void put(Member member);
    [[nodiscard]] const std::set<std::string>& changed() const { return changed_; }

private:
    void index(const Member& member);

    std::map<std::string, Member> members_;
    std::map<std::string, std::string> by_address_;
    std::map<std::string, std::string> by_name_;
    std::set<std::string> changed_;
};

// For one who is first invited as that entrant.
std::string new_member_id(const StoredEvent& event, int number);

// Takes in the lines and cards of a record that counts.
void fold_members(Client& client, const club::Record& record, const std::vector<Card>& cards);
// Gives a director's entrant the name and the person of their member, and stores them.
void link_to_member(Client& client, EntrantRow& entrant);

// The member's own entries and those of all who have been merged into them, the latest last.
std::vector<EntrantRow> entries_of(Client& client, const std::string& member);
// Where they were last invited, since a member who has been merged may have two.
std::string address_of_member(Client& client, const MemberList& members, const std::string& id);
// All that must go when they are forgotten.
std::set<std::string> tables_of_member(Client& client, const std::string& member);
void erase_table_for_good(Client& client, const std::string& id);

}  // namespace ldb::app
