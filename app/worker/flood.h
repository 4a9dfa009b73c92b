// A child's stdout is written line by line, so that it shows at once and a crash loses none of it.
// For millions of lines that is slow, so a flood is written in blocks, a few times a second.
#pragma once

#include <sys/types.h>

enum {
    FLOOD_BYTES = 1 << 20
};

// In a new child, before it has other threads. It unblocks every signal but its own.
void flood_prepare(void);
// In the worker, once the child has written FLOOD_BYTES.
void flood_declare(pid_t child);
