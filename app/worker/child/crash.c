#include "worker/child/crash.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <ucontext.h>
#include <unistd.h>

#include "base/number.h"
#include "worker/child/backend.h"
#include "worker/child/ledger.h"
#include "worker/child/lines.h"
#include "worker/child/trace.h"

enum {
    STACK_BYTES = 1 << 19, // of its own, since the crash may be a stack overflow
    LAST_SECONDS = 3,
};

static const struct {
    int number;
    const char *meaning;
} crashes[] = {
    {SIGSEGV, "touched memory that is not its own (a segmentation fault). Check its pointers, its "
              "indices and the size of its local arrays"},
    {SIGBUS, "touched memory that is not there (a bus error). Check its pointers"},
    {SIGFPE, "divided an integer by zero. Check the divisor"},
    {SIGILL, "ran an illegal instruction. Check that each function returns its value"},
    {SIGABRT, "aborted. Its error output may say why"},
};

// False too if the processor does not say.
static bool was_writing(const ucontext_t *context) {
#if defined(__x86_64__)
    return (context->uc_mcontext.gregs[REG_ERR] & 2) != 0;
#elif defined(__aarch64__)
    const unsigned char *record = context->uc_mcontext.__reserved;
    for (const struct _aarch64_ctx *head; (head = (const void *)record)->magic != 0;
         record += head->size) {
        if (head->magic == ESR_MAGIC) {
            return (((const struct esr_context *)head)->esr & 1 << 6) != 0;
        }
    }
    return false;
#else
    (void)context;
    return false;
#endif
}

static bool explain_on_gpu(const char *address) {
    Entry entry;
    // free() starts by reading just before the block.
    if (!ledger_find_on_device(address + sizeof(size_t), &entry) &&
        !ledger_find_on_device(address, &entry)) {
        return false;
    }
    const Place place = lines_here();
    if (lines_mention(place, "free") != MENTION_NONE) {
        event_finding("device-pointer-on-host", place,
                      "The host gave device memory to free. Free it with cudaFree.");
        return true;
    }
    event_finding("device-pointer-on-host", place,
                  "The host used device memory directly: the %s that cudaMalloc gave on line %d. "
                  "Only a kernel can do that. Copy the data with cudaMemcpy.",
                  number_bytes(entry.bytes).text, entry.line);
    return true;
}

static HostAccess judge_access(const void *address, bool writes) {
    const SimInterface *simulator = backend_simulator();
    if (simulator == NULL) {
        return explain_on_gpu(address) ? HOST_ACCESS_REFUSED : HOST_ACCESS_FOREIGN;
    }
    const int error = errno;
    const HostAccess access = simulator->host_access(address, 1, writes);
    errno = error;
    return access;
}

// Little of this is safe in a signal handler. An access to CUDA's memory never comes from inside
// malloc, so that can be judged. After any other the process is lost anyway: if the report hangs,
// the alarm ends it, and if it crashes, the default action does.
static void report_crash(int number, siginfo_t *details, void *context) {
    const HostAccess access = number == SIGSEGV && details->si_code > 0
                                  ? judge_access(details->si_addr, was_writing(context))
                                  : HOST_ACCESS_FOREIGN;
    if (access == HOST_ACCESS_ALLOWED) {
        return;
    }
    signal(number, SIG_DFL);
    alarm(LAST_SECONDS);
    for (size_t i = 0; i < COUNT_OF(crashes); i++) {
        if (crashes[i].number == number && access == HOST_ACCESS_FOREIGN) {
            event_finding("crash", lines_here(), "The host code %s.", crashes[i].meaning);
        }
    }
    event_send("explained", NULL);
    fflush(stdout);
    trace_flush();
    raise(number);
}

void crash_watch(void) {
    static char stack[STACK_BYTES];
    sigaltstack(&(const stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
    const struct sigaction action = {.sa_sigaction = report_crash,
                                     .sa_flags = SA_SIGINFO | SA_ONSTACK};
    for (size_t i = 0; i < COUNT_OF(crashes); i++) {
        sigaction(crashes[i].number, &action, NULL);
    }
}
