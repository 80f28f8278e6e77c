#include "cli/files/event_pages.h"

#include <filesystem>

#include "app/club/views.h"
#include "base/files.h"
#include "base/format.h"
#include "cli/console/console.h"
#include "cli/files/overwriting.h"
#include "render/pages/event_pages.h"

namespace ldb::cli {

Status publish_event(app::Client& client, const app::StoredEvent& event, const std::string& folder,
                     const Options& options) {
    const std::vector<render::Page> pages = render::render_pages(view_of(client, event));
    for (const render::Page& page : pages) {
        const std::filesystem::path path = std::filesystem::path{folder} / page.file;
        if (Status allowed = check_overwriting(path.string(), options); !allowed) return allowed;
    }
    std::error_code failure;
    std::filesystem::create_directories(folder, failure);
    if (failure) return Error{fmt::format("{}: {}", folder, failure.message())};
    for (const render::Page& page : pages) {
        if (Status written = replace_file(folder + '/' + page.file, page.html, Access::ordinary);
            !written)
            return written;
    }
    note_published(client, event, std::filesystem::weakly_canonical(folder, failure).string());
    print_line(fmt::format("Wrote the pages; the first is {}.",
                           (std::filesystem::path{folder} / "index.html").string()));
    return {};
}

void republish_events(app::Client& client) {
    for (const app::StoredEvent& event : events_directed(client)) {
        for (const std::string& folder : places_published(client, event)) {
            bool has_any = false;
            for (const render::Page& page : render::render_pages(view_of(client, event))) {
                const std::string path = folder + '/' + page.file;
                if (!status_of(path) || is_foreign_file(path)) continue;
                const Status written = replace_file(path, page.html, Access::ordinary);
                if (!written) warn(written.error().message);
                has_any = has_any || written;
            }
            if (has_any) print_line(fmt::format("Wrote the pages in {} anew.", folder));
        }
    }
}

}  // namespace ldb::cli
