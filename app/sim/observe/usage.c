#include "sim/observe/usage.h"

#include <pthread.h>
#include <stdlib.h>
#include <sys/mman.h>

enum {
    WORD_BITS = 64,
    STRIDE_WORDS = 256, // bounds move in these steps, so that threads seldom meet on them
    MOST_RUNS = 32,     // that are told of an allocation's reads, and again of its writes
};

// A bit for each byte of an allocation.
typedef struct {
    _Atomic uint64_t *words;
    _Atomic uint64_t first, end; // no word outside these has a bit set
} Marks;

struct Tracks {
    Window *window;
    Marks marks[2]; // read, written
    size_t mapped_bytes;
    _Atomic bool signals;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static LIST(Tracks *) in_launch;

// The marks take memory only where they are set. Without room for them, nothing is marked.
static Tracks *new_tracks(Window *window) {
    const size_t count = window->allocation.bytes / WORD_BITS + STRIDE_WORDS + 1;
    Tracks *tracks = mem_alloc(1, sizeof *tracks);
    tracks->window = window;
    tracks->mapped_bytes = 2 * count * sizeof(uint64_t);
    _Atomic uint64_t *words = mmap(NULL, tracks->mapped_bytes, PROT_READ | PROT_WRITE,
                                   MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    for (size_t i = 0; i < COUNT_OF(tracks->marks); i++) {
        tracks->marks[i].words = words != MAP_FAILED ? words + i * count : NULL;
        tracks->marks[i].first = UINT64_MAX;
    }
    *LIST_PUSH(&in_launch) = tracks;
    return tracks;
}

static Tracks *tracks_of(Window *window) {
    if (window->tracks == NULL) {
        pthread_mutex_lock(&lock);
        if (window->tracks == NULL) {
            window->tracks = new_tracks(window);
        }
        pthread_mutex_unlock(&lock);
    }
    return window->tracks;
}

static void widen(Marks *marks, uint64_t word) {
    const uint64_t first = word - word % STRIDE_WORDS;
    uint64_t seen = marks->first;
    while (first < seen && !atomic_compare_exchange_weak(&marks->first, &seen, first)) {
    }
    seen = marks->end;
    while (word >= seen &&
           !atomic_compare_exchange_weak(&marks->end, &seen, first + STRIDE_WORDS)) {
    }
}

static void mark(Marks *marks, uint64_t start, uint64_t bytes) {
    while (bytes > 0) {
        const uint64_t skipped = start % WORD_BITS;
        const uint64_t count = bytes < WORD_BITS - skipped ? bytes : WORD_BITS - skipped;
        const uint64_t bits = UINT64_MAX >> (WORD_BITS - count) << skipped;
        _Atomic uint64_t *word = &marks->words[start / WORD_BITS];
        if ((atomic_load_explicit(word, memory_order_relaxed) & bits) != bits) {
            atomic_fetch_or_explicit(word, bits, memory_order_relaxed);
            widen(marks, start / WORD_BITS);
        }
        start += count;
        bytes -= count;
    }
}

void usage_record(const Op *op, const Access *access, AccessKind kind) {
    Window *window = access->region.window;
    Tracks *tracks = tracks_of(window);
    Marks *marks = &tracks->marks[kind != ACCESS_LOAD];
    const uint64_t first = access->region.address - window->allocation.address + access->first;
    if (kind != ACCESS_LOAD && op_has(op, FLAG_POLLS)) {
        tracks->signals = true;
    }
    if (marks->words == NULL) {
        return;
    }
    if (access->unbroken || access->pattern == PATTERN_UNIFORM) {
        const uint64_t count = access->unbroken ? access->lane_count : 1;
        mark(marks, first, count * access->bytes);
        return;
    }
    EACH_LANE (lane, access->lanes) {
        mark(marks, first + (uint64_t)access->distances[lane], access->bytes);
    }
}

// The first byte from `start` on whose mark is as wanted, or the end of the marks.
static uint64_t seek(const Marks *marks, uint64_t start, bool set) {
    const uint64_t end = marks->end * WORD_BITS;
    for (; start < end; start += WORD_BITS - start % WORD_BITS) {
        const uint64_t word = marks->words[start / WORD_BITS];
        const uint64_t bits = (set ? word : ~word) >> start % WORD_BITS;
        if (bits != 0) {
            return start + (uint64_t)__builtin_ctzll(bits);
        }
    }
    return end;
}

static void take_runs(const Tracks *tracks, bool writes, Usages *list) {
    const Marks *marks = &tracks->marks[writes];
    const Allocation *allocation = &tracks->window->allocation;
    uint64_t end = marks->end > 0 ? marks->first * WORD_BITS : 0;
    for (int run = 0; run < MOST_RUNS; run++) {
        const uint64_t start = seek(marks, end, true);
        end = seek(marks, start, false);
        if (start == end) {
            return;
        }
        *LIST_PUSH(list) =
            (Usage){allocation, allocation->address + start, end - start, writes, tracks->signals};
    }
}

void engine_take_usages(Usages *list) {
    LIST_EACH (each, &in_launch) {
        Tracks *tracks = *each;
        take_runs(tracks, false, list);
        take_runs(tracks, true, list);
        if (tracks->marks[0].words != NULL) {
            munmap((void *)tracks->marks[0].words, tracks->mapped_bytes);
        }
        tracks->window->tracks = NULL;
        free(tracks);
    }
    in_launch.count = 0;
}
