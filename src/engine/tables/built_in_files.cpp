#include "engine/bearoff/bearoff_table.h"
#include "engine/net/packed.h"

// The assembler copies the files in; as C++ arrays they would take the compiler many seconds.
#ifdef __APPLE__
#define LDB_CONSTANTS ".const_data\n"
#define LDB_BACK ".text\n"
#else
#define LDB_CONSTANTS ".pushsection .rodata\n"
#define LDB_BACK ".popsection\n"
#endif
#define LDB_FILE(name, path) name "_begin:\n.incbin \"" path "\"\n" name "_end:\n"
#define LDB_BUILD_IN(name, path) asm(LDB_CONSTANTS ".balign 64\n" LDB_FILE(name, path) LDB_BACK)

namespace ldb::engine {

// The digests must reach the preprocessed text, which is what a compiler cache compares.
static_assert(sizeof LDB_DIGESTS > 1);

#ifdef LDB_PACKED
LDB_BUILD_IN("ldb_packed", LDB_PACKED);
LDB_BUILD_IN("ldb_bearoff", LDB_BEAROFF);
[[gnu::visibility("hidden")]] extern const PackedWeights kBuiltInWeights asm("ldb_packed_begin");
[[gnu::visibility("hidden")]] extern const BearoffTable kBuiltInBearoff asm("ldb_bearoff_begin");

const PackedWeights& built_in_weights() {
    return kBuiltInWeights;
}

const BearoffTable& bearoff_table() {
    return kBuiltInBearoff;
}
#else
LDB_BUILD_IN("ldb_weights", LDB_WEIGHTS);
[[gnu::visibility("hidden")]] extern const char kWeightsBegin[] asm("ldb_weights_begin");
[[gnu::visibility("hidden")]] extern const char kWeightsEnd[] asm("ldb_weights_end");

const PackedWeights& built_in_weights() {
    static const std::unique_ptr<PackedWeights> weights =
        pack(**decode_weights({kWeightsBegin, kWeightsEnd}));
    return *weights;
}

const BearoffTable& bearoff_table() {
    static const std::unique_ptr<BearoffTable> table = compute_bearoff_table();
    return *table;
}
#endif

}  // namespace ldb::engine
