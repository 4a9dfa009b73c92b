// Hosts that use data before they have waited for it, and hosts that need not wait.
#include "cases.h"

#include <atomic>
#include <fstream>
#include <thread>
#include <unistd.h>

const int n = 8192;
const size_t bytes = n * sizeof(int);

__managed__ int total;

__global__ void fill(int *out, int step = 1) {
    out[(blockIdx.x * blockDim.x + threadIdx.x) * step] = 7;
}

__global__ void copy(int *out, const int *in) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = in[i];
}

__global__ void count() {
    atomicAdd(&total, 1);
}

__global__ void greet() {
    printf("7\n");
}

__global__ void announce(int *data, volatile int *flag) {
    *data = 7;
    __threadfence_system();
    *flag = 1;
}

static int *managed, *other, *pinned, *device;
static cudaStream_t first, second;
static cudaEvent_t event;

static void wait_if_mended() {
    if (mended) {
        cudaDeviceSynchronize();
    }
}

static void read_result() {
    fill<<<n / 256, 256>>>(managed);
    wait_if_mended();
    printf("%d\n", managed[n - 1]); // @read_result
}

static void overwrite_input() {
    managed[0] = 7;
    copy<<<n / 256, 256>>>(other, managed);
    wait_if_mended();
    managed[0] = 1; // @overwrite_input
    cudaDeviceSynchronize();
    printf("%d\n", other[0]);
}

static void read_variable() {
    count<<<1, 7>>>();
    wait_if_mended();
    printf("%d\n", total); // @read_variable
}

static void read_mapped() {
    fill<<<1, 32>>>(pinned);
    wait_if_mended();
    printf("%d\n", pinned[3]); // @read_mapped
}

static void read_copy() {
    fill<<<n / 256, 256, 0, first>>>(device);
    cudaMemcpyAsync(pinned, device, bytes, cudaMemcpyDeviceToHost, first);
    cudaStreamSynchronize(mended ? first : second);
    printf("%d\n", pinned[0]); // @read_copy
}

static void reuse_source() {
    pinned[0] = 7;
    cudaMemcpyAsync(device, pinned, bytes, cudaMemcpyHostToDevice, first);
    printf("%d\n", pinned[0]);
    wait_if_mended();
    memset(pinned, 0, bytes); // @reuse_source
}

static void read_registered() {
    int *host = (int *)malloc(bytes);
    cudaHostRegister(host, bytes, 0);
    fill<<<n / 256, 256>>>(device);
    cudaMemcpyAsync(host, device, bytes, cudaMemcpyDeviceToHost, first);
    wait_if_mended();
    printf("%d\n", host[n / 2]); // @read_registered
    cudaHostUnregister(host);
    free(host);
}

static void early_event() {
    cudaEventRecord(event, first);
    fill<<<1, 32, 0, first>>>(managed);
    if (mended) {
        cudaEventRecord(event, first);
    }
    cudaEventSynchronize(event);
    printf("%d\n", managed[0]); // @early_event
}

static void unjoined_stream() {
    fill<<<1, 32, 0, first>>>(managed);
    cudaEventRecord(event, first);
    if (mended) {
        cudaStreamWaitEvent(second, event);
    }
    cudaStreamSynchronize(second);
    printf("%d\n", managed[0]); // @unjoined_stream
}

static void non_blocking() {
    cudaStream_t apart;
    int unused = 0;
    cudaStreamCreateWithFlags(&apart, mended ? cudaStreamDefault : cudaStreamNonBlocking);
    fill<<<1, 32, 0, apart>>>(managed);
    cudaMemcpy(device, &unused, sizeof unused, cudaMemcpyHostToDevice);
    printf("%d\n", managed[0]); // @non_blocking
}

static void write_file() {
    int got = 0;
    FILE *file = tmpfile();
    fill<<<n / 256, 256>>>(managed);
    wait_if_mended();
    const ssize_t written = write(fileno(file), managed, bytes); // @write_file
    printf("%d\n", pread(fileno(file), &got, sizeof got, written - 4) > 0 ? got : -1);
    fclose(file);
}

static void write_stream() {
    std::ofstream file("/dev/null");
    fill<<<n / 256, 256>>>(managed);
    wait_if_mended();
    file.write((const char *)managed, bytes); // @write_stream
    printf("%d\n", file.good() ? 7 : -1);
}

static void read_file() {
    FILE *file = fopen("/dev/zero", "r");
    copy<<<n / 256, 256>>>(other, managed);
    wait_if_mended();
    const size_t got = fread(managed, sizeof(int), n, file); // @read_file
    printf("%d\n", got == n ? 7 : -1);
    fclose(file);
}

static void other_thread() {
    fill<<<1, 32>>>(managed);
    std::thread(wait_if_mended).join();
    std::thread([] { printf("%d\n", managed[0]); }).join(); // @other_thread
}

static void lose_output() {
    greet<<<1, 1>>>(); // @lose_output
    if (!mended) {
        exit(0);
    }
}

// The rest are right as they stand.

static void untouched() {
    managed[n / 2 + 1] = other[0] = 7;
    fill<<<1, 100>>>(managed);
    fill<<<1, 8>>>(managed + n / 2, 2);
    managed[100] = other[0];
    printf("%d\n", managed[n / 2 + 1]);
}

static void shared_input() {
    managed[5] = 7;
    copy<<<n / 256, 256>>>(other, managed);
    printf("%d\n", managed[5]);
}

static void chunks() {
    fill<<<1, 100, 0, first>>>(managed);
    fill<<<1, 100, 0, second>>>(managed + 100);
    cudaStreamSynchronize(first);
    printf("%d\n", managed[99]);
}

static void queries() {
    fill<<<1, 32, 0, first>>>(managed);
    while (cudaStreamQuery(first) == cudaErrorNotReady) {
    }
    const int part = managed[0];
    fill<<<1, 32, 0, second>>>(other);
    cudaEventRecord(event, second);
    while (cudaEventQuery(event) == cudaErrorNotReady) {
    }
    printf("%d\n", part & other[0]);
}

static void nap() {
    fill<<<n / 256, 256>>>(managed);
    usleep(2000);
    printf("%d\n", cudaStreamQuery(nullptr) == cudaSuccess ? managed[0] : -1);
}

static void pageable() {
    int value = 7;
    cudaMemcpyAsync(device, &value, sizeof value, cudaMemcpyHostToDevice, first);
    value = 0;
    cudaMemcpyAsync(&value, device, sizeof value, cudaMemcpyDeviceToHost, first);
    printf("%d\n", value);
}

static void flag() {
    volatile int *ready = pinned;
    *ready = 0;
    announce<<<1, 1>>>(managed, ready);
    for (int seen = 0; seen == 0;) {
        seen = *ready;
    }
    printf("%d\n", managed[0]);
}

static void callback() {
    static std::atomic<int> seen;
    fill<<<1, 32, 0, first>>>(managed);
    cudaLaunchHostFunc(
        first, [](void *) { seen = managed[0]; }, nullptr);
    while (seen == 0) {
    }
    printf("%d\n", managed[1]);
}

static void threads() {
    const auto work = [](int *data) {
        for (int round = 0; round < 50; round++) {
            fill<<<1, 32, 0, cudaStreamPerThread>>>(data);
            cudaStreamSynchronize(cudaStreamPerThread);
            data[round % 32]++;
        }
    };
    std::thread left(work, managed), right(work, managed + 32);
    left.join();
    right.join();
    printf("%d\n", managed[0] & managed[32]);
}

int main(int, char **arguments) {
    const Case cases[] = {
        CASE(read_result),     CASE(overwrite_input),
        CASE(read_variable),   CASE(read_mapped),
        CASE(read_copy),       CASE(reuse_source),
        CASE(read_registered), CASE(early_event),
        CASE(unjoined_stream), CASE(non_blocking),
        CASE(write_file),      CASE(write_stream),
        CASE(read_file),       CASE(other_thread),
        CASE(lose_output),     CASE(untouched),
        CASE(shared_input),    CASE(chunks),
        CASE(queries),         CASE(nap),
        CASE(pageable),        CASE(flag),
        CASE(callback),        CASE(threads),
    };
    if (strcmp(arguments[1], "lose_output") != 0) {
        cudaMallocManaged(&managed, bytes);
        cudaMallocManaged(&other, bytes);
        cudaMallocHost(&pinned, bytes);
        cudaMalloc(&device, bytes);
    }
    cudaStreamCreate(&first);
    cudaStreamCreate(&second);
    cudaEventCreate(&event);
    const int status = run_case(cases, arguments);
    cudaDeviceReset();
    return status;
}
