ldb_library(ldb_rules
    board.cpp command.cpp foregone.cpp ids.cpp legal_plays.cpp notation.cpp position.cpp
    typed_play.cpp
    USES ldb_base)
