// Where the program's ordinary host memory ends, so far as that can be known: blocks from malloc
// and new, global arrays, and the frame that holds a local array. Any thread may call these.
#pragma once

#include "sim/sim.h"
#include "worker/child/imports.h"

// The program's library, whose operators new and delete do the real work.
void blocks_start(void *library);
// For imports_replace: stand-ins that keep track of what is allocated and freed.
AnyFunction blocks_stand_in(const char *name);
// The same for a library that may free the program's blocks, but whose own do not matter.
AnyFunction blocks_stand_in_for_free(const char *name);

// SimConfig.find_host_block.
bool blocks_find(const void *address, HostBlock *block);
