#include <stdlib.h>
#include <string.h>

#include "engine/rig.h"

static const Trial sample = {
    ".global .align 4 .b8 table[16] = {1, 0, 0, 0, 2};\n"
    ".global .u64 into = generic(table)+4;\n"
    ".global .attribute(.managed) .f32 scale = 0f40000000;\n"
    ".extern .shared .align 16 .b8 any[];\n"
    ".func (.param .b32 r) twice(.param .b32 n) { .reg .b32 x; ld.param.u32 x, [n];\n"
    "shl.b32 x, x, 1; st.param.b32 [r+0], x; ret; }\n"
    ".section .debug_str { $L__a: .b8 95,90,0 } /* a comment */",
    .body = ".shared .b32 tile[64]; .local .b8 depot[8]; ld.global.u64 %d1, [into]; ld.u32 %r1, "
            "[%d1];\n"
            "{ .param .b32 n; .param .b32 r; st.param.b32 [n], %r1; call.uni (r), twice, (n);\n"
            "ld.param.b32 %r2, [r]; } mad.lo.u32 %r3, %t, 8, tile; st.shared.u32 [%r3], %r2;\n"
            "st.shared.u32 [%r3+4], WARP_SZ; bar.sync 0; ld.shared.v2.u32 {%r4, %r5}, [%r3];\n"
            "mul.f32 %f1, %f2, 1.5; neg.f32 %f3, %f1; sub.f32 %f4, %f3, 0f3F800000; mov.b64 %d2, "
            "{%r4, %r5};\n"
            "{ .reg .pred p; L: shfl.sync.up.b32 %r6|p, %r4, 1, 0, -1; @!p bra M; M: } { L: }\n"
            "add.u32 %r7, %r6, %r5; st.global.u32 [%own], %r7; // a comment\n",
};

static void reads_the_syntax_that_nvcc_writes(void **state) {
    (void)state;
    const Result *result = rig_run(&sample);
    assert_string_equal(result->message, "");
    assert_int_equal(result->words[1], 2 * 2 + 32);
}

static void resets_variables(void **state) {
    (void)state;
    Error error;
    char *ptx = rig_ptx(&sample);
    Module *module = module_load(ptx, 0, &error);
    free(ptx);
    assert_int_equal(module_target(module), 75);
    assert_null(module_kernel(module, "twice"));
    const Allocation *scale = module_variable(module, "scale");
    assert_int_equal(scale->kind, MEMORY_MANAGED);
    assert_int_equal((uintptr_t)scale->storage, scale->address);

    const Allocation *table = module_variable(module, "table");
    memset(table->storage, 9, table->bytes);
    memory_release_device(0);
    module_reset(module);
    assert_memory_equal(table->storage, ((uint32_t[]){1, 2, 0, 0}), 16);
}

static void says_where_the_text_is_malformed(void **state) {
    (void)state;
    Error error;
    assert_null(module_load(".target sm_75\n.entry k(\n.param .u32 }", 0, &error));
    assert_contains(error.message, "line 3");
    assert_contains(error.message, "expected a name and found `}`");
    assert_null(module_load("", 0, &error));
}

#define OWN_FUNCTION(value) ".func (.param .b32 r) own() { st.param.b32 [r], " #value "; ret; }\n"

// The kernel is in the second file. Each has a function and a variable of its own, by one name.
static void links_files(void **state) {
    (void)state;
    const char *files =
        ".extern .global .b32 late; .visible .global .b32 early = 20; .global .b32 mine = 1;\n"
        ".weak .global .b32 both = 300;\n" OWN_FUNCTION(
            4000) ".visible .func (.param .b32 r) theirs() { .reg .b32 x, y; .loc 1 3 1\n"
                  "{ .param .b32 got; call (got), own; ld.param.b32 x, [got]; } red.add.u32 "
                  "[both], 300;\n"
                  "ld.u32 y, [late]; add.u32 x, x, y; ld.u32 y, [mine]; add.u32 x, x, y;\n"
                  "st.param.b32 [r], x; ret; } .visible .func fails() { .loc 1 4 1\n trap; }\n"
                  ".file 1 \"first.cu\"\n.version 8.0\n"
                  ".visible .global .b32 late = 50000; .extern .global .b32 early; .global .b32 "
                  "mine = 2;\n"
                  ".weak .global .b32 both = 300; .extern .func fails();\n"
                  ".extern .func (.param .b32 r) theirs();\n" OWN_FUNCTION(7);
    const Result *result = TRY(.before = files,
                               "{ .param .b32 got; call (got), theirs; ld.param.b32 %r1, [got];"
                               "call (got), own; ld.param.b32 %r2, [got]; }"
                               "ld.u32 %r3, [early]; ld.u32 %r4, [both];"
                               "st.v4.u32 [%data], {%r1, %r2, %r3, %r4}; call fails;",
                               .threads = 1);
    assert_memory_equal(result->words, ((uint32_t[]){54001, 7, 20, 600}), 16);
    assert_string_equal(result->file, "first.cu");
    assert_int_equal(result->line, 4);
    assert_string_equal(TRY(files, .body = "trap;")->file, "mine.cu");
}

// Every kind of instruction that the parser rewrites. It is never run.
static const Trial rewritten = {
    .body =
        ".shared .b64 gate; .reg .b128 q<2>; mov.b128 q1, {%d1, %d2};\n"
        "wmma.load.b.sync.aligned.row.m8n32k16.s8 {%r0, %r1, %r2, %r3}, [%d1+32], 64;\n"
        "wmma.store.d.sync.aligned.col.m8n8k4.shared.f64 [gate], {%d1, %d2};\n"
        "mma.sync.aligned.m16n8k8.row.col.f16.f16.f16.f16 {%r0, %r1}, {%r2, %r3}, {%r4}, {0, 0};\n"
        "@!%p1 ldmatrix.sync.aligned.m8n8.x2.trans.shared.b16 {%r0, %r1}, [%r2];\n"
        "mbarrier.arrive.expect_tx.shared.b64 _, [gate], 16; elect.sync _|%p1, -1;\n"
        "cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes [%r1], [%d1], 16, "
        "[gate];\n"
        "vadd2.s32.u32.s32.sat %r0.h0, %r1.h01, %r2, 5; atom.cas.b128 q0, [%d1], q0, q1;\n"
        "atom.global.v2.f32.add {%f0, %f1}, [%d1], {%f2, 1.0};\n"
        "ways: .branchtargets A, B; brx.idx %r1, ways; A: B:\n",
};

static uint32_t next_random(uint32_t *seed) {
    *seed = *seed * 1664525 + 1013904223;
    return *seed >> 8;
}

// Whatever is cut, repeated or changed, it is either refused with a message or decoded.
static void survives_damaged_text(void **state) {
    (void)state;
    static const char bytes[] = "{}[]();,.|@!%<>\"-+=:09 a\n";
    const char *setting = getenv("CUDATUTOR_FUZZ_ROUNDS");
    long rounds = setting != NULL ? strtol(setting, NULL, 10) : 3000;
    const char *chosen = getenv("CUDATUTOR_FUZZ_SEED");
    uint32_t seed = chosen != NULL ? (uint32_t)strtoul(chosen, NULL, 10) : 1;
    long decoded = 0;
    for (long round = 0; round < rounds; round++) {
        char *ptx = rig_ptx(round % 3 == 0 ? &rewritten : &sample);
        for (uint32_t edits = 1 + next_random(&seed) % 3; edits > 0; edits--) {
            size_t length = strlen(ptx);
            size_t to = next_random(&seed) % length;
            size_t from = next_random(&seed) % length;
            size_t span = next_random(&seed) % 12;
            if (span < 4) {
                ptx[to] = bytes[next_random(&seed) % (sizeof bytes - 1)];
            } else if (to + span < length && from + span < length) {
                memmove(ptx + to, ptx + from, span);
            }
        }
        if (round % 8 == 0) {
            ptx[next_random(&seed) % strlen(ptx)] = '\0';
        }
        Error error = {0};
        Module *module = module_load(ptx, 0, &error);
        assert_true(module != NULL || error.message[0] != '\0');
        decoded += module != NULL && module_kernel(module, "trial") != NULL;
        free(ptx);
    }
    assert_in_range(decoded, rounds / 10, rounds - rounds / 10);
}

static void keeps_allocations_apart(void **state) {
    (void)state;
    const Allocation *first = memory_allocate(MEMORY_DEVICE, 100, 3);
    for (int i = 0; i < 2000; i++) {
        const Allocation *allocation = memory_allocate(MEMORY_DEVICE, 100, 3);
        assert_ptr_equal(memory_find(allocation->address + (8 << 20)), allocation);
        assert_ptr_equal(memory_find(allocation->address - (8 << 20)), allocation);
    }
    assert_ptr_equal(memory_find(first->address + 8ULL * INT32_MAX), first);
    assert_null(memory_find((uintptr_t)first->storage));
    assert_null(memory_allocate(MEMORY_DEVICE, UINT64_MAX, 3));
    memory_release_device(3);
    assert_null(first->storage);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_the_syntax_that_nvcc_writes),
        cmocka_unit_test(links_files),
        cmocka_unit_test(resets_variables),
        cmocka_unit_test(says_where_the_text_is_malformed),
        cmocka_unit_test(keeps_allocations_apart),
        cmocka_unit_test(survives_damaged_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
