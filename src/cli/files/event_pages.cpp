#include "cli/files/event_pages.h"

#include <algorithm>
#include <filesystem>
#include <set>

#include "app/club/views.h"
#include "base/files.h"
#include "base/format.h"
#include "base/printable.h"
#include "base/text.h"
#include "cli/console/console.h"
#include "cli/files/overwriting.h"
#include "render/pages/club_site.h"
#include "render/pages/event_pages.h"

namespace ldb::cli {
namespace {

using PagePath = std::filesystem::path;

std::string resolved_folder(const PagePath& folder) {
    std::error_code failure;
    // The dot makes a path end alike whether or not it was given with a slash.
    const PagePath whole = std::filesystem::absolute(folder / ".", failure);
    const PagePath resolved = std::filesystem::weakly_canonical(whole, failure);
    return (resolved.has_filename() ? resolved : resolved.parent_path()).string();
}

// Empty if there is none.
std::string page_now_at(const PagePath& path) {
    constexpr std::size_t kLargestPage = 256 * kMegabyte;
    const auto status = status_of(path.string());
    if (!status || status->kind != FileStatus::Kind::file) return "";
    auto text = read_file(path.string(), kLargestPage);
    return text ? std::move(*text) : "";
}

// Whether one of the two is a front page, and the other an event's.
bool changes_kind(std::string_view old, const render::Page& page) {
    return render::is_event_page(old) &&
           render::is_front_page(old) != render::is_front_page(page.html);
}

render::Above above_folder(const std::string& folder) {
    const PagePath parent = PagePath{resolved_folder(folder)}.parent_path();
    return render::is_front_page(page_now_at(parent / "index.html")) ? render::Above::front_page
                                                                     : render::Above::nothing;
}

bool has_pages_in(app::Client& client, const app::StoredEvent& event, const PagePath& folder) {
    const std::string index = page_now_at(folder / "index.html");
    return std::ranges::count(places_published(client, event), resolved_folder(folder)) > 0 &&
           render::is_event_page(index) && !render::is_front_page(index);
}

PagePath subfolder_for(const app::StoredEvent& event, const PagePath& site) {
    return site / render::folder_for_event(event.row.name, event.row.id);
}

render::Site site_with(app::Client& client, const std::vector<app::StoredEvent>& events) {
    render::Site site{.director = client.settings.my_name,
                      .address = client.settings.my_address.text(),
                      .ratings = rating_list(client),
                      .now = client.now()};
    for (const app::StoredEvent& event : events) {
        site.events.push_back(
            {render::folder_for_event(event.row.name, event.row.id), view_of(client, event)});
    }
    return site;
}

Status check_room_for(const render::Page& page, const PagePath& path, const Options& options) {
    const std::string above = nearest_existing(folder_of(path.string()));
    if (!is_folder(above))
        return Error{printable(above) + " is not a folder; move it away, or write elsewhere"};
    if (is_folder(path.string()))
        return Error{printable(path.string()) + " is a folder; move it away, or write elsewhere"};
    if (!options.has("force") && changes_kind(page_now_at(path), page)) {
        return Error{fmt::format(
            "{} is {} and is left as it is; write elsewhere, or add -force",
            printable(path.string()),
            render::is_front_page(page.html) ? "an event's page" : "the club's front page")};
    }
    return check_overwriting(path.string(), options);
}

// -event may have put one event's pages where the site would put another's.
Status check_subfolders(app::Client& client, const std::vector<app::StoredEvent>& events,
                        const std::string& site) {
    for (const app::StoredEvent& event : events) {
        const PagePath folder = subfolder_for(event, site);
        for (const app::StoredEvent& other : events) {
            if (other.row.id == event.row.id || !has_pages_in(client, other, folder)) continue;
            return Error{fmt::format(
                "{} has the pages of {}, where those of {} belong; write "
                "elsewhere, or add -force",
                printable(folder.string()), printable(other.row.name), printable(event.row.name))};
        }
    }
    return {};
}

Status write_pages(const std::vector<render::Page>& pages, const std::string& folder,
                   const Options& options) {
    if (folder.empty()) return Error{"-publish needs the name of a folder"};
    for (const render::Page& page : pages) {
        if (Status room = check_room_for(page, PagePath{folder} / page.file, options); !room)
            return room;
    }
    for (const render::Page& page : pages) {
        const PagePath path = PagePath{folder} / page.file;
        std::error_code failure;
        std::filesystem::create_directories(path.parent_path(), failure);
        if (failure)
            return Error{fmt::format("{}: {}", path.parent_path().string(), failure.message())};
        if (Status written = replace_file(path.string(), page.html, Access::ordinary); !written)
            return written;
    }
    return {};
}

// Only those that are still there, and still what ldb wrote. Returns whether any was.
bool renew_pages(const std::vector<render::Page>& pages, const std::string& folder) {
    bool has_any = false;
    for (const render::Page& page : pages) {
        const std::string path = folder + '/' + page.file;
        if (!status_of(path) || is_foreign_file(path) || changes_kind(page_now_at(path), page))
            continue;
        const Status written = replace_file(path, page.html, Access::ordinary);
        if (!written) warn(written.error().message);
        has_any = has_any || written;
    }
    return has_any;
}

}  // namespace

Status publish_event(app::Client& client, const app::StoredEvent& event, const std::string& folder,
                     const Options& options) {
    const auto pages = render::render_pages(view_of(client, event), above_folder(folder));
    if (Status written = write_pages(pages, folder, options); !written) return written;
    note_published(client, event, resolved_folder(folder));
    print_line(fmt::format("Wrote the pages; the first is {}.",
                           (PagePath{folder} / "index.html").string()));
    return {};
}

Status publish_site(app::Client& client, const std::string& folder, const Options& options) {
    const std::vector<app::StoredEvent> events = events_directed(client);
    if (!options.has("force")) {
        if (Status free = check_subfolders(client, events, folder); !free) return free;
    }
    if (Status written = write_pages(render_site(site_with(client, events)), folder, options);
        !written)
        return written;
    note_site_published(client, resolved_folder(folder));
    for (const app::StoredEvent& event : events)
        note_published(client, event, resolved_folder(subfolder_for(event, folder)));
    print_line(fmt::format(
        "Wrote the front page, {}{}.", (PagePath{folder} / "index.html").string(),
        events.empty() ? "" : ", and the pages of " + count_of(std::ssize(events), "event")));
    if (client.settings.my_address.empty())
        warn("the front page has no links to write to you, since myaddr is not set");
    return {};
}

void republish_events(app::Client& client) {
    const std::vector<app::StoredEvent> events = events_directed(client);
    // The events' folders that have been renewed along with their site.
    std::set<std::string> renewed;
    for (const std::string& folder : sites_published(client)) {
        // An event that has been created or taken down since is not published unasked.
        std::vector<app::StoredEvent> there;
        for (const app::StoredEvent& event : events) {
            if (has_pages_in(client, event, subfolder_for(event, folder))) there.push_back(event);
        }
        if (!render::is_front_page(page_now_at(PagePath{folder} / "index.html")) ||
            !renew_pages(render_site(site_with(client, there)), folder))
            continue;
        print_line(fmt::format("Wrote the pages in {} anew.", folder));
        for (const app::StoredEvent& event : there)
            renewed.insert(resolved_folder(subfolder_for(event, folder)));
    }
    for (const app::StoredEvent& event : events) {
        for (const std::string& folder : places_published(client, event)) {
            if (renewed.contains(folder)) continue;
            if (renew_pages(render::render_pages(view_of(client, event), above_folder(folder)),
                            folder))
                print_line(fmt::format("Wrote the pages in {} anew.", folder));
        }
    }
}

}  // namespace ldb::cli
