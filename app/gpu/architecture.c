#include "gpu/architecture.h"

// Oldest first. The lanes are from the programming guide's table of arithmetic throughput.
// docs/estimate.md says where the rest comes from.
// clang-format off
static const Architecture architectures[] = {
    //    lanes               bytes a cycle  latency
    //    float double tensor   L1   L2      L2   memory  link
    { 50, 128,   4,      0,     64,  24,     210, 480,    12},
    { 52, 128,   4,      0,     64,  24,     210, 480,    12},
    { 60,  64,  32,      0,     64,  24,     230, 530,    12},
    { 61, 128,   4,      0,     64,  24,     220, 530,    12},
    { 70,  64,  32,    512,    128,  20,     200, 520,    12},
    { 75,  64,   2,    512,     64,  20,     190, 530,    12},
    { 80,  64,  32,   1024,    128,  28,     210, 590,    24},
    { 86, 128,   2,    256,    128,  20,     210, 590,    24},
    { 87, 128,   2,    512,    128,  20,     210, 590,    24},
    { 89, 128,   2,    256,    128,  16,     270, 670,    24},
    { 90, 128,  64,   2048,    128,  21,     270, 700,    45},
    {100, 128,  64,   4096,    128,  28,     300, 810,    45},
    {120, 128,   2,    256,    128,  18,     350, 890,    45},
};
// clang-format on

int architecture_capability(const GpuModel *model) {
    return model->major * 10 + model->minor;
}

const Architecture *architecture_nearest(const GpuModel *model) {
    size_t index = COUNT_OF(architectures) - 1;
    while (index > 0 && architectures[index].capability > architecture_capability(model)) {
        index--;
    }
    return &architectures[index];
}
