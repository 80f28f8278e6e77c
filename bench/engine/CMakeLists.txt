add_executable(ldb-bench-engine
    decisions.cpp duel.cpp gnubg.cpp main.cpp rating.cpp speed.cpp values.cpp)
target_link_libraries(ldb-bench-engine PRIVATE ldb_engine fmt::fmt)
