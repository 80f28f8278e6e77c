find_package(PkgConfig REQUIRED)
pkg_check_modules(SODIUM REQUIRED IMPORTED_TARGET libsodium)

ldb_library(ldb_protocol
    armor.cpp chain.cpp codec.cpp crypto.cpp log.cpp packet.cpp state.cpp sync.cpp terms.cpp
    USES ldb_rules
    HIDES PkgConfig::SODIUM)
# In every kind of build, since each move walks a whole chain.
set_source_files_properties(chain.cpp crypto.cpp PROPERTIES COMPILE_OPTIONS -O2)
