# ldb_fuzzer(NAME USES libraries...) makes NAME_fuzzer from NAME_fuzzer.cpp. Its seeds are in
# seeds/NAME; give libFuzzer a scratch folder before them, since it writes to the first.
add_custom_target(fuzzers)
function(ldb_fuzzer name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES")
    add_executable(${name}_fuzzer ${name}_fuzzer.cpp)
    target_link_libraries(${name}_fuzzer PRIVATE ${arg_USES})
    target_link_options(${name}_fuzzer PRIVATE -fsanitize=fuzzer)
    add_dependencies(fuzzers ${name}_fuzzer)
endfunction()

ldb_fuzzer(imap USES ldb_mail)
ldb_fuzzer(mime USES ldb_mail)
ldb_fuzzer(mat USES ldb_record)
ldb_fuzzer(sgf USES ldb_record)
ldb_fuzzer(armor USES ldb_protocol)
ldb_fuzzer(packet USES ldb_protocol)
ldb_fuzzer(ldbrc USES ldb_settings)
ldb_fuzzer(reply USES ldb_guest_words ldb_mail)
