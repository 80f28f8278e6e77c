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

// Always index.html, results.html and ratings.html, so publishing again leaves nothing stale.
std::vector<Page> render_pages(const club::EventView& view);

// Whether any release of ldb wrote this as one of them.
bool is_event_page(std::string_view text);

}  // namespace ldb::render
