// What the recorded programs cannot show of the instructions that the parser rewrites.

#include "engine/rig.h"

#define HALVES "{a0, a1, a2, a3, a4, a5, a6, a7}"
#define SUMS "{%f0, %f1, %f2, %f3, %f4, %f5, %f6, %f7}"
#define LOAD_A ".reg .b32 a<8>; wmma.load.a.sync.aligned.row.m16n16k16.global.f16 " HALVES
#define MULTIPLY                                                                                   \
    "wmma.mma.sync.aligned.row.col.m16n16k16.f32.f32 " SUMS "," HALVES "," HALVES "," SUMS ";"
#define STORE "wmma.store.d.sync.aligned.row.m16n16k16.global.f32 [%data], " SUMS ";"
#define ONES ".reg .b32 a<8>; mov.b32 a0, 0x3C003C00;"

static void counts_a_product_as_one_instruction(void **state) {
    (void)state;
    const uint64_t others = TRY(.body = "")->counters.warp_instructions;
    const Counters *counters = &TRY(.body = LOAD_A ", [%data], 16;" MULTIPLY STORE)->counters;
    assert_int_equal(counters->warp_instructions, others + 3);
    assert_int_equal(counters->tensor_operations, 2 * 16 * 16 * 16);
    assert_int_equal(counters->float_operations, 0);
    assert_int_equal(counters->global_load_bytes, 16 * 16 * 2);
    assert_int_equal(counters->global_store_sectors, 16 * 16 * 4 / 32);
}

static void multiplies_for_an_older_gpu(void **state) {
    (void)state;
    const Result *result =
        TRY(.body = ONES "mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32 {%f0, %f1, %f2, %f3},"
                         "{a0, a0}, {a0}, {0f3F000000, 0.0, 0.0, 0.0}; st.f32 [%own], %f0;");
    assert_int_equal(result->words[31], 0x41080000); // 8.5
}

static void checks_the_bounds_of_a_tile(void **state) {
    (void)state;
    const Result *result = TRY(.body = LOAD_A ", [%data], 32;", .words = 240);
    assert_string_equal(result->kind, "out-of-bounds");
    assert_int_equal(result->line, 7);
    assert_int_equal(TRY(.body = LOAD_A ", [%data], 32;", .words = 248)->fault, FAULT_NONE);
}

static void needs_a_whole_warp(void **state) {
    (void)state;
    const Result *result = TRY(.body = ONES MULTIPLY, .threads = 48);
    assert_int_equal(result->fault, FAULT_BARRIER);
    assert_contains(result->message, "Thread 32 of block 0");
    assert_contains(result->message, "only 16 of its warp's 32 lanes");
}

static void finds_the_bank_conflicts_of_ldmatrix(void **state) {
    (void)state;
#define ROWS_APART(bytes)                                                                          \
    TRY(".shared .align 16 .b8 tile[8192];",                                                       \
        .body = "mad.lo.u32 %r1, %t, " #bytes ", tile;"                                            \
                "ldmatrix.sync.aligned.m8n8.x2.shared.b16 {%r2, %r3}, [%r1];")
    assert_int_equal(ROWS_APART(128)->counters.shared_load_bank_conflicts, 2 * 7);
    assert_int_equal(ROWS_APART(144)->counters.shared_load_bank_conflicts, 0);
}

static void keeps_a_guard(void **state) {
    (void)state;
    const Result *result = TRY(.body = "setp.eq.u32 %p1, %t, 1; mov.u32 %r1, 9;"
                                       "@!%p1 vabsdiff4.u32.u32.u32.add %r1, %t, 0x0102, 0;"
                                       "st.u32 [%own], %r1;");
    assert_memory_equal(result->words, ((uint32_t[]){3, 9, 1}), 12);
}

// An H200 departs from the PTX manual in these.
static void saturates_and_merges_as_the_manual_says(void **state) {
    (void)state;
    const Result *result = TRY(.body = "mov.u32 %r1, -1; mov.u32 %r2, 1;"
                                       "vadd.u32.u32.u32.sat %r4, %r1, %r2;"
                                       "vmin.u32.u32.u32 %r5.h1, %r1, %r2, %r2;"
                                       "st.v2.u32 [%data], {%r4, %r5};",
                               .threads = 1);
    assert_memory_equal(result->words, ((uint32_t[]){UINT32_MAX, 0x10001}), 8);
}

static void refuses_other_shapes_by_name(void **state) {
    (void)state;
    assert_contains(TRY(.body = "mma.sync.aligned.m8n8k4.row.col.f32.f16.f16.f32 " SUMS
                                ", {%r0, %r1}, {%r2, %r3}, " SUMS ";")
                        ->message,
                    "`mma.sync.aligned.m8n8k4.row.col.f32.f16.f16.f32`");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(counts_a_product_as_one_instruction),
        cmocka_unit_test(multiplies_for_an_older_gpu),
        cmocka_unit_test(checks_the_bounds_of_a_tile),
        cmocka_unit_test(needs_a_whole_warp),
        cmocka_unit_test(finds_the_bank_conflicts_of_ldmatrix),
        cmocka_unit_test(keeps_a_guard),
        cmocka_unit_test(saturates_and_merges_as_the_manual_says),
        cmocka_unit_test(refuses_other_shapes_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
