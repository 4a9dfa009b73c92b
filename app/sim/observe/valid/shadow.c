#include "sim/observe/valid/shadow.h"

#include <pthread.h>
#include <stdlib.h>

enum {
    WORD_BYTES = 64, // that one word of a plane stands for
    BLAME_BYTES = 4,
};

#define PEEK(place) atomic_load_explicit(place, memory_order_relaxed)
#define POKE(place, value) atomic_store_explicit(place, value, memory_order_relaxed)

static pthread_mutex_t example_lock = PTHREAD_MUTEX_INITIALIZER;

static uint64_t plane_words(uint64_t bytes) {
    return bytes / WORD_BYTES + 1;
}

// Up to 64 ones.
static uint64_t ones(uint64_t count) {
    return count < WORD_BYTES ? (1ULL << count) - 1 : UINT64_MAX;
}

// What lies past the end counts as written, so that `written_below` can reach it.
static void close_end(Shadow *shadow) {
    POKE(&shadow->planes[shadow->bytes / WORD_BYTES], ~ones(shadow->bytes % WORD_BYTES));
}

Shadow *shadow_new(uint64_t bytes, bool contended) {
    Shadow *shadow = calloc(1, sizeof *shadow + 2 * plane_words(bytes) * sizeof(uint64_t));
    if (shadow != NULL) {
        shadow->bytes = bytes;
        shadow->contended = contended;
        shadow->example_rank = UINT64_MAX;
        close_end(shadow);
    }
    return shadow;
}

void shadow_reset(Shadow *shadow) {
    uint64_t words = plane_words(shadow->bytes) * (PEEK(&shadow->marked) ? 2 : 1);
    memset((void *)shadow->planes, 0, words * sizeof(uint64_t));
    POKE(&shadow->written_below, 0);
    POKE(&shadow->marked, false);
    POKE(&shadow->widths, 0);
    shadow->example_rank = UINT64_MAX;
    close_end(shadow);
}

void shadow_free(Shadow *shadow) {
    if (shadow != NULL) {
        free(shadow->readings);
        free(shadow);
    }
}

void shadow_advance(Shadow *shadow) {
    uint64_t first = PEEK(&shadow->written_below) / WORD_BYTES;
    uint64_t word = first;
    while (word < plane_words(shadow->bytes) && PEEK(&shadow->planes[word]) == UINT64_MAX) {
        word++;
    }
    if (word != first) {
        POKE(&shadow->written_below, word * WORD_BYTES);
    }
}

static inline uint64_t word_in(const Shadow *shadow, unsigned states, uint64_t word) {
    uint64_t low = PEEK(&shadow->planes[word]);
    uint64_t high =
        PEEK(&shadow->marked) ? PEEK(&shadow->planes[plane_words(shadow->bytes) + word]) : 0;
    return (states & 1U << BYTE_UNWRITTEN ? ~low & ~high : 0) |
           (states & 1U << BYTE_DEFINED ? low & ~high : 0) |
           (states & 1U << BYTE_SPOILT ? ~low & high : 0) |
           (states & 1U << BYTE_COPIED ? low & high : 0);
}

uint64_t shadow_bytes_in(const Shadow *shadow, unsigned states, uint64_t start, unsigned bytes) {
    unsigned shift = start % WORD_BYTES;
    uint64_t bits = word_in(shadow, states, start / WORD_BYTES) >> shift;
    if (shift + bytes > WORD_BYTES) {
        bits |= word_in(shadow, states, start / WORD_BYTES + 1) << (WORD_BYTES - shift);
    }
    return bits & ones(bytes);
}

uint64_t shadow_find(const Shadow *shadow, unsigned states, uint64_t start, uint64_t end) {
    for (; start < end; start = (start | (WORD_BYTES - 1)) + 1) {
        uint64_t bits = word_in(shadow, states, start / WORD_BYTES) >> start % WORD_BYTES;
        if (bits != 0) {
            start += (unsigned)__builtin_ctzll(bits);
            break;
        }
    }
    return start < end ? start : end;
}

static inline void set_bits(Shadow *shadow, uint64_t word, uint64_t bits, bool on) {
    _Atomic uint64_t *place = &shadow->planes[word];
    uint64_t old = PEEK(place);
    uint64_t new = on ? old | bits : old & ~bits;
    if (new == old) {
        return;
    }
    if (bits == UINT64_MAX || !shadow->contended) {
        POKE(place, new);
    } else if (on) {
        atomic_fetch_or_explicit(place, bits, memory_order_relaxed);
    } else {
        atomic_fetch_and_explicit(place, ~bits, memory_order_relaxed);
    }
}

void shadow_set(Shadow *shadow, uint64_t start, uint64_t bytes, ByteState state) {
    bool low = state == BYTE_DEFINED || state == BYTE_COPIED;
    bool high = state == BYTE_SPOILT || state == BYTE_COPIED;
    if (high && !PEEK(&shadow->marked)) {
        POKE(&shadow->marked, true);
    }
    if (!low && start < PEEK(&shadow->written_below)) {
        POKE(&shadow->written_below, start / WORD_BYTES * WORD_BYTES);
    }
    uint64_t end = start + bytes;
    if (state == BYTE_DEFINED && start % WORD_BYTES == 0 && !PEEK(&shadow->marked)) {
        for (; end - start >= WORD_BYTES; start += WORD_BYTES) {
            POKE(&shadow->planes[start / WORD_BYTES], UINT64_MAX);
        }
    }
    for (; start < end; start = (start | (WORD_BYTES - 1)) + 1) {
        uint64_t bits = ones(end - start) << start % WORD_BYTES;
        set_bits(shadow, start / WORD_BYTES, bits, low);
        if (PEEK(&shadow->marked)) {
            set_bits(shadow, plane_words(shadow->bytes) + start / WORD_BYTES, bits, high);
        }
    }
}

void shadow_copy(Shadow *to, uint64_t to_start, const Shadow *from, uint64_t from_start,
                 uint64_t bytes) {
    to->widths |= from->widths;
    for (uint64_t at = from_start, end = from_start + bytes; at < end;) {
        ByteState state = BYTE_UNWRITTEN;
        while (shadow_bytes_in(from, 1U << state, at, 1) == 0) {
            state++;
        }
        uint64_t next = shadow_find(from, ~(1U << state), at, end);
        shadow_set(to, to_start + (at - from_start), next - at, state);
        to->inherited |= state == BYTE_UNWRITTEN;
        if (state == BYTE_COPIED) {
            shadow_blame(to, 0, &from->example, from->example_rank);
        }
        at = next;
    }
}

void shadow_blame(Shadow *shadow, uint64_t offset, const Reading *reading, uint64_t rank) {
    if (!shadow->contended) {
        if (shadow->readings == NULL) {
            shadow->readings = mem_alloc(shadow->bytes / BLAME_BYTES + 1, sizeof(Reading));
        }
        shadow->readings[offset / BLAME_BYTES] = *reading;
        return;
    }
    if (rank >= shadow->example_rank) {
        return;
    }
    pthread_mutex_lock(&example_lock);
    if (rank < shadow->example_rank) {
        shadow->example = *reading;
        shadow->example_rank = rank;
    }
    pthread_mutex_unlock(&example_lock);
}

Reading shadow_blamed(const Shadow *shadow, uint64_t offset) {
    if (!shadow->contended) {
        return shadow->readings[offset / BLAME_BYTES];
    }
    pthread_mutex_lock(&example_lock);
    Reading reading = shadow->example;
    pthread_mutex_unlock(&example_lock);
    return reading;
}
