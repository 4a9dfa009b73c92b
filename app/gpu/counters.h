// What the simulator counts in a launch.
//
// A request is one warp-level instruction, a sector is 32 bytes, and a bank conflict is each pass
// over shared memory beyond those that the access's width needs. Instructions are PTX's.
#pragma once

#include <stdint.h>

// Each name is also the counter's key in JSON.
#define COUNTERS(X)                                                                                \
    X(warps)               /* launched */                                                          \
    X(warp_instructions)   /* executed, once for each warp */                                      \
    X(thread_instructions) /* the same, once for each active lane */                               \
    X(float_operations)    /* single precision, for each lane; a multiply-add is two */            \
    X(double_operations)   /* the same in double precision */                                      \
    X(tensor_operations)   /* in wmma and mma, for each warp; a multiply-add is two */ \
    X(slow_instructions)   /* divisions, remainders and square roots, once for each warp */        \
    X(barriers)            /* arrivals, once for each warp */                                      \
    X(branches)            /* conditional ones, once for each warp */                              \
    X(divergent_branches)  /* branches that split a warp */                                        \
    X(global_load_requests)                                                                        \
    X(global_load_sectors)                                                                         \
    X(global_load_lines) /* 128-byte cache lines, for each request */                              \
    X(global_load_bytes) /* that the lanes asked for */                                            \
    X(global_store_requests)                                                                       \
    X(global_store_sectors)                                                                        \
    X(global_store_lines)                                                                          \
    X(global_store_bytes)                                                                          \
    X(global_atomic_requests)                                                                      \
    X(global_atomic_lanes)                                                                         \
    X(global_atomic_collisions) /* lanes with the same address as a lower lane */                  \
    X(global_atomic_sectors)                                                                       \
    X(global_footprint_bytes) /* the sizes of the allocations that the launch touched */           \
    X(local_requests)                                                                              \
    X(shared_load_requests)                                                                        \
    X(shared_load_bank_conflicts)                                                                  \
    X(shared_store_requests)                                                                       \
    X(shared_store_bank_conflicts)                                                                 \
    X(shared_atomic_requests)                                                                      \
    X(shared_atomic_lanes)                                                                         \
    X(shared_atomic_collisions)

typedef struct {
#define COUNTER_FIELD(name) uint64_t name;
    COUNTERS(COUNTER_FIELD)
#undef COUNTER_FIELD
} Counters;
