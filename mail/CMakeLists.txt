find_package(CURL REQUIRED)

ldb_library(ldb_mail
    connection.cpp cursor.cpp delivery.cpp folder_watch.cpp header.cpp html.cpp imap.cpp imap_response.cpp
    imap_session.cpp local.cpp mail_file.cpp mailbox.cpp maildir.cpp mbox.cpp message.cpp mime.cpp
    outgoing.cpp providers.cpp reply.cpp robots.cpp search.cpp sendcmd.cpp sieve.cpp smtp.cpp
    transfer_encoding.cpp watch.cpp workers.cpp
    USES ldb_base
    HIDES CURL::libcurl Threads::Threads)
