add_executable(ldb-bench-engine
    analysis.cpp decisions.cpp duel.cpp expert_match.cpp gnubg.cpp main.cpp puretd.cpp rating.cpp
    references.cpp rollouts.cpp speed.cpp values.cpp)
target_link_libraries(ldb-bench-engine PRIVATE ldb_engine ldb_render_text fmt::fmt)
