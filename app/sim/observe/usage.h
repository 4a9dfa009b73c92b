// Which bytes of managed and pinned memory a launch reads and writes. engine_take_usages gives
// them to the runtime, which keeps the host away from them until it has waited.
#pragma once

#include "sim/exec/access.h"

void usage_record(const Op *op, const Access *access, AccessKind kind);

ALWAYS_INLINE void usage_access(const Op *op, const Access *access, AccessKind kind) {
    if (access->region.space == SPACE_GLOBAL &&
        memory_is_open_to_host(access->region.window->allocation.kind)) {
        usage_record(op, access, kind);
    }
}
