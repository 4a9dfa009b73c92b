// missing-sync: a host that does not wait is told so and goes on; one that need not is left alone.
#include "host/rig.h"

#define HASTY(name, part)                                                                          \
    { "waits", name, "missing-sync", part, .output = "7\n" }
#define RIGHT(name)                                                                                \
    { "waits", name, .output = "7\n" }

static const Mistake mistakes[] = {
    HASTY("read_result", "read byte 32,764 of `managed`, an allocation of 32,768 bytes from line"),
    HASTY("overwrite_input", "may still be reading it"),
    HASTY("read_variable", "`total`, a variable of 4 bytes, while the kernel launched on line"),
    HASTY("read_mapped", "byte 12 of `pinned`"),
    HASTY("read_copy", "while the cudaMemcpyAsync on line"),
    HASTY("reuse_source", "The host wrote to"),
    HASTY("read_registered", "read byte 16,384"),
    HASTY("early_event", "`managed`"),
    HASTY("unjoined_stream", "`managed`"),
    HASTY("non_blocking", "`managed`"),
    HASTY("write_file", "read byte 0"),
    HASTY("write_stream", "read byte 0"),
    HASTY("read_file", "wrote to byte 0"),
    HASTY("other_thread", "`managed`"),
    {"waits", "lose_output", "missing-sync", .part = "the output was lost"},
    RIGHT("untouched"),
    RIGHT("shared_input"),
    RIGHT("chunks"),
    RIGHT("queries"),
    RIGHT("nap"),
    RIGHT("pageable"),
    RIGHT("flag"),
    RIGHT("callback"),
    RIGHT("threads"),
};

int main(void) {
    return rig_test_mistakes(mistakes, COUNT_OF(mistakes));
}
