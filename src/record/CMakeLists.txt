find_package(ZLIB REQUIRED)
ldb_library(ldb_record
    match.cpp reading.cpp referee.cpp score_sheet.cpp written_play.cpp
    files/foreign.cpp files/reader.cpp
    mat/board_codes.cpp mat/mat_line.cpp mat/mat_reader.cpp mat/mat_writer.cpp
    sgf/sgf_reader.cpp sgf/sgf_tree.cpp sgf/sgf_writer.cpp
    xg/xg_archive.cpp xg/xg_reader.cpp
    USES ldb_rules
    HIDES ZLIB::ZLIB)
