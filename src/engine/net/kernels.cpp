#include "engine/net/kernels.h"

#include "engine/net/forward.h"

#ifdef __x86_64__
#include <immintrin.h>
#elif defined(__aarch64__) && defined(__AARCH64EL__)
#define LDB_NEON
#include <arm_neon.h>
#endif

namespace ldb::engine {
namespace {

// `flatten` inlines the whole pass into an entry point, and so compiles it for that entry point's
// instructions, while nothing outside may use them.
#define LDB_ENTRY_POINTS(Instructions, ...)                                                  \
    [[__VA_ARGS__]] static void start(const PackedNetwork& network, const Inputs& inputs,    \
                                      FirstSums& sums) {                                     \
        Forward<Instructions>::start(network, inputs, sums);                                 \
    }                                                                                        \
    [[__VA_ARGS__]] static void finish(const PackedNetwork& network, const FirstSums& sums,  \
                                       const Successor& successor, Activations& out) {       \
        Forward<Instructions>::finish(network, sums, successor, out);                        \
    }                                                                                        \
    [[__VA_ARGS__]] static void sift(const Sieve& sieve, const Inputs& inputs,               \
                                     std::span<const Successor> successors, float* scores) { \
        Forward<Instructions>::sift(sieve, inputs, successors, scores);                      \
    }

struct Portable : PlainInstructions<16> {
    LDB_ENTRY_POINTS(Portable, gnu::flatten)
};

#ifdef __x86_64__
#define LDB_AVX2 gnu::target("avx2,fma,bmi,bmi2,lzcnt,popcnt")
#define LDB_AVX512 gnu::target("avx512f,avx512bw,avx512vnni,avx2,fma,bmi,bmi2,lzcnt,popcnt")

int side_by_side(Fixed low, Fixed high) {
    return static_cast<std::uint16_t>(low) | high << 16;
}

struct Avx2 : Vectors<32> {
    [[LDB_AVX2]] static unsigned positive_bits(const float* numbers) {
        const __m256 low = _mm256_cmp_ps(_mm256_load_ps(numbers), __m256{}, _CMP_GT_OQ);
        const __m256 high = _mm256_cmp_ps(_mm256_load_ps(numbers + 8), __m256{}, _CMP_GT_OQ);
        return static_cast<unsigned>(_mm256_movemask_ps(low) | _mm256_movemask_ps(high) << 8);
    }
    [[LDB_AVX2]] static unsigned positive_bits(const Fixed* numbers) {
        const auto* halves = reinterpret_cast<const __m128i*>(numbers);
        const __m128i bytes = _mm_packs_epi16(halves[0], halves[1]);
        return static_cast<unsigned>(_mm_movemask_epi8(_mm_cmpgt_epi8(bytes, __m128i{})));
    }
    [[LDB_AVX2]] static void add_products(Term one, Term another, Words& lows, Words& highs) {
        const __m256i a = _mm256_load_si256(reinterpret_cast<const __m256i*>(one.weights));
        const __m256i b = _mm256_load_si256(reinterpret_cast<const __m256i*>(another.weights));
        const __m256i factors = _mm256_set1_epi32(side_by_side(one.factor, another.factor));
        lows += Words(_mm256_madd_epi16(_mm256_unpacklo_epi16(a, b), factors));
        highs += Words(_mm256_madd_epi16(_mm256_unpackhi_epi16(a, b), factors));
    }
    LDB_ENTRY_POINTS(Avx2, gnu::flatten, LDB_AVX2)
};

struct Avx512 : Vectors<64> {
    [[LDB_AVX512]] static unsigned positive_bits(const float* numbers) {
        return _mm512_cmp_ps_mask(_mm512_load_ps(numbers), __m512{}, _CMP_GT_OQ);
    }
    [[LDB_AVX512]] static unsigned positive_bits(const Fixed* numbers) {
        return Avx2::positive_bits(numbers);
    }
    [[LDB_AVX512]] static void add_products(Term one, Term another, Words& lows, Words& highs) {
        __m512i a = _mm512_load_si512(one.weights);
        __m512i b = _mm512_load_si512(another.weights);
        // Keeps them in registers. The compiler would rather load each twice, and loads are scarce.
        asm("" : "+v"(a), "+v"(b));
        const __m512i factors = _mm512_set1_epi32(side_by_side(one.factor, another.factor));
        lows = Words(_mm512_dpwssd_epi32(__m512i(lows), _mm512_unpacklo_epi16(a, b), factors));
        highs = Words(_mm512_dpwssd_epi32(__m512i(highs), _mm512_unpackhi_epi16(a, b), factors));
    }
    LDB_ENTRY_POINTS(Avx512, gnu::flatten, LDB_AVX512)
};
#endif

#ifdef LDB_NEON
struct Neon : Vectors<16> {
    // No instruction gathers a bit from each lane, so each lane keeps its own bit and they are
    // added.
    static unsigned bits_of(uint16x8_t low, uint16x8_t high) {
        const uint16x8_t bits{1, 2, 4, 8, 16, 32, 64, 128};
        return vaddvq_u16(vorrq_u16(vandq_u16(low, bits), vandq_u16(high, vshlq_n_u16(bits, 8))));
    }
    static unsigned positive_bits(const float* numbers) {
        const auto eight = [](const float* first) {
            return vcombine_u16(vmovn_u32(vcgtzq_f32(vld1q_f32(first))),
                                vmovn_u32(vcgtzq_f32(vld1q_f32(first + 4))));
        };
        return bits_of(eight(numbers), eight(numbers + 8));
    }
    static unsigned positive_bits(const Fixed* numbers) {
        return bits_of(vcgtzq_s16(vld1q_s16(numbers)), vcgtzq_s16(vld1q_s16(numbers + 8)));
    }
    static void add_products(Term one, Term another, Words& lows, Words& highs) {
        for (const Term term : {one, another}) {
            const int16x8_t weights = vld1q_s16(term.weights);
            lows = Words(vmlal_n_s16(int32x4_t(lows), vget_low_s16(weights), term.factor));
            highs = Words(vmlal_high_n_s16(int32x4_t(highs), weights, term.factor));
        }
    }
    LDB_ENTRY_POINTS(Neon, gnu::flatten)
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
        if (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vnni")) {
            usable.push_back(kernels_for<Avx512>("AVX-512"));
        }
    }
#elif defined(LDB_NEON)
    usable.push_back(kernels_for<Neon>("NEON"));
#endif
    return usable;
}

const Kernels& fastest_kernels() {
    static const Kernels fastest = usable_kernels().back();
    return fastest;
}

}  // namespace ldb::engine
