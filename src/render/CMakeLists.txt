# On its own, so that the client and a fuzzer can have it without the engine's pages.
ldb_library(ldb_render_text text/diagram.cpp text/match_writer.cpp text/transcript.cpp
    USES ldb_game_words)

ldb_library(ldb_render GLUE
    mail/board_html.cpp mail/guest_html.cpp mail/html_text.cpp
    pages/board_svg.cpp pages/event_charts.cpp pages/event_pages.cpp pages/match_page.cpp
    USES ldb_club ldb_render_text ldb_study)
