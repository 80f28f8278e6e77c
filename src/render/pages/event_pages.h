// An event as static web pages, with no addresses, no scripts and no requests for other files.
#pragma once

#include <string>
#include <vector>

#include "club/event_view.h"

namespace ldb::render {

struct Page {
    std::string file;
    std::string html;
};

// What the folder above an event's holds. The event's pages link back to a front page.
enum class Above { nothing, front_page };

// Always index.html, results.html and ratings.html, so publishing again leaves nothing stale.
std::vector<Page> render_pages(const club::EventView& view, Above above = Above::nothing);

// Whether any release of ldb wrote this as one of them, or as a club's front page.
bool is_event_page(std::string_view text);

}  // namespace ldb::render
