// Descriptions of GPUs: the simulated ones from a table, a real one from its driver.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/error.h"
#include "base/shape.h"

// The same on every GPU that CUDA 12 and 13 support.
enum {
    WARP_SIZE = 32,
    GPU_MAX_BLOCK_THREADS = 1024, // also the most along x and y
    GPU_MAX_BLOCK_Z = 64,
    GPU_MAX_GRID_X = INT32_MAX,
    GPU_MAX_GRID_YZ = 65535,
    GPU_MAX_THREAD_REGISTERS = 255,
    GPU_BLOCK_REGISTERS = 65536,
    GPU_CONSTANT_BYTES = 65536,
};

// Plain data: copy it freely.
typedef struct {
    char id[16];   // "t4"; empty for a real card
    char name[96]; // as cudaDeviceProp.name gives it
    int major, minor;
    int sm_count;
    int max_threads_per_sm;
    int max_blocks_per_sm;
    int registers_per_sm;
    int shared_per_sm; // bytes, as are the next three
    int shared_per_block;
    int shared_per_block_optin;
    int reserved_shared_per_block;
    int l2_bytes;
    int clock_khz;
    int memory_clock_khz;
    int memory_bus_bits;
    uint64_t memory_bytes;
} GpuModel;

// What a kernel needs, as ptxas or the runtime reports it.
typedef struct {
    int registers;     // per thread
    int static_shared; // bytes per block
    int local_bytes;   // stack frame per thread
} Resources;

// The simulated models.
const GpuModel *gpu_models(size_t *count);
const GpuModel *gpu_model_default(void);
// The model with this id, in any letter case. The error lists those there are.
const GpuModel *gpu_model_find(const char *id, Error *error);
// The simulated model that is most like this GPU.
const GpuModel *gpu_model_nearest(const GpuModel *gpu);

double gpu_peak_bytes_per_second(const GpuModel *model);
// Single precision, with a fused multiply-add as two. 0 for an architecture that we do not know.
double gpu_peak_flops(const GpuModel *model);
// The same in double precision, and for the tensor cores in half precision: 0 if it has none.
double gpu_peak_double_flops(const GpuModel *model);
double gpu_peak_tensor_flops(const GpuModel *model);

typedef enum {
    LAUNCH_ACCEPTED,
    LAUNCH_BAD_SHAPE,
    LAUNCH_TOO_MUCH_SHARED,
    LAUNCH_TOO_MANY_REGISTERS,
} LaunchRuling;

// Whether the GPU would take this launch. If not, `why` names the limit that it broke, by how much,
// and what to try. `shared_limit` is the most shared memory that this kernel may have in a block.
LaunchRuling gpu_rule_on_launch(const GpuModel *model, Shape grid, Shape block, Resources resources,
                                uint64_t dynamic_shared, int shared_limit, Error *why);
