set(CURSES_NEED_NCURSES TRUE)
set(CURSES_NEED_WIDE TRUE)
find_package(Curses REQUIRED)

ldb_library(ldb_tui GLUE
    board_editor.cpp board_view.cpp canvas.cpp control_screen.cpp dialogs.cpp event_screen.cpp
    game_screen.cpp line_editor.cpp menu.cpp pages.cpp replay_screen.cpp replay_view.cpp
    table_view.cpp terminal.cpp turn_editor.cpp
    USES ldb_club ldb_record
    HIDES ${CURSES_LIBRARIES})
target_include_directories(ldb_tui SYSTEM PRIVATE ${CURSES_INCLUDE_DIRS})
