ldb_library(ldb_words GLUE
    letters/entrant_letter.cpp letters/guest_letter.cpp letters/guest_question.cpp
    letters/letter.cpp letters/subject.cpp
    notices/director_words.cpp notices/event_words.cpp notices/mail_words.cpp
    notices/notice_words.cpp
    table/narration.cpp table/table_text.cpp table/time_words.cpp
    USES ldb_app ldb_render)
