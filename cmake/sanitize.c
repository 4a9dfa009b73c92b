// The sanitizers' defaults, linked into each program of a CUDATUTOR_SANITIZE build.
#include <sanitizer/asan_interface.h>
#include <sanitizer/lsan_interface.h>
#include <unistd.h>

static pid_t first_process;

__attribute__((constructor)) static void note_first_process(void) {
    first_process = getpid();
}

// A report aborts, so that it cannot pass for an expected exit status. A lab may ask for more
// memory than there is, and the CUDA driver maps its memory in the shadow gap.
const char *__asan_default_options(void) {
    return "abort_on_error=1:allocator_may_return_null=1:protect_shadow_gap=0:"
           "alloc_dealloc_mismatch=0:quarantine_size_mb=32:malloc_context_size=12";
}

const char *__ubsan_default_options(void) {
    return "abort_on_error=1:print_stacktrace=1";
}

// The child reports a program's crash itself, from a signal handler.
const char *__tsan_default_options(void) {
    return "halt_on_error=1:abort_on_error=1:allocator_may_return_null=1:handle_segv=0:"
           "report_signal_unsafe=0";
}

// A forked child runs a learner's code, whose leaks are not the tutor's.
int __lsan_is_turned_off(void) {
    return getpid() != first_process;
}
