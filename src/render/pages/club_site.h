// A club as a static site: a front page, and each event's pages in a subfolder.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "club/event_view.h"
#include "render/pages/event_pages.h"

namespace ldb::render {

struct Site {
    struct Event {
        std::string folder;
        club::EventView view;
    };

    std::string director;
    // The director's, and the only one that is published. With none there are no links to write.
    std::string address;
    std::vector<Event> events;
    // The highest first.
    std::vector<club::RatedPlayer> ratings;
    std::int64_t now = 0;
};

// "spring-cup", which is safe in a path and in a link. It depends on no other event, so a link to
// it lasts. A name that this does not spell out in full gains part of the id:
// "spring-cup_3fa2c1d0".
std::string folder_for_event(std::string_view name, std::string_view id);

// Every file of the site, by its path within the site's folder.
std::vector<Page> render_site(const Site& site);

bool is_front_page(std::string_view text);

}  // namespace ldb::render
