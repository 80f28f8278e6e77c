# On their own, so that a fuzzer can have each without the rest.
ldb_library(ldb_settings assignments.cpp settings.cpp USES ldb_engine ldb_protocol)
ldb_library(ldb_guest_words guest_words.cpp USES ldb_protocol)

ldb_library(ldb_app
    actions.cpp archive.cpp audit.cpp autoplay.cpp catch_up.cpp client.cpp courier.cpp directors.cpp
    doctor.cpp guest.cpp guest_html.cpp guest_letter.cpp guest_reply.cpp history.cpp intake.cpp
    invitations.cpp letters.cpp listing.cpp people.cpp people_file.cpp postman.cpp practice.cpp
    reconstruct.cpp rematch.cpp table.cpp turn.cpp upkeep.cpp workspace.cpp
    USES ldb_engine ldb_guest_words ldb_mail ldb_protocol ldb_record ldb_settings ldb_store)
