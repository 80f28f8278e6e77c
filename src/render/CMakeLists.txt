ldb_part(ldb_render_text text/diagram.cpp text/match_writer.cpp text/transcript.cpp
    USES ldb_game_words)

ldb_part(ldb_render
    mail/board_html.cpp mail/guest_html.cpp mail/html_text.cpp
    pages/board_svg.cpp pages/event_charts.cpp pages/event_pages.cpp pages/match_page.cpp
    pages/club_site.cpp pages/event_bracket.cpp pages/event_parts.cpp pages/event_standings.cpp
    pages/page_frame.cpp
    USES ldb_game_words ldb_study)
