# Compiler flags, and the one way a library is declared.

# Designated initializers that leave members at their defaults are the house style.
add_compile_options(-Wall -Wextra -Wconversion -Wshadow -Wno-missing-field-initializers)
if(LDB_WERROR)
    add_compile_options(-Werror)
endif()
if(LDB_SANITIZE OR LDB_FUZZ)
    add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all
                        -fno-omit-frame-pointer)
    add_compile_definitions(_GLIBCXX_ASSERTIONS)
    add_link_options(-fsanitize=address,undefined)
endif()
if(LDB_SANITIZE)
    add_compile_options(-O1)
    # The tests start ldb thousands of times, and the checks bring a million addresses that would
    # each time be relocated or looked up.
    add_link_options(-no-pie "$<$<CXX_COMPILER_ID:GNU>:-static-libasan;-static-libubsan>")
endif()
if(LDB_FUZZ)
    add_compile_options(-fsanitize=fuzzer-no-link)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # False alarms inside std::string and std::optional (GCC bugs 105329 and 80635).
    add_compile_options(-Wno-restrict -Wno-maybe-uninitialized)
endif()

# Most of a file's time goes on the standard library's headers and templates, so the files of a
# target are compiled as one. Their private names must therefore differ.
option(CMAKE_UNITY_BUILD "Compile the files of each target together" ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    # On such large units g++ otherwise spends an eighth of its time on collecting its garbage.
    add_compile_options(--param=ggc-min-expand=400)
endif()

# ldb_library(NAME [GLUE] SOURCES... [USES public dependencies...] [HIDES private ones...])
# GLUE is for code that mostly waits for a disk or a person: it is optimized only lightly.
function(ldb_library name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "GLUE" "" "USES;HIDES")
    add_library(${name} STATIC ${arg_UNPARSED_ARGUMENTS})
    target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR})
    target_link_libraries(${name} PUBLIC ${arg_USES} PRIVATE fmt::fmt ${arg_HIDES})
    if(arg_GLUE)
        target_compile_options(${name} PRIVATE $<$<CONFIG:Release>:-O1>)
    endif()
endfunction()

# ldb_part(NAME SOURCES... USES dependencies...)
# Its files are compiled with those of each target that names it under HIDES. That saves reading
# the same headers again, and a fuzzer or a test can still have the part without the rest.
function(ldb_part name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES")
    add_library(${name} INTERFACE)
    target_sources(${name} INTERFACE ${arg_UNPARSED_ARGUMENTS})
    target_link_libraries(${name} INTERFACE ${arg_USES} fmt::fmt)
endfunction()
