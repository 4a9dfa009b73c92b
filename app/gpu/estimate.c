#include "gpu/estimate.h"

#include <math.h>
#include <string.h>

#include "gpu/architecture.h"
#include "gpu/traffic.h"

// The constants were fitted to an H100. These are in cycles of the SM's clock.
static const double launch_cycles = 1300;
static const double block_start_cycles = 540; // from a free slot to a block's first instruction
static const double dispatch_cycles = 1.2;    // between two blocks, over the whole GPU
static const double dependent_cycles = 3.3;   // between two instructions of one warp
static const double barrier_cycles = 32;
static const double shared_latency = 24;
static const double l1_latency = 40;
static const double load_line_cycles = 1.9; // of an SM's path to L2, for each line of a request
static const double store_line_cycles = 4.1;
static const double atomic_word_cycles = 3.5;   // between two atomics on one word
static const double atomic_sector_cycles = 5.4; // between two on one cache line

static const double schedulers = 4;              // in an SM; each issues an instruction a cycle
static const double machine_instructions = 0.77; // for each one of PTX
static const double slow_instruction_slots = 30;
static const double loads_in_flight = 8;      // in one warp
static const double shared_atomic_lanes = 16; // in one pass
static const double atomic_lines = 180;       // that L2 works on at once
static const double memory_efficiency = 0.88; // of the peak bandwidth

static const double copy_start_ms = 0.002;
static const double pageable_bytes_per_ms = 8e6; // the driver copies it to pinned memory first

// A launch, and what follows from it.
typedef struct {
    const GpuModel *model;
    const Architecture *architecture;
    const Counters *counters;
    Traffic traffic;
    double blocks;
} Run;

static double cycles_to_ms(const GpuModel *model, double cycles) {
    return cycles / model->clock_khz;
}

// The time of two things that go on at once. It is the longer one's, and up to a quarter more when
// they are close, since they never overlap perfectly.
static double overlap(double a, double b) {
    return cbrt(a * a * a + b * b * b);
}

static double memory_cycles(const GpuModel *model, double bytes) {
    const double seconds = bytes / (gpu_peak_bytes_per_second(model) * memory_efficiency);
    return seconds * 1e3 * model->clock_khz;
}

static double l2_cycles(const GpuModel *model, double bytes) {
    return bytes / architecture_nearest(model)->l2_bytes / model->sm_count;
}

// The cycles that one SM would need to issue every instruction.
static double issue_cycles(const Run *run) {
    const Counters *counters = run->counters;
    const double instructions = (double)counters->warp_instructions;
    const double slots = instructions * machine_instructions +
                         (double)counters->slow_instructions * slow_instruction_slots;
    return slots / schedulers;
}

// A lane does two operations at once, and an idle lane takes its turn too.
static double lane_cycles(const Run *run, uint64_t operations, int unit_lanes) {
    const double lanes = fmax(1, (double)run->counters->thread_instructions /
                                     fmax(1, (double)run->counters->warp_instructions));
    return (double)operations / unit_lanes / 2 * WARP_SIZE / lanes;
}

// The cycles that one SM's L1 cache and shared memory, which are one unit, would be busy.
static double l1_cycles(const Run *run) {
    const Counters *counters = run->counters;
    const uint64_t passes =
        counters->global_load_lines + counters->global_store_lines + counters->local_requests;
    return (double)passes * TRAFFIC_LINE_BYTES / run->architecture->l1_bytes;
}

static double shared_cycles(const Run *run) {
    const Counters *counters = run->counters;
    const uint64_t passes = counters->shared_load_requests + counters->shared_load_bank_conflicts +
                            counters->shared_store_requests + counters->shared_store_bank_conflicts;
    return ((double)passes + (double)counters->shared_atomic_lanes / shared_atomic_lanes) *
           TRAFFIC_LINE_BYTES / run->architecture->l1_bytes;
}

// Atomics on one word take turns, and so do those on one line. Lanes beyond the words of their
// sectors must share words. That shows skewed data, which keeps only a few of the lines busy.
static double atomic_cycles(const Run *run) {
    const double lanes = (double)run->counters->global_atomic_lanes;
    const double sectors = (double)run->counters->global_atomic_sectors;
    const double words = fmax(1, run->traffic.atomic_bytes / sizeof(int32_t));
    const double lines = fmax(1, run->traffic.atomic_bytes / TRAFFIC_LINE_BYTES);
    const double sharing = lanes - sectors * TRAFFIC_SECTOR_BYTES / sizeof(int32_t);
    return fmax(fmax(lanes / words, sharing / sqrt(lines)) * atomic_word_cycles,
                sectors * atomic_sector_cycles / fmin(lines, atomic_lines));
}

static double l2_traffic_cycles(const Run *run) {
    const Counters *counters = run->counters;
    const double lines =
        (double)counters->global_load_lines * run->traffic.l1_miss_share * load_line_cycles +
        (double)counters->global_store_lines * store_line_cycles;
    return fmax(l2_cycles(run->model, run->traffic.l2_bytes), lines / run->model->sm_count);
}

// The cycles that a warp spends waiting for loads from global memory.
static double load_wait_cycles(const Run *run, double warps) {
    const Counters *counters = run->counters;
    const Architecture *architecture = run->architecture;
    const double loads = (double)counters->global_load_requests;
    if (loads == 0) {
        return 0;
    }
    // Loads go out in batches. A store ends a batch, since it needs their values. So does a
    // barrier, which holds the whole block however few of its warps load.
    const double by_stores = fmin(loads, (double)counters->global_store_requests) / warps;
    const double by_barriers = fmin((double)counters->barriers / warps, loads / run->blocks / 2);
    const double batches =
        fmax(fmax(1, loads / warps / loads_in_flight), fmax(by_stores, by_barriers));

    // A batch takes as long as its slowest load.
    const double misses = run->traffic.l1_miss_share * fmax(1, loads / warps / batches);
    const double miss_latency =
        architecture->l2_latency +
        run->traffic.l2_miss_share * (architecture->memory_latency - architecture->l2_latency);
    return batches * (l1_latency + fmin(1, misses) * miss_latency);
}

// How long a block takes with an SM to itself: it waits for each result that it needs.
static double block_cycles(const Run *run) {
    const Counters *counters = run->counters;
    const double warps = fmax(1, (double)counters->warps);
    const double near_loads = (double)(counters->shared_load_requests + counters->local_requests);
    const double all_warps =
        (double)counters->warp_instructions * machine_instructions * dependent_cycles +
        (double)counters->slow_instructions * slow_instruction_slots * dependent_cycles +
        (double)counters->barriers * barrier_cycles + near_loads / loads_in_flight * shared_latency;
    return block_start_cycles + all_warps / warps + load_wait_cycles(run, warps);
}

Estimate estimate_kernel(const GpuModel *model, uint64_t blocks, const Occupancy *occupancy,
                         const Counters *counters) {
    const Run run = {
        .model = model,
        .architecture = architecture_nearest(model),
        .counters = counters,
        .traffic = traffic_of(model, counters),
        .blocks = fmax(1, (double)blocks),
    };
    // The SM that gets the most blocks finishes last. It runs them in waves.
    const double sm_blocks = ceil(run.blocks / model->sm_count);
    const double waves = ceil(sm_blocks / fmax(1, occupancy->active_blocks));
    const double part = sm_blocks / run.blocks;
    const double cycles[BOUND_COUNT] = {
        [BOUND_LAUNCH] = launch_cycles,
        [BOUND_DISPATCH] = run.blocks * dispatch_cycles,
        [BOUND_LATENCY] = waves * block_cycles(&run),
        [BOUND_ISSUE] = part * issue_cycles(&run),
        [BOUND_FLOAT] =
            part * lane_cycles(&run, counters->float_operations, run.architecture->float_lanes),
        [BOUND_DOUBLE] =
            part * lane_cycles(&run, counters->double_operations, run.architecture->double_lanes),
        [BOUND_SHARED] = part * shared_cycles(&run),
        [BOUND_L1] = part * l1_cycles(&run),
        [BOUND_L2] = l2_traffic_cycles(&run),
        [BOUND_MEMORY] = memory_cycles(model, run.traffic.memory_bytes),
        [BOUND_ATOMICS] = atomic_cycles(&run),
    };
    const double working =
        overlap(fmax(cycles[BOUND_ISSUE], fmax(cycles[BOUND_FLOAT], cycles[BOUND_DOUBLE])),
                cycles[BOUND_SHARED] + cycles[BOUND_L1]);
    const double device = fmax(fmax(cycles[BOUND_L2], cycles[BOUND_MEMORY]), cycles[BOUND_ATOMICS]);
    const double running = overlap(overlap(working, cycles[BOUND_LATENCY]), device);
    const double total = launch_cycles + fmax(running, cycles[BOUND_DISPATCH]);

    Estimate estimate = {.ms = cycles_to_ms(model, total)};
    for (Bound bound = 0; bound < BOUND_COUNT; bound++) {
        estimate.shares[bound] = cycles[bound] / total;
        estimate.bound = cycles[bound] > cycles[estimate.bound] ? bound : estimate.bound;
    }
    return estimate;
}

double estimate_kernel_ms(const GpuModel *model, uint64_t blocks, const Occupancy *occupancy,
                          const Counters *counters) {
    return estimate_kernel(model, blocks, occupancy, counters).ms;
}

bool estimate_is_measured(const GpuModel *model) {
    const GpuModel *nearest = gpu_model_nearest(model);
    return strcmp(nearest->name, model->name) == 0 && strcmp(nearest->id, "h100") == 0;
}

double estimate_empty_kernel_ms(const GpuModel *model) {
    return estimate_kernel_ms(model, 1, &(Occupancy){0}, &(Counters){0});
}

// Reads and writes of the device's own memory.
static double within_ms(const GpuModel *model, double bytes) {
    const double missed = bytes * traffic_l2_miss_share(model, bytes);
    return cycles_to_ms(model, fmax(l2_cycles(model, bytes), memory_cycles(model, missed)));
}

double estimate_copy_ms(const GpuModel *model, Route route, uint64_t bytes) {
    const double size = (double)bytes;
    const double link_ms = size / (architecture_nearest(model)->link_gbps * 1e6);
    const double ms[] = {
        [ROUTE_PAGEABLE] = link_ms + size / pageable_bytes_per_ms,
        [ROUTE_PINNED] = link_ms,
        [ROUTE_WITHIN] = within_ms(model, 2 * size),
        [ROUTE_FILL] = within_ms(model, size),
    };
    return copy_start_ms + ms[route];
}
