// cudatutor-bench-opencl PLATFORM WORKLOAD ROUNDS: runs a workload's OpenCL kernel on the platform
// whose name holds PLATFORM, checks the result against plain C, and prints the median time in ms.
//
// It is a program of its own because Oclgrind wraps a whole process.

// Linters read this file on machines without OpenCL too.
#if __has_include(<CL/cl.h>)

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../median.h"
#include "../workload.h"
#include "base/clock.h"
#include "base/file.h"

typedef struct {
    cl_context context;
    cl_command_queue queue;
    cl_program program;
} Session;

static void require(bool holds, Status status, const char *otherwise) {
    if (!holds) {
        printf("%s", otherwise);
        exit((int)status);
    }
}

static void check(cl_int result) {
    require(result == CL_SUCCESS, STATUS_FAILED, "an OpenCL call failed");
}

static cl_device_id find_device(const char *wanted) {
    cl_platform_id platforms[16];
    cl_uint count = 0;
    clGetPlatformIDs(COUNT_OF(platforms), platforms, &count);
    cl_device_id device = NULL;
    for (cl_uint i = 0; i < count && i < COUNT_OF(platforms); i++) {
        char name[256] = "";
        clGetPlatformInfo(platforms[i], CL_PLATFORM_NAME, sizeof name, name, NULL);
        if (strstr(name, wanted) != NULL) {
            clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_CPU, 1, &device, NULL);
        }
    }
    require(device != NULL, STATUS_ENVIRONMENT, "no such OpenCL platform");
    return device;
}

static Session session_open(cl_device_id device) {
    Error error;
    char *source = file_read_text(WORKLOAD_FOLDER "/kernels.cl", &error);
    require(source != NULL, STATUS_FAILED, error.message);
    cl_int result = CL_SUCCESS;
    Session session = {.context = clCreateContext(NULL, 1, &device, NULL, NULL, &result)};
    check(result);
    session.queue = clCreateCommandQueue(session.context, device, 0, &result);
    check(result);
    session.program =
        clCreateProgramWithSource(session.context, 1, (const char **)&source, NULL, &result);
    check(result);
    check(clBuildProgram(session.program, 1, &device, "", NULL, NULL));
    free(source);
    return session;
}

// `contents` is NULL for the output.
static cl_mem pass_buffer(Session session, cl_kernel kernel, cl_uint place, void *contents,
                          size_t count) {
    cl_int result = CL_SUCCESS;
    const cl_mem_flags flags = contents != NULL ? CL_MEM_COPY_HOST_PTR : CL_MEM_WRITE_ONLY;
    cl_mem buffer =
        clCreateBuffer(session.context, flags, count * sizeof(Element), contents, &result);
    check(result);
    check(clSetKernelArg(kernel, place, sizeof(cl_mem), &buffer));
    return buffer;
}

static double time_kernel(Session session, const Workload *workload, size_t rounds) {
    cl_int result = CL_SUCCESS;
    cl_kernel kernel = clCreateKernel(session.program, workload->name, &result);
    check(result);
    Arrays arrays = workload_arrays(workload);
    for (cl_uint i = 0; i < workload->inputs; i++) {
        pass_buffer(session, kernel, i, arrays.inputs[i],
                    workload->threads[0] * workload->threads[1]);
    }
    cl_mem output = pass_buffer(session, kernel, workload->inputs, NULL, workload->output_count);
    const cl_int size = (cl_int)workload->threads[0];
    check(clSetKernelArg(kernel, workload->inputs + 1, sizeof size, &size));

    double *times = mem_alloc(rounds, sizeof *times);
    for (size_t round = 0; round < rounds; round++) {
        const double start = clock_ms();
        check(clEnqueueNDRangeKernel(session.queue, kernel, 2, NULL, workload->threads,
                                     workload->block, 0, NULL, NULL));
        check(clFinish(session.queue));
        times[round] = clock_ms() - start;
    }
    const double median = bench_median(times, rounds);

    const size_t bytes = workload->output_count * sizeof(Element);
    void *got = mem_alloc(bytes, 1);
    check(clEnqueueReadBuffer(session.queue, output, CL_TRUE, 0, bytes, got, 0, NULL, NULL));
    workload->run_in_c(&arrays);
    require(memcmp(got, (void *)arrays.output, bytes) == 0, STATUS_FAILED,
            "OpenCL and plain C disagree");
    free(got);
    free(times);
    workload_free(&arrays);
    return median;
}

int main(int argc, char **argv) {
    const size_t rounds = argc == 4 ? strtoul(argv[3], NULL, 10) : 0;
    for (size_t i = 0; rounds > 0 && i < WORKLOAD_COUNT; i++) {
        if (strcmp(argv[2], workloads[i].name) == 0) {
            printf("median ms: %f\n",
                   time_kernel(session_open(find_device(argv[1])), &workloads[i], rounds));
            return STATUS_OK;
        }
    }
    puts("usage: cudatutor-bench-opencl PLATFORM WORKLOAD ROUNDS");
    return STATUS_BAD_INPUT;
}

#endif
