ldb_library(ldb_session GLUE
    mail/envelope.cpp mail/mail_loop.cpp mail/mail_thread.cpp mail/other_computers.cpp
    mail/outbox_report.cpp mail/review.cpp mail/sending.cpp
    study/coaching.cpp study/own_tables.cpp study/progress_report.cpp study/study_thread.cpp
    tables/overview.cpp tables/played_match.cpp tables/rebuilding.cpp tables/reports.cpp
    tables/sitting.cpp tables/viewing.cpp
    USES ldb_app
    HIDES ldb_render ldb_words Threads::Threads)
