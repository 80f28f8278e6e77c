#include "app/home/audit.h"

#include "app/table/history.h"
#include "base/files.h"
#include "base/format.h"
#include "base/text.h"
#include "render/text/transcript.h"

namespace ldb::app {
namespace {

// A table's transcript in pieces, to which later play only adds.
std::vector<std::string> pieces_of(const record::Match& match) {
    std::vector<std::string> pieces;
    for (std::size_t index = 0; index < match.games.size(); ++index) {
        const record::Game& game = match.games[index];
        pieces.push_back(render::transcribe_start(match, index));
        for (const record::Move& move : game.moves) {
            pieces.push_back(render::transcribe_move(match, move));
        }
        if (game.outcome) pieces.push_back(render::transcribe_outcome(match, game));
    }
    return pieces;
}

}  // namespace

Status write_audit(Client& client, const std::string& id) {
    store::Transaction transaction{client.database};
    if (!store::find_table(client.database, id)) return {};
    Table table = load_table(client, id);
    const std::vector<std::string> pieces = pieces_of(match_of(table));
    const int count = static_cast<int>(pieces.size());
    if (count == table.row.audited) return {};

    std::string text = count < table.row.audited ? "Moves were taken back.\n" : "";
    for (int i = table.row.audited; i < count; ++i) text += pieces[static_cast<std::size_t>(i)];
    // Tables take turns in the one file, so each line says whose it is.
    std::string lines;
    for (const std::string_view line : split_lines(text)) {
        if (!line.empty()) lines += fmt::format("{}  {}\n", short_id(id), line);
    }
    if (Status written = append_to_file(client.settings.audit_file, lines); !written) {
        return written;
    }
    table.row.audited = count;
    store::put_table(client.database, table.row);
    transaction.commit();
    return {};
}

}  // namespace ldb::app
