find_package(nlohmann_json 3 REQUIRED)

add_executable(ldb
    back_office.cpp chooser.cpp coaching.cpp console.cpp control.cpp daemon.cpp demo.cpp
    first_run.cpp json.cpp mail_commands.cpp main.cpp match_source.cpp options.cpp
    reader_commands.cpp replay.cpp reports.cpp rounds.cpp sitting.cpp start.cpp views.cpp)
target_link_libraries(ldb PRIVATE
    ldb_app ldb_tui fmt::fmt nlohmann_json::nlohmann_json Threads::Threads)
target_compile_definitions(ldb PRIVATE LDB_VERSION="${PROJECT_VERSION}")
set_target_properties(ldb PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
