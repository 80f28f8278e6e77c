ldb_part(ldb_render_text text/diagram.cpp text/match_writer.cpp text/transcript.cpp
    USES ldb_game_words)

find_package(PNG REQUIRED)
ldb_library(ldb_picture picture/board_scene.cpp picture/outlines.cpp picture/png.cpp picture/svg.cpp
    USES ldb_rules
    HIDES PNG::PNG)

find_package(ZLIB REQUIRED)
find_package(nlohmann_json REQUIRED)

# web_page(NAME PAGE PARTS...) makes NAME.inc, and sets NAME to its path.
function(web_page name page)
    set(script ${PROJECT_SOURCE_DIR}/cmake/web_page.cmake)
    set(${name} ${CMAKE_CURRENT_BINARY_DIR}/${name}.inc)
    list(JOIN ARGN " " parts)
    add_custom_command(OUTPUT ${${name}} DEPENDS ${page} ${ARGN} ${script}
        WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} VERBATIM
        COMMAND ${CMAKE_COMMAND} -DPAGE=${page} -DPARTS=${parts} -DOUTPUT=${${name}} -P ${script})
    set(${name} ${${name}} PARENT_SCOPE)
endfunction()

set(board play/board.css play/rules.js play/geometry.js play/shapes.js play/board.js play/dom.js)
web_page(play_page play/page.html play/page.css ${board}
    play/draft.js play/fragment.js play/reply.js play/memory.js play/replay.js play/marks.js
    play/input.js play/words.js play/table.js play/receipt.js play/answers.js play/page.js)
web_page(match_frame review/match.html ${board} review/match.css
    review/steps.js review/arrows.js review/viewer.js)
ldb_library(ldb_link GLUE link/match_frame.cpp link/play_page.cpp link/turn_link.cpp
    ${play_page} ${match_frame}
    USES ldb_record
    HIDES nlohmann_json::nlohmann_json ZLIB::ZLIB)
target_include_directories(ldb_link SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

ldb_part(ldb_render
    mail/guest_html.cpp
    pages/board_svg.cpp pages/event_charts.cpp pages/event_pages.cpp pages/match_page.cpp
    pages/club_site.cpp pages/event_bracket.cpp pages/event_parts.cpp pages/event_standings.cpp
    pages/anki_cards.cpp pages/match_errors.cpp pages/match_games.cpp pages/match_parts.cpp
    pages/page_frame.cpp
    USES ldb_game_words ldb_link ldb_picture ldb_study)
