ldb_library(ldb_record
    board_codes.cpp foreign.cpp mat_line.cpp mat_reader.cpp mat_writer.cpp match.cpp narration.cpp
    reader.cpp reading.cpp referee.cpp score_sheet.cpp sgf_reader.cpp sgf_tree.cpp sgf_writer.cpp
    transcript.cpp writer.cpp written_play.cpp
    USES ldb_rules)
