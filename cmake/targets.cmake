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
if(LDB_FUZZ)
    add_compile_options(-fsanitize=fuzzer-no-link)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # False alarms inside std::string and std::optional (GCC bugs 105329 and 80635).
    add_compile_options(-Wno-restrict -Wno-maybe-uninitialized)
endif()

# ldb_library(NAME SOURCES... [USES public dependencies...] [HIDES private ones...])
function(ldb_library name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;HIDES")
    add_library(${name} STATIC ${arg_UNPARSED_ARGUMENTS})
    target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR})
    target_link_libraries(${name} PUBLIC ${arg_USES} PRIVATE fmt::fmt ${arg_HIDES})
endfunction()
