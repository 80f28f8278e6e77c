ldb_library(ldb_engine
    share_out.cpp
    analysis/analysis.cpp analysis/summary.cpp
    bearoff/bearoff.cpp
    cube/cube_model.cpp cube/match_equity.cpp
    net/evaluator.cpp net/inputs.cpp net/kernels.cpp net/network.cpp net/packed.cpp
    net/successors.cpp
    player/exhibition.cpp player/player.cpp
    rollout/rollout.cpp rollout/trial.cpp rollout/trial_dice.cpp
    search/cube_decision.cpp search/cube_nearness.cpp search/endgame.cpp search/lookahead.cpp
    search/search.cpp
    tables/built_in_files.cpp
    USES ldb_rules ldb_record HIDES Threads::Threads)
# In every kind of build: unoptimized, a single move takes seconds. Clang alone counts indexing by
# an int as a conversion, and points and plies are ints.
set(engine_options -O3 -fno-math-errno -ffp-contract=fast -Wno-sign-conversion)
target_compile_options(ldb_engine PRIVATE ${engine_options})

set(weights ${CMAKE_CURRENT_SOURCE_DIR}/net/weights.bin)
if(CMAKE_CROSSCOMPILING AND NOT CMAKE_CROSSCOMPILING_EMULATOR)
    # Nothing that this build makes can run here, so ldb makes each table when it first needs it.
    target_sources(ldb_engine PRIVATE bearoff/bearoff_table.cpp)
    set(built_in ${weights})
    set(built_in_names LDB_WEIGHTS="${weights}")
else()
    add_executable(write_tables
        bearoff/bearoff_table.cpp net/network.cpp net/packed.cpp tables/write_tables.cpp)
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
foreach(source bearoff/bearoff_table.cpp bearoff/bearoff_table.h net/network.cpp net/network.h
        net/packed.cpp net/packed.h net/weights.bin)
    file(SHA1 ${CMAKE_CURRENT_SOURCE_DIR}/${source} digest)
    string(APPEND digests ${digest})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source})
endforeach()
list(APPEND built_in_names LDB_DIGESTS="${digests}")
# Link-time optimization would part the assembler's labels from the code that uses them.
set_source_files_properties(tables/built_in_files.cpp PROPERTIES
    COMPILE_DEFINITIONS "${built_in_names}" COMPILE_OPTIONS -fno-lto OBJECT_DEPENDS "${built_in}")

if(LDB_TOOLS)
    add_subdirectory(trainer)
endif()
