# Has release 33c7eef compile the files of each target together, but for those whose names clash.
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

function(compile_alone)
    foreach(source ${ARGN})
        cmake_path(GET source PARENT_PATH folder)
        set_source_files_properties(${source} DIRECTORY ${folder} PROPERTIES
            SKIP_UNITY_BUILD_INCLUSION ON)
    endforeach()
endfunction()
cmake_language(DEFER CALL compile_alone
    mail/imap_response.cpp src/app/people_file.cpp src/app/doctor.cpp
    src/app/postman.cpp src/app/workspace.cpp src/engine/evaluator.cpp src/record/foreign.cpp)
