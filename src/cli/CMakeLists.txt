find_package(nlohmann_json 3 REQUIRED)

ldb_library(ldb_cli GLUE
    account_questions.cpp chooser.cpp console.cpp control.cpp daemon.cpp demo.cpp
    engine_commands.cpp event_commands.cpp event_json.cpp event_screen.cpp first_run.cpp
    interview.cpp json.cpp mail_commands.cpp match_source.cpp opening.cpp options.cpp
    play_screen.cpp program.cpp reader_commands.cpp replay.cpp report_commands.cpp screens.cpp
    ledger_json.cpp start.cpp table_list.cpp terms_options.cpp
    USES ldb_session ldb_tui
    HIDES nlohmann_json::nlohmann_json)
target_compile_definitions(ldb_cli PRIVATE LDB_VERSION="${PROJECT_VERSION}")

add_executable(ldb main.cpp)
target_link_libraries(ldb PRIVATE ldb_cli)
set_target_properties(ldb PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
