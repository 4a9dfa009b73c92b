// The host's mistakes with memory, launches and errors.
#include "cases.h"

#include <unistd.h>
#include <vector>

#define CHECK(call) check(call)

const int n = 256;
const size_t bytes = n * sizeof(float);

float table[n];

static bool check(cudaError_t error) {
    return error == cudaSuccess;
}

__global__ void touch(float *data) {
    data[threadIdx.x] = 1;
}

// Memory that a destructor frees.
struct Scratch {
    float *data;
    Scratch() {
        cudaMalloc(&data, 2 * bytes);
        cudaMemset(data, 0, 2 * bytes);
    }
    ~Scratch() {
        cudaFree(data);
    }
};

static Scratch scratch;

static void dereference() {
    float *d_a;
    CHECK(mended ? cudaMallocManaged(&d_a, bytes) : cudaMalloc(&d_a, bytes));
    d_a[3] = 1; // @dereference
    cudaFree(d_a);
}

static void in_memcpy() {
    static volatile size_t size = bytes;
    memcpy(table, mended ? table + n - 1 : scratch.data, mended ? 0 : size); // @in_memcpy
}

static void in_printf() {
    printf("[%s]\n", mended ? "" : (char *)scratch.data); // @in_printf
}

static void in_free() {
    float *d_a;
    CHECK(cudaMalloc(reinterpret_cast<void **>(&d_a), bytes));
    mended ? (void)cudaFree(d_a) : free(d_a); // @in_free
}

static void in_write() {
    FILE *file = tmpfile();
    printf("%d\n", (int)write(fileno(file), mended ? table : scratch.data, bytes)); // @in_write
    fclose(file);
}

static void read_freed() {
    float *x;
    cudaMallocManaged(&x, bytes);
    if (!mended) {
        cudaFree(x);
    }
    printf("%g\n", x[0]); // @read_freed
    cudaFree(x);
}

struct Owner {
    int *data;
    bool owns = true;
    ~Owner() {
        CHECK(cudaFree(owns ? data : nullptr)); // @owner_copied
    }
};

static void owner_copied() {
    Owner owner;
    CHECK(cudaMalloc(&owner.data, sizeof(int)));
    Owner copy = owner;
    copy.owns = !mended;
}

static void free_twice() {
    float *d_a;
    cudaMalloc((void **)&d_a, bytes);
    cudaFree(d_a);
    CHECK(cudaFree(mended ? nullptr : d_a)); // @free_twice
}

static void direction() {
    const cudaMemcpyKind kind = mended ? cudaMemcpyDeviceToHost : cudaMemcpyHostToDevice;
    CHECK(cudaMemcpy(table, scratch.data, bytes, kind)); // @direction
}

static void ampersand() {
    void *to = mended ? (void *)scratch.data : &scratch.data;
    CHECK(cudaMemcpy(to, table, 8, cudaMemcpyHostToDevice)); // @ampersand
}

static void count_for_bytes() {
    float *d_a;
    cudaMalloc(&d_a, mended ? bytes : n);
    CHECK(cudaMemcpy(d_a, table, bytes, cudaMemcpyHostToDevice)); // @count_for_bytes
    cudaFree(d_a);
}

static void long_fill() {
    CHECK(cudaMemset(scratch.data + 1, 0, 2 * bytes - (mended ? 4 : 0))); // @long_fill
}

static void short_malloc() {
    float *host = (float *)malloc(mended ? bytes : n);
    cudaMemcpy(host, scratch.data, bytes, cudaMemcpyDeviceToHost); // @short_malloc
    free(host);
}

static void short_vector() {
    std::vector<float> host(mended ? n : n - 1);
    cudaMemcpy(scratch.data, host.data(), bytes, cudaMemcpyHostToDevice); // @short_vector
}

static void short_global() {
    const size_t size = bytes + (mended ? 0 : 4);
    cudaMemcpy(table, scratch.data, size, cudaMemcpyDeviceToHost); // @short_global
}

static void short_local() {
    float local[4];
    const size_t size = mended ? sizeof local : bytes;
    cudaMemcpy(local, scratch.data, size, cudaMemcpyDeviceToHost); // @short_local
}

static void swapped() {
    const dim3 blocks(40, 40), threads(16, 16);
    touch<<<mended ? 1 : threads, mended ? threads.x : blocks>>>(scratch.data); // @swapped
    cudaGetLastError();
}

static void unchecked_launch() {
    touch<<<1, 2000>>>(scratch.data); // @unchecked_launch
    CHECK(mended ? cudaPeekAtLastError() : cudaDeviceSynchronize());
}

static void unchecked_call() {
    cudaSetDevice(9); // @unchecked_call
    if (mended) {
        cudaGetLastError();
    }
}

static void unchecked_fault() {
    touch<<<1, 1>>>(nullptr);
    cudaDeviceSynchronize(); // @unchecked_fault
    if (mended) {
        CHECK(cudaMemcpy(table, scratch.data, bytes, cudaMemcpyDeviceToHost));
    }
}

static void leak() {
    float *kept, *d_lost;
    cudaMalloc(&kept, bytes), cudaMalloc(&d_lost, bytes); // @leak
    cudaFree(kept);
    cudaFree(mended ? d_lost : nullptr);
}

static void leak_in_loop() {
    for (int i = 0; i < 1000; i++) {
        float *h_part;
        cudaMallocHost(&h_part, 1024); // @leak_in_loop
        cudaFreeHost(mended ? h_part : nullptr);
    }
}

static void leak_excused() {
    float *d_a;
    cudaMalloc(&d_a, bytes); // @leak_excused
    exit(mended ? 3 : 0);
}

// The parts add up to more than this computer has, though none of them is touched.
static void too_much() {
    const size_t half = size_t(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE) / 2;
    std::vector<char *> parts(64);
    int failures = 0;
    for (char *&part : parts) {
        failures += !CHECK(cudaMallocManaged(&part, mended ? 1 : half / 32 + 1)); // @too_much
    }
    for (char *part : parts) {
        cudaFree(part);
    }
    printf("%s\n", failures > 0 ? "refused" : "granted");
}

static void graph() {
    cudaGraph_t graph;
    if (!mended) {
        cudaGraphCreate(&graph, 0); // @graph
    }
}

static void texture() {
    cudaArray_t array;
    const cudaChannelFormatDesc format = {32, 0, 0, 0, cudaChannelFormatKindFloat};
    if (!mended) {
        CHECK(cudaMallocArray(&array, &format, 16, 16)); // @texture
    }
}

int main(int, char **arguments) {
    const Case cases[] = {
        CASE(dereference),
        CASE(in_memcpy),
        CASE(in_printf),
        CASE(in_free),
        CASE(in_write),
        CASE(read_freed),
        CASE(free_twice),
        CASE(owner_copied),
        CASE(direction),
        CASE(ampersand),
        CASE(count_for_bytes),
        CASE(long_fill),
        CASE(short_malloc),
        CASE(short_vector),
        CASE(short_global),
        CASE(short_local),
        CASE(swapped),
        CASE(unchecked_call),
        CASE(unchecked_fault),
        CASE(leak),
        CASE(unchecked_launch),
        CASE(leak_in_loop),
        CASE(leak_excused),
        CASE(too_much),
        CASE(graph),
        CASE(texture),
    };
    return run_case(cases, arguments);
}
