// Times a workload on the simulator and on its peers. A wrong result abandons the benchmark.
#pragma once

#include "bench.h"
#include "workload.h"

typedef struct {
    const char *program;  // in workloads/, without .cu
    const char *argument; // or NULL
    bool checks;
    int threads;   // of the simulator; 0 for all
    size_t rounds; // at most 21, which is also what 0 gives
} Trial;

// Medians. Each round is a new process, so the launch finds nothing warm.
typedef struct {
    double kernel_ms, whole_ms, peak_bytes;
} Cost;

Cost time_simulator(const Trial *trial);
// The trials take turns, for the first one's rounds, so a change in the machine's pace hits all
// alike.
void time_in_turn(const Trial *trials, size_t count, Cost *costs);

typedef enum {
    PEER_POCL,
    PEER_OCLGRIND,
    PEER_OCLGRIND_CHECKING,
} Peer;

// The kernel's time in ms. If the peer is not installed, it says so and gives 0.
double time_peer(Peer peer, const Workload *workload);
double time_plain_c(const Workload *workload);
