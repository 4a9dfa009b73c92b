// The yardstick of doing without the tutor: nvcc, and then the program.

#include <stdlib.h>

#include "base/clock.h"
#include "base/process.h"
#include "bench.h"

double bench_time_command(const char *const *arguments) {
    Strings words = {0};
    for (; *arguments != NULL; arguments++) {
        strings_add(&words, *arguments);
    }
    Buffer output = {0};
    const double start = clock_ms();
    if (process_capture(&words, &output) != 0) {
        bench_abandon(output.length > 0 ? output.data : "cannot run nvcc");
    }
    const double elapsed = clock_ms() - start;
    buffer_free(&output);
    strings_free(&words);
    return elapsed;
}

double bench_time_nvcc(const Bench *bench, const char *path, const char *architecture, bool run) {
    const char *nvcc = getenv("CUDACXX");
    char *program = mem_format("%s/program", bench->folder);
    double elapsed = bench_time_command((const char *const[]){
        nvcc != NULL ? nvcc : "nvcc", "-arch", architecture, path, "-o", program, NULL});
    if (run) {
        elapsed += bench_time_command((const char *const[]){program, NULL});
    }
    free(program);
    return elapsed;
}
