// How much more memory this process can use. Linux grants more than it has, and kills a process
// when that shows, so whoever allocates on a user's behalf asks here first.
#pragma once

#include <stdint.h>

// What the process has been granted and has not touched yet.
uint64_t headroom_untouched(void);

// The least of what the machine, the control groups and RLIMIT_AS have left, less a margin.
// Untouched memory counts as used, but for `forgiven` bytes of it.
uint64_t headroom_bytes(uint64_t forgiven);
