#include "engine/packed.h"

// The assembler copies the file in; as a C++ array it would take the compiler many seconds.
#ifdef __APPLE__
#define LDB_CONSTANTS ".const_data\n"
#define LDB_BACK ".text\n"
#else
#define LDB_CONSTANTS ".pushsection .rodata\n"
#define LDB_BACK ".popsection\n"
#endif
asm(LDB_CONSTANTS "ldb_weights_begin:\n.incbin \"" LDB_WEIGHTS "\"\nldb_weights_end:\n" LDB_BACK);

namespace ldb::engine {

[[gnu::visibility("hidden")]] extern const char kWeightsBegin[] asm("ldb_weights_begin");
[[gnu::visibility("hidden")]] extern const char kWeightsEnd[] asm("ldb_weights_end");

std::string_view built_in_file() {
    return {kWeightsBegin, kWeightsEnd};
}

}  // namespace ldb::engine
