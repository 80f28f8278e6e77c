find_package(CURL REQUIRED)

ldb_library(ldb_mail
    mailbox.cpp watch.cpp
    imap/response.cpp imap/scan.cpp imap/session.cpp
    local/folder_watch.cpp local/mail_file.cpp local/maildir.cpp local/mbox.cpp local/paths.cpp
    local/workers.cpp
    message/header.cpp message/html.cpp message/mime.cpp message/parse.cpp message/reply.cpp
    message/robots.cpp message/search.cpp message/transfer_encoding.cpp
    scan/cursor.cpp scan/delivery.cpp scan/word_filter.cpp
    send/outgoing.cpp send/sendcmd.cpp send/smtp.cpp
    server/connection.cpp server/providers.cpp server/url.cpp
    USES ldb_base
    HIDES CURL::libcurl Threads::Threads)
