find_package(Catch2 REQUIRED)

ldb_library(ldb_test_support GLUE support/boards.cpp support/scratch.cpp
    USES ldb_rules fmt::fmt)
target_include_directories(ldb_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(ldb_test_support PRIVATE LDB_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
if(Catch2_VERSION VERSION_LESS 3)
    ldb_library(ldb_test_main support/main.cpp USES Catch2::Catch2)
    target_compile_options(ldb_test_main PRIVATE -O0)
else()
    add_library(ldb_test_main INTERFACE)
    target_link_libraries(ldb_test_main INTERFACE Catch2::Catch2WithMain)
endif()

# ldb_tests(FOLDER SOURCES... USES libraries...) makes FOLDER_tests from files in FOLDER.
function(ldb_tests folder)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES")
    list(TRANSFORM arg_UNPARSED_ARGUMENTS PREPEND ${folder}/)
    add_executable(${folder}_tests ${arg_UNPARSED_ARGUMENTS})
    target_link_libraries(${folder}_tests PRIVATE ldb_test_main ldb_test_support ${arg_USES})
    # Optimizing Catch2's macros takes far longer than running them.
    target_compile_options(${folder}_tests PRIVATE -O0)
    add_test(NAME ${folder} COMMAND ${folder}_tests)
    set_tests_properties(${folder} PROPERTIES LABELS unit
        SKIP_REGULAR_EXPRESSION "skipped: .*All tests passed")
endfunction()

ldb_tests(rules foregone_test.cpp ids_test.cpp plays_test.cpp scoring_test.cpp USES ldb_rules)

ldb_tests(mail folders_test.cpp gmime_test.cpp message_test.cpp providers_test.cpp reply_test.cpp
    robots_test.cpp scan_test.cpp send_test.cpp servers_test.cpp USES ldb_mail Threads::Threads)
find_package(PkgConfig QUIET)
if(PkgConfig_FOUND)
    pkg_check_modules(GMIME QUIET IMPORTED_TARGET gmime-3.0)
endif()
if(GMIME_FOUND)
    target_link_libraries(mail_tests PRIVATE PkgConfig::GMIME)
endif()
# The system's own Python is the one that has the system's aiosmtpd.
find_program(LDB_SYSTEM_PYTHON python3 HINTS /usr/bin)
add_test(NAME mail_servers COMMAND ${LDB_SYSTEM_PYTHON} -B
    ${CMAKE_CURRENT_SOURCE_DIR}/e2e/mail_stack.py $<TARGET_FILE:mail_tests> [servers])
set_tests_properties(mail_servers PROPERTIES SKIP_RETURN_CODE 77)
ldb_tests(engine analysis_test.cpp cube_model_test.cpp cube_test.cpp decisions_test.cpp
    evaluation_test.cpp rollout_test.cpp strength_test.cpp USES ldb_engine)

ldb_tests(base base_test.cpp USES ldb_base)
ldb_tests(protocol held_links_test.cpp lateness_test.cpp protocol_test.cpp USES ldb_protocol)
ldb_tests(club entrants_test.cpp log_test.cpp pairing_test.cpp showing_test.cpp standings_test.cpp
    exports_test.cpp pages_test.cpp USES ldb_render)
ldb_tests(app files_test.cpp guest_choices_test.cpp guest_links_test.cpp guest_words_test.cpp
    USES ldb_app)
ldb_tests(store migrations_test.cpp fields_test.cpp USES ldb_store)
ldb_library(ldb_world GLUE sim/club.cpp sim/world.cpp USES ldb_session ldb_test_support)
ldb_tests(sim accounts_test.cpp clocks_test.cpp computers_test.cpp dice_test.cpp faults_test.cpp
    pairing_by_hand_test.cpp stories_test.cpp timed_runs_test.cpp
    upkeep_test.cpp variants_test.cpp USES ldb_world)
ldb_tests(events absence_test.cpp corrections_test.cpp deputy_test.cpp events_test.cpp
    members_test.cpp refereeing_test.cpp requests_test.cpp results_test.cpp
    seats_test.cpp senders_test.cpp waiting_test.cpp USES ldb_world)
ldb_tests(session engine_turns_test.cpp letters_test.cpp notices_test.cpp sending_test.cpp
    shortcuts_test.cpp sitting_test.cpp tapping_test.cpp USES ldb_world)
ldb_tests(cli event_json_test.cpp json_test.cpp options_test.cpp USES ldb_cli ldb_world)
ldb_tests(tui event_screen_test.cpp move_entry_test.cpp original_screen_test.cpp
    standard_screen_test.cpp study_screens_test.cpp USES ldb_tui ldb_engine)
ldb_tests(study problems_test.cpp study_test.cpp verdict_test.cpp USES ldb_study)

find_package(ZLIB REQUIRED)
ldb_library(ldb_xg_writer GLUE record/xg_writer.cpp USES ldb_record ldb_test_support HIDES ZLIB::ZLIB)
ldb_tests(record reader_test.cpp writer_test.cpp xg_test.cpp USES ldb_render_text ldb_xg_writer)
if(LDB_TOOLS)
    target_sources(engine_tests PRIVATE engine/trainer_test.cpp)
    target_link_libraries(engine_tests PRIVATE ldb_trainer)
endif()

add_test(NAME layers COMMAND ${LDB_SYSTEM_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/layers.py -v)

# These drive the real program.
set(programs events play options screen standard study daemon guest replies dice account folder setup)
list(APPEND programs providers club site collection)
# The library of faketime and that of ASan each want to be loaded first.
if(NOT LDB_SANITIZE)
    list(APPEND programs clocks fixtures absence)
    # These test JavaScript.
    list(APPEND programs page match_page)
endif()
foreach(name ${programs})
    add_test(NAME e2e_${name} COMMAND ${LDB_SYSTEM_PYTHON} -B -m unittest -v test_${name}
        WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/e2e)
    set_tests_properties(e2e_${name} PROPERTIES ENVIRONMENT LDB=$<TARGET_FILE:ldb> TIMEOUT 2400
        SKIP_REGULAR_EXPRESSION "\nOK \\(skipped=")
endforeach()
