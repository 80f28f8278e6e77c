add_subdirectory(engine)

add_executable(ldb-make-tables make_tables.cpp)
target_link_libraries(ldb-make-tables PRIVATE ldb_session fmt::fmt)

add_executable(ldb-bench-sittings sittings.cpp)
target_link_libraries(ldb-bench-sittings PRIVATE ldb_session fmt::fmt)

add_executable(ldb-bench-cheat cheat.cpp)
target_link_libraries(ldb-bench-cheat PRIVATE ldb_engine ldb_game_words fmt::fmt)

# These use the tests' simulation, and their writer of .xg files.
if(LDB_TESTS)
    add_executable(ldb-make-matches make_matches.cpp)
    target_link_libraries(ldb-make-matches PRIVATE ldb_engine ldb_render_text ldb_xg_writer fmt::fmt)

    add_executable(ldb-bench-club club.cpp)
    target_link_libraries(ldb-bench-club PRIVATE ldb_world fmt::fmt)
endif()
