find_package(CURL REQUIRED)
find_package(LibXml2 REQUIRED)
find_package(nlohmann_json 3 REQUIRED)
# The BSDs have it in libc.
find_library(RESOLV resolv)

ldb_library(ldb_mail
    mailbox.cpp watch.cpp
    imap/folders.cpp imap/large_message.cpp imap/response.cpp imap/scan.cpp imap/session.cpp
    local/folder_watch.cpp local/mail_file.cpp local/maildir.cpp local/maildir_folder.cpp
    local/mbox.cpp local/paths.cpp local/workers.cpp
    message/banner.cpp message/header.cpp message/html.cpp message/line_shapes.cpp
    message/mime.cpp message/parse.cpp message/quote_heading.cpp message/reaction.cpp
    message/refusal.cpp message/reply.cpp message/robots.cpp message/packed_rtf.cpp message/search.cpp
    message/times.cpp message/tnef.cpp message/transfer_encoding.cpp
    scan/cursor.cpp scan/delivery.cpp scan/word_filter.cpp
    send/outgoing.cpp send/sendcmd.cpp send/smtp.cpp send/smtp_session.cpp
    server/connection.cpp server/dns.cpp server/logging_in.cpp server/oauth.cpp
    server/providers.cpp server/switches.cpp server/url.cpp
    USES ldb_base
    HIDES CURL::libcurl LibXml2::LibXml2 nlohmann_json::nlohmann_json Threads::Threads
    $<$<BOOL:${RESOLV}>:resolv>)
# Apart from the scan, whose inlining would suffer, and from the macros of <resolv.h>.
set_source_files_properties(message/reaction.cpp server/dns.cpp server/oauth.cpp PROPERTIES
    SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -O1)
# libxml2's headers bring ICU's, whose C++ part is slow to compile.
target_compile_definitions(ldb_mail PRIVATE U_SHOW_CPLUSPLUS_API=0)
