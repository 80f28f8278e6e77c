ldb_library(ldb_club GLUE
    entrant_columns.cpp entrants_file.cpp event.cpp event_rows.cpp pairing.cpp ratings.cpp
    roster.cpp schedule.cpp sheet.cpp standings.cpp
    headings.cpp vcard.cpp written_people.cpp
    USES ldb_base)
