#include "sim/runtime/claim.h"

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "sim/runtime/place.h"

enum {
    MOST_CLAIMS = 256
};

typedef struct {
    uint64_t start, end;
} Pages;

static Claim claims[MOST_CLAIMS]; // oldest first
static size_t claim_count;
static bool enforced;

// Registered memory shares its first and last page with the host's other data, so those stay open.
static Pages pages_of(const Allocation *allocation, uint64_t address, uint64_t bytes) {
    const uint64_t rest = (uint64_t)sysconf(_SC_PAGESIZE) - 1;
    const uint64_t slack = place_is_registered((void *)allocation->address) ? 0 : rest;
    const uint64_t lowest = (allocation->address + rest) & ~rest;
    const uint64_t highest = (allocation->address + allocation->bytes + slack) & ~rest;
    const uint64_t start = address & ~rest;
    const uint64_t end = (address + bytes + rest) & ~rest;
    return (Pages){start > lowest ? start : lowest, end < highest ? end : highest};
}

static bool protect(Pages pages, int protection) {
    return pages.start < pages.end &&
           mprotect((void *)pages.start, pages.end - pages.start, protection) == 0;
}

static void protect_claims(bool writing, int protection) {
    Pages last = {0};
    for (const Claim *claim = claims; claim < claims + claim_count; claim++) {
        const Usage *usage = &claim->usage;
        if (usage->writes == writing) {
            const Pages pages = pages_of(usage->allocation, usage->address, usage->bytes);
            if (pages.start < last.start || pages.end > last.end) {
                protect(pages, protection);
                last = pages;
            }
        }
    }
}

void claims_lift(void) {
    if (enforced) {
        protect_claims(false, PROT_READ | PROT_WRITE);
        protect_claims(true, PROT_READ | PROT_WRITE);
        enforced = false;
    }
}

static void drop(size_t index) {
    claims_lift();
    memmove(&claims[index], &claims[index + 1], (--claim_count - index) * sizeof *claims);
}

static bool outlasts(const Claim *newer, const Claim *older) {
    return newer->ticket.stream == older->ticket.stream &&
           newer->usage.address == older->usage.address &&
           newer->usage.bytes == older->usage.bytes && newer->usage.writes == older->usage.writes;
}

void claims_add(Claim claim) {
    claims_lift();
    for (size_t i = claim_count; i-- > 0;) {
        if (outlasts(&claim, &claims[i]) || (i == 0 && claim_count == MOST_CLAIMS)) {
            drop(i);
        }
    }
    claims[claim_count++] = claim;
}

void claims_enforce(void) {
    for (size_t i = claim_count; i-- > 0;) {
        if (!order_is_pending(claims[i].ticket) || claims[i].usage.allocation->storage == NULL) {
            drop(i);
        }
    }
    if (!enforced) {
        protect_claims(false, PROT_READ);
        protect_claims(true, PROT_NONE);
        enforced = true;
    }
}

const Claim *claims_find(uint64_t address, uint64_t bytes, bool writes) {
    for (size_t i = claim_count; i-- > 0;) {
        const Usage *usage = &claims[i].usage;
        if ((writes || usage->writes) && order_is_pending(claims[i].ticket) &&
            address < usage->address + usage->bytes && usage->address < address + bytes) {
            return &claims[i];
        }
    }
    return NULL;
}

bool claims_waive(const Allocation *allocation, uint64_t address, uint64_t bytes) {
    const Pages pages = pages_of(allocation, address, bytes);
    if (claim_count == 0 && !place_is_registered((void *)allocation->address)) {
        return pages.start < pages.end;
    }
    return protect(pages, PROT_READ | PROT_WRITE);
}
