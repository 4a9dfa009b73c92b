// Each of the host's mistakes gets one finding on its own line, and its mended twin gets none.
#include "host/rig.h"

#define MISTAKE(name, kind, ...)                                                                   \
    { "mistakes", name, kind, .part = __VA_ARGS__ }

static const Mistake mistakes[] = {
    MISTAKE("dereference", "device-pointer-on-host", "wrote to device memory directly"),
    MISTAKE("in_memcpy", "device-pointer-on-host", "read device memory directly: `data`"),
    MISTAKE("in_printf", "device-pointer-on-host", "`data`, an allocation of 2,048 bytes"),
    MISTAKE("in_free", "device-pointer-on-host", "Free it with cudaFree"),
    MISTAKE("in_write", "device-pointer-on-host", "read device memory"),
    MISTAKE("read_freed", "use-after-free", "after it was freed on line"),
    MISTAKE("free_twice", "use-after-free", "free already: `d_a`"),
    MISTAKE("owner_copied", "use-after-free", "the object was copied"),
    MISTAKE("direction", "host-pointer-on-device", "its pointers say cudaMemcpyDeviceToHost"),
    MISTAKE("ampersand", "host-pointer-on-device", "with no & before it"),
    MISTAKE("count_for_bytes", "out-of-bounds", "an element count was given for bytes"),
    MISTAKE("long_fill", "out-of-bounds", "starts 4 bytes into `data`"),
    MISTAKE("short_malloc", "out-of-bounds", "on the host is a block of 256 bytes from line"),
    MISTAKE("short_vector", "out-of-bounds", "source on the host is a block of 1,020 bytes"),
    MISTAKE("short_global", "out-of-bounds", "a variable of 1,024 bytes"),
    MISTAKE("short_local", "out-of-bounds", "a local variable of at most"),
    MISTAKE("swapped", "invalid-launch", "it is <<<grid, block>>>"),
    MISTAKE("unchecked_launch", "unchecked-error", "cudaGetLastError", .besides = "invalid-launch"),
    MISTAKE("unchecked_call", "unchecked-error",
            "cudaSetDevice failed with cudaErrorInvalidDevice"),
    MISTAKE("unchecked_fault", "unchecked-error", "cudaErrorIllegalAddress",
            .besides = "out-of-bounds"),
    MISTAKE("leak", "leak", "`d_lost` (1 KiB) is never freed"),
    MISTAKE("leak_in_loop", "leak", "1,000 allocations from this line"),
    MISTAKE("leak_excused", "leak", "cudaFree(d_a)"),
    MISTAKE("too_much", "out-of-memory", "has room for about"),
    MISTAKE("graph", "unsupported", "CUDA graphs (it calls cudaGraphCreate)"),
    MISTAKE("texture", "unsupported", "textures (it calls cudaMallocArray)"),
    {"containers", "dereference", "device-pointer-on-host", .part = "`d_values`"},
    {"containers", "past_the_end", "out-of-bounds", .part = "32 bytes into `d_values`"},
};

int main(void) {
    return rig_test_mistakes(mistakes, COUNT_OF(mistakes));
}
