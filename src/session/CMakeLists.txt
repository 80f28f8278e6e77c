ldb_library(ldb_session GLUE
    event_words.cpp mail_loop.cpp mail_thread.cpp mail_words.cpp narration.cpp
    notice_words.cpp other_computers.cpp outbox_report.cpp overview.cpp played_match.cpp rebuilding.cpp reports.cpp
    sitting.cpp table_text.cpp time_words.cpp viewing.cpp letters/board_html.cpp
    letters/entrant_letter.cpp letters/envelope.cpp letters/guest_html.cpp letters/guest_letter.cpp
    letters/guest_question.cpp letters/html_text.cpp letters/letter.cpp letters/sending.cpp
    letters/subject.cpp director_words.cpp study/board_svg.cpp study/candidates.cpp
    study/coaching.cpp study/match_page.cpp study/own_tables.cpp study/progress_report.cpp
    study/study_thread.cpp
    USES ldb_app ldb_study
    HIDES Threads::Threads)
