#include "cli/files/club_access.h"

#include "cli/console/console.h"
#include "cli/files/opening.h"

namespace ldb::cli {

Status look_at_club(const Options& options, const std::function<Status(app::Client&)>& work) {
    if (Status read = read_first(options); !read) return read;
    const auto settings = load_settings();
    if (!settings) return settings.error();
    const auto workspace = app::Workspace::open(*settings);
    return workspace ? work((*workspace)->client()) : workspace.error();
}

}  // namespace ldb::cli
