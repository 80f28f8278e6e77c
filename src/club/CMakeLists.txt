ldb_library(ldb_club GLUE
    corrections.cpp decisions.cpp digest.cpp draft.cpp entrant_columns.cpp entrants_file.cpp
    event.cpp event_rows.cpp headings.cpp log.cpp pairing.cpp ratings.cpp roster.cpp schedule.cpp
    sheet.cpp standings.cpp vcard.cpp written_people.cpp
    USES ldb_base)
