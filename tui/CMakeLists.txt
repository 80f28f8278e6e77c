set(CURSES_NEED_NCURSES TRUE)
set(CURSES_NEED_WIDE TRUE)
find_package(Curses REQUIRED)

ldb_library(ldb_tui GLUE
    board/board_geometry.cpp board/board_in_letters.cpp board/board_in_shapes.cpp
    board/board_view.cpp board/shapes.cpp
    editions/original.cpp editions/standard.cpp
    entry/checker_first_editor.cpp entry/die_first_editor.cpp entry/turn_editor.cpp
    entry/typed_entry.cpp
    screens/analysis_screen.cpp screens/board_editor.cpp screens/control_screen.cpp screens/drill_screen.cpp
    screens/event_screen.cpp screens/game_commands.cpp screens/game_screen.cpp
    screens/replay_screen.cpp screens/replay_view.cpp
    table/dialogs.cpp table/messages.cpp table/table_drawing.cpp table/text_screens.cpp
    terminal/canvas.cpp terminal/terminal.cpp
    widgets/command_box.cpp widgets/line_editor.cpp widgets/menu.cpp
    USES ldb_game_words
    HIDES ${CURSES_LIBRARIES})
target_include_directories(ldb_tui SYSTEM PRIVATE ${CURSES_INCLUDE_DIRS})
