# It needs nothing of the client, and so the client, the screens and the pages can all use it.
ldb_library(ldb_game_words GLUE
    game/moves.cpp game/refusal.cpp game/situation.cpp game/standings.cpp
    game/terms.cpp
    USES ldb_club ldb_protocol ldb_record)

ldb_part(ldb_words
    letters/entrant_letter.cpp letters/guest_letter.cpp letters/guest_news.cpp
    letters/guest_question.cpp letters/letter.cpp letters/subject.cpp letters/wording.cpp
    notices/director_words.cpp notices/event_words.cpp notices/mail_words.cpp
    notices/notice_words.cpp
    table/narration.cpp table/table_text.cpp table/time_words.cpp
    USES ldb_app)
