find_package(PkgConfig REQUIRED)
pkg_check_modules(SODIUM REQUIRED IMPORTED_TARGET libsodium)

ldb_library(ldb_protocol
    armor.cpp body.cpp chain.cpp clock.cpp codec.cpp crypto.cpp lateness.cpp log.cpp pauses.cpp packet.cpp state.cpp
    sync.cpp terms.cpp
    USES ldb_club ldb_rules
    HIDES PkgConfig::SODIUM)
# In every kind of build, since each new table walks a whole chain.
target_compile_options(ldb_protocol PRIVATE -O1)
