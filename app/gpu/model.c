#include "gpu/model.h"

#include <math.h>
#include <stdlib.h>
#include <strings.h>

#include "base/buffer.h"
#include "gpu/architecture.h"

#define KIB(count) ((count)*1024)
#define MIB(count) ((uint64_t)(count) << 20)

// The limits of an SM follow from the compute capability.
#define SM_LIMITS(major_, minor_, threads, blocks, shared_kib, reserved_kib)                       \
    .major = (major_), .minor = (minor_), .max_threads_per_sm = (threads),                         \
    .max_blocks_per_sm = (blocks), .registers_per_sm = GPU_BLOCK_REGISTERS,                        \
    .shared_per_sm = KIB(shared_kib), .shared_per_block = KIB(48),                                 \
    .shared_per_block_optin = KIB((shared_kib) - (reserved_kib)),                                  \
    .reserved_shared_per_block = KIB(reserved_kib)

#define SM_70 SM_LIMITS(7, 0, 2048, 32, 96, 0)
#define SM_75 SM_LIMITS(7, 5, 1024, 16, 64, 0)
#define SM_80 SM_LIMITS(8, 0, 2048, 32, 164, 1)
#define SM_86 SM_LIMITS(8, 6, 1536, 16, 100, 1)
#define SM_89 SM_LIMITS(8, 9, 1536, 24, 100, 1)
#define SM_90 SM_LIMITS(9, 0, 2048, 32, 228, 1)

#define CARD(sms, l2_kib, mhz, memory_mhz, bus_bits, bytes)                                        \
    .sm_count = (sms), .l2_bytes = KIB(l2_kib), .clock_khz = (mhz)*1000,                           \
    .memory_clock_khz = (memory_mhz)*1000, .memory_bus_bits = (bus_bits), .memory_bytes = (bytes)

// Clocks are boost clocks. The memory is what a program can see, which is less than the card holds.
// clang-format off
static const GpuModel models[] = {
    //                                                    SMs  L2     MHz   memory bus
    {"v100",      "Tesla V100-SXM2-16GB",       SM_70, CARD( 80,  6144, 1530,   877, 4096, MIB(16160))},
    {"rtx2080ti", "NVIDIA GeForce RTX 2080 Ti", SM_75, CARD( 68,  5632, 1545,  7000,  352, MIB(11019))},
    {"t4",        "Tesla T4",                   SM_75, CARD( 40,  4096, 1590,  5001,  256, MIB(15102))},
    {"a100",      "NVIDIA A100-SXM4-40GB",      SM_80, CARD(108, 40960, 1410,  1215, 5120, MIB(40339))},
    {"rtx3060",   "NVIDIA GeForce RTX 3060",    SM_86, CARD( 28,  2304, 1777,  7501,  192, MIB(12037))},
    {"rtx4090",   "NVIDIA GeForce RTX 4090",    SM_89, CARD(128, 73728, 2520, 10501,  384, MIB(24217))},
    {"h100",      "NVIDIA H100 80GB HBM3",      SM_90, CARD(132, 51200, 1980,  2619, 5120, MIB(81079))},
    {"h200",      "NVIDIA H200",                SM_90, CARD(132, 61440, 1980,  3201, 6016, 150109880320)},
};
// clang-format on

static const char default_id[] = "t4";

const GpuModel *gpu_models(size_t *count) {
    *count = COUNT_OF(models);
    return models;
}

static const GpuModel *lookup(const char *id) {
    for (size_t i = 0; i < COUNT_OF(models); i++) {
        if (strcasecmp(models[i].id, id) == 0) {
            return &models[i];
        }
    }
    return NULL;
}

const GpuModel *gpu_model_default(void) {
    return lookup(default_id);
}

const GpuModel *gpu_model_find(const char *id, Error *error) {
    const GpuModel *model = lookup(id);
    if (model == NULL) {
        Buffer known = {0};
        for (size_t i = 0; i < COUNT_OF(models); i++) {
            buffer_addf(&known, "%s%s", i == 0 ? "" : ", ", models[i].id);
        }
        error_format(error, STATUS_BAD_INPUT, "there is no GPU model '%.60s'; choose one of %s", id,
                     buffer_text(&known));
        buffer_free(&known);
    }
    return model;
}

// The generation matters most, then the size, and last the memory's speed.
static double difference(const GpuModel *a, const GpuModel *b) {
    return 1e4 * abs(a->major - b->major) + 1e3 * abs(a->minor - b->minor) +
           abs(a->sm_count - b->sm_count) +
           fabs(gpu_peak_bytes_per_second(a) - gpu_peak_bytes_per_second(b)) / 1e13;
}

const GpuModel *gpu_model_nearest(const GpuModel *gpu) {
    size_t count = 0;
    const GpuModel *all = gpu_models(&count);
    const GpuModel *nearest = all;
    for (const GpuModel *model = all; model < all + count; model++) {
        nearest = difference(model, gpu) < difference(nearest, gpu) ? model : nearest;
    }
    return nearest;
}

double gpu_peak_bytes_per_second(const GpuModel *model) {
    const double transfers_per_second = 2 * 1e3 * model->memory_clock_khz; // on both clock edges
    return transfers_per_second * model->memory_bus_bits / 8;
}

static double peak_of(const GpuModel *model, int lanes) {
    const bool known = architecture_nearest(model)->capability == architecture_capability(model);
    return known ? 2 * 1e3 * model->clock_khz * lanes * model->sm_count : 0;
}

double gpu_peak_flops(const GpuModel *model) {
    return peak_of(model, architecture_nearest(model)->float_lanes);
}

double gpu_peak_double_flops(const GpuModel *model) {
    return peak_of(model, architecture_nearest(model)->double_lanes);
}

double gpu_peak_tensor_flops(const GpuModel *model) {
    return peak_of(model, architecture_nearest(model)->tensor_lanes);
}
