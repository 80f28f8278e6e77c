find_package(nlohmann_json 3 REQUIRED)

ldb_library(ldb_cli GLUE
    account_questions.cpp analyze.cpp chooser.cpp coach.cpp console.cpp control.cpp daemon.cpp
    demo.cpp drill.cpp engine_commands.cpp event_commands.cpp event_json.cpp event_screen.cpp
    export.cpp first_run.cpp help.cpp interview.cpp json.cpp ledger_json.cpp mail_commands.cpp
    match_source.cpp new_table.cpp opening.cpp option_table.cpp options.cpp overwriting.cpp
    play_screen.cpp program.cpp progress.cpp reader_commands.cpp replay.cpp report_commands.cpp
    screens.cpp start.cpp study_json.cpp studying.cpp table_list.cpp terms_options.cpp
    USES ldb_session ldb_tui
    HIDES nlohmann_json::nlohmann_json)
target_compile_definitions(ldb_cli PRIVATE LDB_VERSION="${PROJECT_VERSION}")

add_executable(ldb main.cpp)
target_link_libraries(ldb PRIVATE ldb_cli)
set_target_properties(ldb PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
