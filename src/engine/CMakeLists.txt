ldb_library(ldb_engine
    analysis.cpp bearoff.cpp built_in_files.cpp cube_nearness.cpp endgame.cpp evaluator.cpp
    exhibition.cpp inputs.cpp kernels.cpp lookahead.cpp match_equity.cpp network.cpp packed.cpp
    player.cpp rollout.cpp search.cpp share_out.cpp stakes.cpp successors.cpp trial.cpp
    trial_dice.cpp
    USES ldb_rules ldb_record HIDES Threads::Threads)
# In every kind of build: unoptimized, a single move takes seconds. Clang alone counts indexing by
# an int as a conversion, and points and plies are ints.
set(engine_options -O3 -fno-math-errno -ffp-contract=fast -Wno-sign-conversion)
target_compile_options(ldb_engine PRIVATE ${engine_options})

set(weights ${CMAKE_CURRENT_SOURCE_DIR}/weights.bin)
if(CMAKE_CROSSCOMPILING AND NOT CMAKE_CROSSCOMPILING_EMULATOR)
    # Nothing that this build makes can run here, so ldb makes each table when it first needs it.
    target_sources(ldb_engine PRIVATE bearoff_table.cpp)
    set(built_in ${weights})
    set(built_in_names LDB_WEIGHTS="${weights}")
else()
    add_executable(write_tables bearoff_table.cpp network.cpp packed.cpp write_tables.cpp)
    target_link_libraries(write_tables PRIVATE ldb_base fmt::fmt)
    target_compile_options(write_tables PRIVATE -O1 -Wno-sign-conversion)
    set(packed ${CMAKE_CURRENT_BINARY_DIR}/packed.bin)
    set(bearoff ${CMAKE_CURRENT_BINARY_DIR}/bearoff.bin)
    set(built_in ${packed} ${bearoff})
    add_custom_command(OUTPUT ${built_in} COMMAND write_tables ${weights} ${built_in}
        DEPENDS write_tables ${weights})
    set(built_in_names LDB_PACKED="${packed}" LDB_BEAROFF="${bearoff}")
endif()
# A compiler cache does not look into files that the assembler takes in, so name what makes them.
foreach(source weights.bin bearoff_table.cpp bearoff_table.h network.cpp network.h packed.cpp
        packed.h)
    file(SHA1 ${CMAKE_CURRENT_SOURCE_DIR}/${source} digest)
    string(APPEND digests ${digest})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source})
endforeach()
list(APPEND built_in_names LDB_DIGESTS="${digests}")
# Link-time optimization would part the assembler's labels from the code that uses them.
set_source_files_properties(built_in_files.cpp PROPERTIES
    COMPILE_DEFINITIONS "${built_in_names}" COMPILE_OPTIONS -fno-lto OBJECT_DEPENDS "${built_in}")

if(LDB_TOOLS)
    add_subdirectory(trainer)
endif()
