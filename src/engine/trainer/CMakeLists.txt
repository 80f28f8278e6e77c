ldb_library(ldb_trainer
    cube_lessons.cpp gradients.cpp learner.cpp matrix.cpp self_play.cpp soap.cpp starts.cpp
    USES ldb_engine)
# It runs where it is built.
target_compile_options(ldb_trainer PRIVATE ${engine_options} -march=native -ffast-math)

add_executable(ldb-train main.cpp)
target_link_libraries(ldb-train PRIVATE ldb_trainer fmt::fmt Threads::Threads)
# Flushes denormal numbers, which are slow, to zero.
target_link_options(ldb-train PRIVATE -ffast-math)
