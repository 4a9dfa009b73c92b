#include "sim/runtime/host.h"

#include "sim/runtime/claim.h"
#include "sim/runtime/place.h"

typedef struct {
    const Allocation *allocation;
    uint64_t address, bytes;
    bool writes;
    Origin origin; // the line that makes it
} Attempt;

static const char *verb(const Attempt *attempt) {
    return attempt->writes ? "wrote to" : "read";
}

static void report_haste(const Attempt *attempt, const Claim *claim) {
    const Usage *usage = &claim->usage;
    const uint64_t first = attempt->address > usage->address ? attempt->address : usage->address;
    const bool launch = claim->call == NULL;
    call_report((Finding){.kind = "missing-sync"}, attempt->origin, claim->origin,
                "The host %s byte %s of %s, while the %s%s may still be %s it. %s returns before "
                "its work is done, and nothing has waited for this one. Call %s first.",
                verb(attempt), number_count(first - attempt->allocation->address).text,
                place_phrase(attempt->allocation).text, launch ? "kernel launched" : claim->call,
                call_on_line(claim->origin).text, usage->writes ? "writing" : "reading",
                launch ? "A launch" : "An asynchronous call",
                launch ? "cudaDeviceSynchronize()" : "cudaStreamSynchronize on its stream");
}

// A host may also wait by watching a flag that the work sets.
static bool is_watching(const Attempt *attempt, const Claim *claim) {
    return claim->usage.signals ||
           (!attempt->writes && call_mention(attempt->origin, "while") != MENTION_NONE);
}

// From here on the host counts as having waited, so that one mistake is one finding.
static void judge_haste(Attempt *attempt) {
    for (const Claim *claim;
         (claim = claims_find(attempt->address, attempt->bytes, attempt->writes)) != NULL;) {
        attempt->origin = call_origin(false);
        if (!is_watching(attempt, claim)) {
            report_haste(attempt, claim);
        }
        order_settle(claim->ticket);
    }
}

static bool is_freeing(const Attempt *attempt) {
    return attempt->address < attempt->allocation->address &&
           (call_mention(attempt->origin, "free") != MENTION_NONE ||
            call_mention(attempt->origin, "delete") != MENTION_NONE);
}

static void report_fatal(const Attempt *attempt) {
    const Allocation *allocation = attempt->allocation;
    const Phrase what = place_phrase(allocation);
    const int64_t offset = (int64_t)(attempt->address - allocation->address);
    Finding finding = {.kind = "device-pointer-on-host",
                       .on_gpu = "The program most likely ends with a bare segmentation fault. A "
                                 "system call such as write() fails instead.",
                       .lesson = "host-device"};
    if (is_freeing(attempt)) {
        call_report(finding, attempt->origin, allocation->origin,
                    "The host gave %s, to free or delete. Those are for memory from malloc and "
                    "new. Free it with %s.",
                    what.text, place_freer(allocation));
    } else if (place_kind(allocation) == PLACE_DEVICE) {
        call_report(finding, attempt->origin, allocation->origin,
                    "The host %s device memory directly: %s. Only a kernel can do that. Copy the "
                    "data with cudaMemcpy, or allocate it with cudaMallocManaged.",
                    verb(attempt), what.text);
    } else if (allocation->storage == NULL) {
        finding.kind = "use-after-free";
        call_report(finding, attempt->origin, allocation->freed_at,
                    "The host %s %s, after it was freed%s. Free it after its last use.",
                    verb(attempt), what.text, place_freed(allocation).text);
    } else {
        finding.kind = "out-of-bounds";
        call_report(finding, attempt->origin, allocation->origin,
                    "The host %s byte %lld of %s. Check the index, and that the size was given in "
                    "bytes: n floats are n * sizeof(float).",
                    verb(attempt), (long long)offset, what.text);
    }
}

static HostAccess judge(Attempt *attempt) {
    const Allocation *allocation = attempt->allocation;
    if (place_kind(allocation) != PLACE_DEVICE && allocation->storage != NULL) {
        judge_haste(attempt);
        if (claims_waive(allocation, attempt->address, attempt->bytes)) {
            return HOST_ACCESS_ALLOWED;
        }
        if (attempt->address - allocation->address < allocation->bytes) {
            return HOST_ACCESS_FOREIGN;
        }
    }
    attempt->origin = call_origin(false);
    report_fatal(attempt);
    return HOST_ACCESS_REFUSED;
}

HostAccess host_access(const void *pointer, size_t bytes, bool writes) {
    const Allocation *allocation = memory_find((uintptr_t)pointer);
    if (allocation == NULL || bytes == 0) {
        return HOST_ACCESS_FOREIGN;
    }
    call_lock();
    Attempt attempt = {allocation, (uintptr_t)pointer, bytes, .writes = writes};
    const HostAccess access = judge(&attempt);
    // Settled claims go now, and may close the pages of others again.
    claims_enforce();
    if (access == HOST_ACCESS_ALLOWED) {
        claims_waive(allocation, attempt.address, bytes);
    }
    call_unlock();
    return access;
}
