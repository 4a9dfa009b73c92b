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

typedef struct {
    uint32_t block;
    uint16_t site;
    uint16_t thread : 10; // in the block
    uint16_t manner : 4;
    bool writes : 1;
    bool updates : 1; // it is one half of something like `x += 1`
    uint32_t time;
} Stamp;

enum {
    THREAD_MASK = (1 << 10) - 1
};

static inline Stamp stamp_for_thread(Stamp stamp, unsigned thread) {
    stamp.thread = thread & THREAD_MASK;
    return stamp;
}

static inline bool stamp_is_volatile(Stamp stamp) {
    return stamp.manner == MANNER_VOLATILE_DATA || stamp.manner == MANNER_VOLATILE_FLAG;
}

static inline bool stamp_is_atomic(Stamp stamp) {
    return stamp.manner >= MANNER_COUNTING;
}
