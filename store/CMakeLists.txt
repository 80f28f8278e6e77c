find_package(SQLite3 3.37 REQUIRED)

ldb_library(ldb_store
    backup.cpp jottings.cpp lock.cpp outbox.cpp packets.cpp people.cpp schema.cpp seed_file.cpp
    sqlite.cpp tables.cpp
    USES ldb_base
    HIDES SQLite::SQLite3)
