// How a finding names an array and a place in it.
#pragma once

#include "sim/exec/module.h"

// "`d_a`" or "the shared array `tile`". One of the two is NULL.
void naming_add_array(Buffer *message, const Window *window, const SharedArray *array);
// "element -1 of ", or "byte 6 of " where no element of this size starts.
void naming_add_element(Buffer *message, int64_t offset, unsigned element_bytes);
// Makes the line that allocated the window the finding's second place, if there is one.
void naming_set_allocation(Finding *finding, const Window *window);
