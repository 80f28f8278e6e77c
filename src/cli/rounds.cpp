#include "cli/rounds.h"

#include <algorithm>

#include "cli/views.h"

namespace ldb::cli {

tui::TableView load_view(app::Client& client, const std::string& id) {
    const store::Transaction reading{client.database, store::Transaction::Purpose::read};
    return view_of(client, load_table(client, id), app::Plays::left_out);
}

std::vector<std::string> open_tables(store::Database& database) {
    std::vector<std::string> ids;
    for (store::Summary& summary : store::all_summaries(database)) {
        if (summary.waiting != store::Waiting::nobody) ids.push_back(std::move(summary.id));
    }
    return ids;
}

std::optional<std::string> next_among(const std::vector<std::string>& ids,
                                      const std::string& current) {
    const auto here = std::ranges::find(ids, current);
    if (ids.empty() || (ids.size() == 1 && here != ids.end())) return std::nullopt;
    return here == ids.end() || here + 1 == ids.end() ? ids.front() : *(here + 1);
}

std::string acknowledgement(rules::Verb verb) {
    using rules::Verb;
    if (verb == Verb::resend) return "mailing it again.";
    if (verb == Verb::last) return "the series will end; your next move says so.";
    return verb == Verb::leave ? "you have left the table." : "";
}

}  // namespace ldb::cli
