ldb_library(ldb_record
    match.cpp narration.cpp
    USES ldb_rules)
