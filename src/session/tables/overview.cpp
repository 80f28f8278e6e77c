#include "session/tables/overview.h"

#include "app/home/workspace.h"
#include "app/notices/troubles.h"
#include "app/play/engine_turns.h"
#include "app/table/people.h"
#include "session/mail/outbox_report.h"

namespace ldb::session {
namespace {

Contact contact_for(const store::Person& person) {
    const auto key = protocol::Key::parse(person.key);
    return {person.alias, person.address, person.new_address, key ? fingerprint(*key) : ""};
}

}  // namespace

Result<Overview> Overview::open(const app::Settings& settings) {
    auto database = open_for_reading(settings);
    if (!database) return database.error();
    // A script that waits for its turn must get it, even if ldb was killed while it was thinking.
    // Without the key the list is still true.
    if (app::is_computer_to_move(*database)) std::ignore = app::Workspace::open(settings);
    return Overview{settings, std::make_unique<store::Database>(std::move(*database))};
}

std::vector<app::Listed> Overview::tables() const {
    return list_tables(database_, settings_, now_());
}

std::optional<app::Listed> Overview::table(const std::string& id) const {
    const store::Transaction reading{database_, store::Transaction::Purpose::read};
    if (!store::find_table(database_, id)) return std::nullopt;
    return list_table(database_, settings_, id, now_());
}

bool Overview::has_tables() const {
    return !store::tables_starting(database_, "", 1).empty();
}

std::vector<std::string> Overview::open_tables() const {
    std::vector<std::string> ids;
    for (store::Summary& summary : store::all_summaries(database_)) {
        if (summary.waiting != store::Waiting::nobody) ids.push_back(std::move(summary.id));
    }
    return ids;
}

std::vector<std::string> Overview::tables_for_me() const {
    return store::tables_for_me(database_);
}

Result<std::string> Overview::find_table(const std::string& name) const {
    return app::find_game(database_, name);
}

app::Standings Overview::standings() const {
    return app::standings(database_);
}

std::string Overview::outbox() const {
    return describe_outbox(database_);
}

std::vector<std::string> Overview::troubles() const {
    return describe_troubles(database_);
}

std::vector<std::string> Overview::stuck_messages() const {
    std::vector<std::string> lines = app::troubles(database_, app::Trouble::stuck);
    for (std::string& line : app::troubles(database_, app::Trouble::beside))
        lines.push_back(std::move(line));
    return lines;
}

std::vector<Contact> Overview::contacts() const {
    std::vector<Contact> contacts;
    for (const store::Person& person : store::all_people(database_)) {
        if (!person.address.empty()) contacts.push_back(contact_for(person));
    }
    return contacts;
}

Result<Contact> Overview::find_contact(const std::string& alias) const {
    const auto person = app::find_by_alias(database_, alias);
    if (!person) return person.error();
    return contact_for(*person);
}

}  // namespace ldb::session
