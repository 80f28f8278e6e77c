// What every published page of a club has around its content.
#pragma once

#include <cstdint>
#include <string>

namespace ldb::render {

struct PageContent {
    // Plain text.
    std::string title;
    // The class of its body.
    std::string kind;
    // CSS to follow the common sheet.
    std::string style;
    std::string header;
    std::string main;
};

std::string framed_html(const PageContent& content);
// For the header, since the scores below are only as fresh as this.
std::string written_html(std::int64_t time);

}  // namespace ldb::render
