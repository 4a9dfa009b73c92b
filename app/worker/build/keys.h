// Names for builds: hashes of what goes into them. The caller frees each.
#pragma once

#include "worker/build/nvcc.h"

// For all that decides what nvcc makes.
char *key_of_build(const Order *order);

// For anything else: add its words to a recipe (NULL counts as ""), which key_finish frees.
void key_add(Buffer *recipe, const char *word);
char *key_finish(Buffer *recipe);
