// The host's own accesses to memory that CUDA allocated.
#pragma once

#include "sim/runtime/call.h"

// SimInterface.host_access. It takes the lock itself.
HostAccess host_access(const void *pointer, size_t bytes, bool writes);
