#pragma once

#include <cstdio>
#include <sys/resource.h>

// In bytes. The simulator runs in this process, so its memory is included.
inline void print_peak_memory() {
    rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    printf("%ld\n", usage.ru_maxrss * 1024);
}
