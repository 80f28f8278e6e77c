find_package(SQLite3 3.37 REQUIRED)

ldb_library(ldb_store GLUE
    agenda.cpp annotations.cpp backup.cpp club.cpp erasure.cpp events.cpp facts.cpp fields.cpp
    folder.cpp lock.cpp marks.cpp migrations.cpp notices.cpp outbox.cpp packets.cpp people.cpp
    schema.cpp seats.cpp seed_file.cpp sent.cpp sqlite.cpp study.cpp study_migrations.cpp tables.cpp uses.cpp
    USES ldb_club
    HIDES SQLite::SQLite3)
