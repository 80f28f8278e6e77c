find_package(PkgConfig REQUIRED)
pkg_check_modules(ICU REQUIRED IMPORTED_TARGET icu-uc)
pkg_check_modules(UCHARDET REQUIRED IMPORTED_TARGET uchardet)

ldb_library(ldb_base
    address.cpp characters.cpp charset.cpp charset_guess.cpp dates.cpp duration.cpp encodings.cpp
    files.cpp html_text.cpp pipe.cpp printable.cpp quoted_printable.cpp rtf.cpp shell.cpp
    terminal_loan.cpp text.cpp wakeup.cpp
    HIDES PkgConfig::ICU PkgConfig::UCHARDET Threads::Threads)
# ICU's C++ part is slow to compile.
target_compile_definitions(ldb_base PRIVATE U_SHOW_CPLUSPLUS_API=0)
