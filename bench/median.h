#pragma once

#include <stddef.h>

// Sorts the values too.
double bench_median(double *values, size_t count);
