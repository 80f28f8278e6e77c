#include "render/pages/page_frame.h"

#include "base/format.h"
#include "base/html_text.h"
#include "render/pages/event_page_style.h"
#include "render/pages/event_parts.h"

namespace ldb::render {

std::string framed_html(const PageContent& content) {
    // A row of a board's points, as wide as any window.
    constexpr std::string_view kPoints =
        R"(<svg class="points" aria-hidden="true"><pattern id="points" width="44" height="26" )"
        R"(patternUnits="userSpaceOnUse"><path d="M0 0h22L11 26z"/><path d="M22 0h22L33 26z" )"
        R"(opacity=".4"/></pattern><rect width="100%" height="26" fill="url(#points))"
        R"("/></svg>)";
    return fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="generator" content="ldb">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{}</title>
<style>{}{}</style>
</head>
<body class="{}">
<header>{}<div>
{}</div></header>
<main>
{}</main>
<footer>Played by mail with ldb, Long Distance Backgammon.</footer>
</body>
</html>
)",
                       escaped_html(content.title), kPageStyle, content.style, content.kind,
                       kPoints, content.header, content.main);
}

std::string written_html(std::int64_t time) {
    const std::string when = date_and_time_of(time);
    return when.empty() ? "" : fmt::format("<p>Written {}</p>\n", when);
}

}  // namespace ldb::render
