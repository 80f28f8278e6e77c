find_package(nlohmann_json 3 REQUIRED)

ldb_library(ldb_cli GLUE
    commands/analyze.cpp commands/daemon.cpp commands/engine_commands.cpp
    commands/event_commands.cpp commands/export.cpp commands/keep.cpp commands/mail_commands.cpp
    commands/member_commands.cpp commands/progress.cpp commands/reader_commands.cpp
    commands/report_commands.cpp commands/start.cpp commands/terms_options.cpp
    console/console.cpp
    files/club_access.cpp files/event_pages.cpp files/match_source.cpp files/opening.cpp
    files/overwriting.cpp files/page_file.cpp files/position_source.cpp files/studying.cpp
    json/event_json.cpp json/json.cpp json/ledger_json.cpp json/study_json.cpp
    options/options.cpp
    program/help.cpp program/option_table.cpp program/parser.cpp program/program.cpp
    screens/analysis_board.cpp screens/chooser.cpp screens/coach.cpp screens/control.cpp screens/demo.cpp screens/drill.cpp
    screens/event_screen.cpp screens/new_table.cpp screens/play_screen.cpp screens/replay.cpp
    screens/screens.cpp screens/table_list.cpp
    setup/account_questions.cpp setup/first_run.cpp setup/interview.cpp
    USES ldb_session ldb_tui
    HIDES nlohmann_json::nlohmann_json)
target_compile_definitions(ldb_cli PRIVATE LDB_VERSION="${PROJECT_VERSION}")

add_executable(ldb program/main.cpp)
target_link_libraries(ldb PRIVATE ldb_cli)
set_target_properties(ldb PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
