// Barriers in shared memory, and the copies that report to them. An arrival is an atomic that
// releases, and a wait is a load that acquires. Every copy is done at once.

#include "sim/ptx/expand.h"
#include "sim/ptx/mbarrier.h"

// Changes the barrier in this argument. The amounts are 32-bit operands.
static void arrive(Expansion *expansion, const char *result, uint32_t barrier, const char *arrivals,
                   bool drops, const char *bytes) {
    expansion_add(
        expansion,
        ".reg .b64 $change, $count; cvt.s64.s32 $change, %s; shl.b64 $change, $change, %d;"
        "cvt.u64.u32 $count, %s; mad.lo.u64 $change, $count, %d, $change;"
        "atom.release.cta%s.$arrive.b64 %s, [#%u], $change;",
        bytes, MBARRIER_BYTES_SHIFT, arrivals, 1 + (drops << MBARRIER_EXPECTED_SHIFT),
        expansion_space(expansion), result, barrier);
}

// state, [barrier][, count or bytes]
static void expand_arrival(Expansion *expansion) {
    bool expects = expansion_has(expansion, "expect_tx");
    bool counted = !expects && expansion_count(expansion, 2) > 0;
    arrive(expansion, "#0", 1, counted ? "#2" : "1", expansion_has(expansion, "arrive_drop"),
           expects ? "#2" : "0");
}

// [barrier], bytes
static void expand_expectation(Expansion *expansion) {
    arrive(expansion, "_", 0, "0", false, "#1");
}

static void expand_completion(Expansion *expansion) {
    expansion_add(expansion, ".reg .b32 $bytes; neg.s32 $bytes, #1;");
    arrive(expansion, "_", 0, "0", false, "$bytes");
}

// [barrier], count
static void expand_start(Expansion *expansion) {
    expansion_add(expansion, ".reg .b64 $word; mul.wide.u32 $word, #1, %d; st%s.b64 [#0], $word;",
                  1 + (1 << MBARRIER_EXPECTED_SHIFT), expansion_space(expansion));
}

static void expand_end(Expansion *expansion) {
    expansion_add(expansion, "st%s.b64 [#0], 0;", expansion_space(expansion));
}

// done, [barrier], state or parity
static void expand_wait(Expansion *expansion) {
    expansion_add(expansion, ".reg .b64 $word, $then; ld.acquire.cta%s.b64 $word, [#1];",
                  expansion_space(expansion));
    if (expansion_has(expansion, "parity")) {
        expansion_add(expansion, "cvt.u64.u32 $then, #2; shl.b64 $then, $then, %d;",
                      MBARRIER_PHASE_SHIFT);
    } else {
        expansion_add(expansion, "mov.b64 $then, #2;");
    }
    expansion_add(expansion, "xor.b64 $word, $word, $then; setp.lt.s64 #0, $word, 0;");
}

// count, state
static void expand_pending_count(Expansion *expansion) {
    expansion_add(expansion, "cvt.u32.u64 #0, #1; bfe.u32 #0, #0, %d, %d;", MBARRIER_PENDING_SHIFT,
                  MBARRIER_COUNT_BITS);
}

void expand_mbarrier(Expansion *expansion) {
    static const struct {
        const char *name;
        Expander *expand;
    } forms[] = {
        {"arrive", expand_arrival},
        {"arrive_drop", expand_arrival},
        {"expect_tx", expand_expectation},
        {"complete_tx", expand_completion},
        {"init", expand_start},
        {"inval", expand_end},
        {"test_wait", expand_wait},
        {"try_wait", expand_wait},
        {"pending_count", expand_pending_count},
    };
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        if (expansion_has(expansion, forms[i].name)) {
            forms[i].expand(expansion);
            return;
        }
    }
    expansion->failed = true;
}

// Without .noinc, the arrival is one that the barrier is first told to wait for.
void expand_copy_arrival(Expansion *expansion) {
    expansion_add(expansion, "cp.async.wait_all;");
    arrive(expansion, "_", 0, expansion_has(expansion, "noinc") ? "1" : "0", false, "0");
}

// [to], [from], bytes[, [barrier]]
void expand_bulk_copy(Expansion *expansion) {
    bool reports = expansion_has(expansion, "mbarrier::complete_tx::bytes");
    expansion->failed |=
        !expansion_has(expansion, "global") || expansion_has(expansion, "multicast::cluster");
    expansion_take_address(expansion, "$to", 0);
    expansion_take_address(expansion, "$from", 1);
    expansion_add(expansion,
                  ".reg .b64 $low, $high; .reg .b32 $left; .reg .pred $more; mov.u32 $left, #2;"
                  "setp.gt.s32 $more, $left, 0; @!$more bra $copied;"
                  "$next: ld.%s.v2.b64 {$low, $high}, [$from]; st.%s.v2.b64 [$to], {$low, $high};"
                  "add.s64 $from, $from, 16; add.s64 $to, $to, 16; sub.s32 $left, $left, 16;"
                  "setp.gt.s32 $more, $left, 0; @$more bra $next; $copied:",
                  reports ? "global" : "shared", reports ? "shared" : "global");
    if (reports) {
        expansion_add(expansion, "mbarrier.complete_tx.shared.b64 [#3], #2;");
    }
}
