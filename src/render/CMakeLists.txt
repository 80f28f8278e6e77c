ldb_part(ldb_render_text text/diagram.cpp text/match_writer.cpp text/transcript.cpp
    USES ldb_game_words)

find_package(PNG REQUIRED)
ldb_library(ldb_picture picture/board_scene.cpp picture/outlines.cpp picture/png.cpp picture/svg.cpp
    USES ldb_rules
    HIDES PNG::PNG)

find_package(ZLIB REQUIRED)
find_package(nlohmann_json REQUIRED)
file(GLOB page_sources CONFIGURE_DEPENDS play/*)
set(page_script ${PROJECT_SOURCE_DIR}/cmake/play_page.cmake)
set(page ${CMAKE_CURRENT_BINARY_DIR}/play_page.inc)
add_custom_command(OUTPUT ${page} DEPENDS ${page_sources} ${page_script}
    COMMAND ${CMAKE_COMMAND} -DSOURCE=${CMAKE_CURRENT_SOURCE_DIR}/play -DOUTPUT=${page}
        -P ${page_script})
ldb_library(ldb_link GLUE link/play_page.cpp link/turn_link.cpp ${page}
    USES ldb_record
    HIDES nlohmann_json::nlohmann_json ZLIB::ZLIB)
target_include_directories(ldb_link SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

ldb_part(ldb_render
    mail/guest_html.cpp
    pages/board_svg.cpp pages/event_charts.cpp pages/event_pages.cpp pages/match_page.cpp
    pages/club_site.cpp pages/event_bracket.cpp pages/event_parts.cpp pages/event_standings.cpp
    pages/page_frame.cpp
    USES ldb_game_words ldb_link ldb_picture ldb_study)
