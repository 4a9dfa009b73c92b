// What all GPUs of one compute capability share, and their drivers do not report.
#pragma once

#include "gpu/model.h"

typedef struct {
    int capability;     // 75 for 7.5
    int float_lanes;    // multiply-adds that an SM starts in a cycle
    int double_lanes;   // the same in double precision
    int tensor_lanes;   // the same in its tensor cores, in half precision with float sums
    int l1_bytes;       // that an SM's L1 cache or shared memory delivers in a cycle
    int l2_bytes;       // that the L2 cache delivers in a cycle, for each SM
    int l2_latency;     // cycles
    int memory_latency; // cycles
    int link_gbps;      // what the usual PCIe link carries in practice, in GB/s
} Architecture;

// The model's own architecture, or else the closest older one that we know. Never NULL.
const Architecture *architecture_nearest(const GpuModel *model);

// 75 for a model of compute capability 7.5.
int architecture_capability(const GpuModel *model);
