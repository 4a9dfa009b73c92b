// What the race detector remembers of one thread's access.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    MANNER_NONE, // no access
    MANNER_PLAIN,
    MANNER_CHORUS,        // a plain store, of the value that other lanes of the warp stored too
    MANNER_VOLATILE_DATA, // the warp's lanes are at different addresses
    // The rest may pass word from one thread to another.
    MANNER_VOLATILE_FLAG, // the lanes are at one address
    MANNER_SIGNAL,        // relaxed, acquire or release; or a plain store right after a fence
    MANNER_COUNTING,      // an atomic that adds
    MANNER_SWAPPING,      // any other atomic
} Manner;

enum {
    THREAD_MASK = (1 << 10) - 1,
    MANNER_MASK = (1 << 4) - 1,
    STAMP_BLOCK_SHIFT = 32,
};

// It has 12 bytes. Changing a field through `bits` keeps it in a register.
typedef struct __attribute__((packed, aligned(4))) {
    union {
        struct {
            unsigned thread : 10; // in the block
            unsigned manner : 4;
            bool writes : 1;
            bool updates : 1; // it is one half of something like `x += 1`
            uint16_t site;
            uint32_t block;
        };
        uint64_t bits;
    };
    uint32_t time;
} Stamp;

// The same access by the thread that is `count` further on.
static inline Stamp stamp_shifted(Stamp stamp, unsigned count) {
    return (Stamp){.bits = stamp.bits + count, .time = stamp.time};
}

static inline bool stamp_is_volatile(Stamp stamp) {
    return stamp.manner == MANNER_VOLATILE_DATA || stamp.manner == MANNER_VOLATILE_FLAG;
}

static inline bool stamp_is_atomic(Stamp stamp) {
    return stamp.manner >= MANNER_COUNTING;
}
