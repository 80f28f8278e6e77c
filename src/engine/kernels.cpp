#include "engine/kernels.h"

#include "engine/forward.h"

#ifdef __x86_64__
#include <immintrin.h>
#endif

namespace ldb::engine {
namespace {

// `flatten` inlines the whole pass into an entry point, and so compiles it for that entry point's
// instructions, while nothing outside may use them.
#define LDB_ENTRY_POINTS(Instructions, ...)                                                  \
    [[__VA_ARGS__]] static void start(const Network& network, const Inputs& inputs,          \
                                      Row<kFirstWidth>& sums) {                              \
        Forward<Instructions>::start(network, inputs, sums);                                 \
    }                                                                                        \
    [[__VA_ARGS__]] static void finish(const Network& network, const Row<kFirstWidth>& sums, \
                                       const Successor& successor, Activations& out) {       \
        Forward<Instructions>::finish(network, sums, successor, out);                        \
    }                                                                                        \
    [[__VA_ARGS__]] static void sift(const Sieve& sieve, const Inputs& inputs,               \
                                     std::span<const Successor> successors, float* scores) { \
        Forward<Instructions>::sift(sieve, inputs, successors, scores);                      \
    }

struct Portable {
    using Vector [[gnu::vector_size(16), gnu::may_alias]] = float;

    static unsigned positive_bits(const float* numbers) {
        unsigned bits = 0;
        for (unsigned i = 0; i < 16; ++i) bits |= static_cast<unsigned>(numbers[i] > 0) << i;
        return bits;
    }
    LDB_ENTRY_POINTS(Portable, gnu::flatten)
};

#ifdef __x86_64__
#define LDB_AVX2 gnu::target("avx2,fma,bmi,bmi2,lzcnt,popcnt")
#define LDB_AVX512 gnu::target("avx512f,avx2,fma,bmi,bmi2,lzcnt,popcnt")

struct Avx2 {
    using Vector [[gnu::vector_size(32), gnu::may_alias]] = float;

    [[LDB_AVX2]] static unsigned positive_bits(const float* numbers) {
        const __m256 low = _mm256_cmp_ps(_mm256_load_ps(numbers), __m256{}, _CMP_GT_OQ);
        const __m256 high = _mm256_cmp_ps(_mm256_load_ps(numbers + 8), __m256{}, _CMP_GT_OQ);
        return static_cast<unsigned>(_mm256_movemask_ps(low) | _mm256_movemask_ps(high) << 8);
    }
    LDB_ENTRY_POINTS(Avx2, gnu::flatten, LDB_AVX2)
};

struct Avx512 {
    using Vector [[gnu::vector_size(64), gnu::may_alias]] = float;

    [[LDB_AVX512]] static unsigned positive_bits(const float* numbers) {
        return _mm512_cmp_ps_mask(_mm512_load_ps(numbers), __m512{}, _CMP_GT_OQ);
    }
    LDB_ENTRY_POINTS(Avx512, gnu::flatten, LDB_AVX512)
};
#endif

template <class Instructions>
Kernels kernels_for(std::string_view name) {
    return {name, Instructions::start, Instructions::finish, Instructions::sift};
}

}  // namespace

std::vector<Kernels> usable_kernels() {
    std::vector<Kernels> usable{kernels_for<Portable>("portable")};
#ifdef __x86_64__
    // Every processor with BMI2 also has the older instructions for counting bits.
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
        __builtin_cpu_supports("bmi2")) {
        usable.push_back(kernels_for<Avx2>("AVX2"));
        if (__builtin_cpu_supports("avx512f")) usable.push_back(kernels_for<Avx512>("AVX-512"));
    }
#endif
    return usable;
}

const Kernels& fastest_kernels() {
    static const Kernels fastest = usable_kernels().back();
    return fastest;
}

}  // namespace ldb::engine
