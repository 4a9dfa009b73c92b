// Whole-warp helpers for the files that are compiled twice: once for any CPU, and once for AVX2.
#pragma once

#include "sim/exec/machine.h"

// Gives each build of a function or table a name of its own.
#ifdef SIM_AVX2
#include <immintrin.h>
#define FOR_CPU(name) name##_avx2
#else
#define FOR_CPU(name) name##_portable
#endif

#define ALWAYS_INLINE static inline __attribute__((always_inline))
#define NEVER_INLINE __attribute__((noinline))

// A loop over all 32 lanes, in which no lane reads what another writes.
#ifdef __clang__
#define ALL(lane)                                                                                  \
    _Pragma("clang loop vectorize(assume_safety)") for (unsigned(lane) = 0; (lane) < WARP_LANES;   \
                                                        (lane)++)
#else
#define ALL(lane) _Pragma("GCC ivdep") for (unsigned(lane) = 0; (lane) < WARP_LANES; (lane)++)
#endif

// A table, since a shift by each lane's own number is slow or missing on most CPUs.
#define FOUR_LANE_BITS(lane) 1U << (lane), 2U << (lane), 4U << (lane), 8U << (lane)
static const Mask lane_bits[WARP_LANES] = {
    FOUR_LANE_BITS(0),  FOUR_LANE_BITS(4),  FOUR_LANE_BITS(8),  FOUR_LANE_BITS(12),
    FOUR_LANE_BITS(16), FOUR_LANE_BITS(20), FOUR_LANE_BITS(24), FOUR_LANE_BITS(28),
};

// The lanes whose flag is all ones. Every other flag is zero.
ALWAYS_INLINE Mask mask_from_flags(const int32_t flags[WARP_LANES]) {
#ifdef SIM_AVX2
    const __m256i *parts = (const __m256i *)flags;
    __m256i low = _mm256_packs_epi32(_mm256_loadu_si256(parts), _mm256_loadu_si256(parts + 1));
    __m256i high = _mm256_packs_epi32(_mm256_loadu_si256(parts + 2), _mm256_loadu_si256(parts + 3));
    // Packing works within 128-bit halves, so the groups of four lanes have to be put in order.
    __m256i bytes = _mm256_permutevar8x32_epi32(_mm256_packs_epi16(low, high),
                                                _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7));
    return (Mask)_mm256_movemask_epi8(bytes);
#else
    Mask mask = 0;
    for (unsigned lane = 0; lane < WARP_LANES; lane++) {
        mask |= (Mask)flags[lane] & lane_bits[lane];
    }
    return mask;
#endif
}

// The lanes in which the condition holds.
#define LANES_WHERE(lane, condition)                                                               \
    __extension__({                                                                                \
        _Alignas(32) int32_t flags[WARP_LANES];                                                    \
        ALL (lane) {                                                                               \
            flags[lane] = -(int32_t)(condition);                                                   \
        }                                                                                          \
        mask_from_flags(flags);                                                                    \
    })

// Whether the decoder knows that all lanes hold one value.
ALWAYS_INLINE bool slot_is_uniform(Slot slot) {
    return slot.bank == BANK_CONSTANT || slot.bank == BANK_UNIFORM;
}

// All ones if the lane is in the mask, else zero.
ALWAYS_INLINE uint32_t lane_flag(Mask lanes, unsigned lane) {
    return (lanes & lane_bits[lane]) != 0 ? UINT32_MAX : 0;
}

ALWAYS_INLINE uint32_t choose32(Mask lanes, unsigned lane, uint32_t inside, uint32_t outside) {
    return (inside & lane_flag(lanes, lane)) | (outside & ~lane_flag(lanes, lane));
}

ALWAYS_INLINE uint64_t choose64(Mask lanes, unsigned lane, uint64_t inside, uint64_t outside) {
    uint64_t flag = (uint64_t)(int64_t)(int32_t)lane_flag(lanes, lane);
    return (inside & flag) | (outside & ~flag);
}
