// The size of a grid or a block in three dimensions, as CUDA's dim3.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/error.h"
#include "base/number.h"

enum {
    SHAPE_AXES = 3
};

typedef union {
    struct {
        uint32_t x, y, z;
    };
    uint32_t axis[SHAPE_AXES];
} Shape;

#define SHAPE(width, height, depth) ((Shape){.axis = {(width), (height), (depth)}})

// x * y * z, or UINT64_MAX if that does not fit.
uint64_t shape_volume(Shape shape);
bool shape_equal(Shape a, Shape b);
// The fewest blocks of shape `wanted` that have, on each axis, all the threads of this launch.
Shape shape_regroup(Shape grid, Shape block, Shape wanted);

// Reads 256, 16x16, 16,16 or (16, 16, 4). Sides left out are 1; a side of 0 is refused.
bool shape_parse(const char *text, Shape *shape, Error *error);

Label shape_label(Shape shape);  // 256, 16x16, 8x8x4
Label shape_source(Shape shape); // 256, dim3(16, 16), dim3(8, 8, 4)
