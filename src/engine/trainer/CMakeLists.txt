add_executable(ldb-train gradients.cpp learner.cpp main.cpp matrix.cpp self_play.cpp soap.cpp)
target_link_libraries(ldb-train PRIVATE ldb_engine fmt::fmt Threads::Threads)
# It runs where it is built. Linking with -ffast-math also flushes denormals, which are slow.
target_compile_options(ldb-train PRIVATE ${engine_options} -march=native -ffast-math)
target_link_options(ldb-train PRIVATE -ffast-math)
