#include "cli/files/overwriting.h"

#include "base/files.h"
#include "base/printable.h"
#include "render/link/play_page.h"
#include "render/pages/anki_cards.h"
#include "render/pages/board_svg.h"
#include "render/pages/event_pages.h"
#include "render/pages/match_page.h"
#include "render/text/match_writer.h"

namespace ldb::cli {

bool is_foreign_file(const std::string& path) {
    constexpr std::size_t kLargestExport = 256 * kMegabyte;
    const auto status = status_of(path);
    if (!status || status->kind != FileStatus::Kind::file || status->size == 0) return false;
    const auto text = read_file(path, kLargestExport);
    return !text || !(render::is_written_match(*text) || render::is_event_page(*text) ||
                      render::is_match_page(*text) || render::is_position_svg(*text) ||
                      render::is_play_page(*text) || render::is_anki_cards(*text));
}

Status check_overwriting(const std::string& path, const Options& options) {
    if (options.has("force") || !is_foreign_file(path)) return {};
    return Error{printable(path) +
                 " was not written by ldb and is left as it is; write elsewhere, or add -force"};
}

}  // namespace ldb::cli
