ldb_part(ldb_study
    analyses.cpp candidates.cpp game_records.cpp problems.cpp verdict.cpp
    drill.cpp my_games.cpp notebook.cpp position_kind.cpp progress.cpp
    USES ldb_engine ldb_protocol ldb_store)
