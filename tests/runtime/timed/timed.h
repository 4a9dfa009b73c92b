// For the programs that the time estimate is compared with. They print a name for each launch.
//
// Built with -DRECORD, they repeat each launch on a real card and add its median time in
// microseconds. scripts/record-times makes the tables in tests/data from that.
#pragma once

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <vector>

#ifdef RECORD
#include <cupti.h>

static std::vector<double> times;

static void lend_buffer(uint8_t **buffer, size_t *size, size_t *most_records) {
    *size = 1 << 20;
    *buffer = static_cast<uint8_t *>(malloc(*size));
    *most_records = 0;
}

static void read_buffer(CUcontext, uint32_t, uint8_t *buffer, size_t, size_t used) {
    CUpti_Activity *record = nullptr;
    while (cuptiActivityGetNextRecord(buffer, used, &record) == CUPTI_SUCCESS) {
        const auto *kernel = reinterpret_cast<CUpti_ActivityKernel9 *>(record);
        times.push_back((kernel->end - kernel->start) / 1e3);
    }
    free(buffer);
}

template <typename Launch> static void time_launch(const char *name, Launch launch) {
    cuptiActivityRegisterCallbacks(lend_buffer, read_buffer);
    cuptiActivityEnable(CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL);
    for (int i = 0; i < 21; i++) {
        launch();
        cudaDeviceSynchronize();
    }
    cuptiActivityFlushAll(CUPTI_ACTIVITY_FLAG_FLUSH_FORCED);
    std::sort(times.begin(), times.end());
    printf("%s\t%.2f\n", name, times.at(times.size() / 2));
    times.clear();
}
#else
template <typename Launch> static void time_launch(const char *name, Launch launch) {
    puts(name);
    launch();
    cudaDeviceSynchronize();
}
#endif

#define TIME(name, ...) time_launch(name, [&] { __VA_ARGS__; })

static const int M = 1 << 20;

__host__ __device__ inline unsigned scramble(unsigned x) {
    x = (x ^ x >> 16) * 0x45D9F3BU;
    x = (x ^ x >> 16) * 0x45D9F3BU;
    return x ^ x >> 16;
}

__device__ inline int index_x() {
    return blockIdx.x * blockDim.x + threadIdx.x;
}

__device__ inline int index_y() {
    return blockIdx.y * blockDim.y + threadIdx.y;
}

template <typename T> static T *zeros(int count) {
    T *data = nullptr;
    cudaMalloc(&data, count * sizeof(T));
    cudaMemset(data, 0, count * sizeof(T));
    return data;
}

// An array on the device, in which element i is value(i).
template <typename T, typename Value> static T *filled(int count, Value value) {
    std::vector<T> values(count);
    for (int i = 0; i < count; i++) {
        values[i] = value(i);
    }
    T *data = zeros<T>(count);
    cudaMemcpy(data, values.data(), count * sizeof(T), cudaMemcpyHostToDevice);
    return data;
}

// Numbers from 0.5 to 1.5.
template <typename T> static T *noise(int count) {
    return filled<T>(count, [](int i) { return T(0.5F + scramble(i) % 1024 / 1024.0F); });
}
