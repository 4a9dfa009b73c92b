// The interpreter's shortcuts, each at the edge where it must not be taken.

#include <stdio.h>

#include "engine/rig.h"
#include "sim/exec/real.h"

// %d3 is the address of element %r1 of the array at %d1, in the form that is folded into an access.
#define INDEX(type) "mul.wide." type " %d2, %r1, 4; add.s64 %d3, %d1, %d2;"
#define FROM_ELEMENT_100 "add.s64 %d1, %data, 400;"

// Checks off take quicker paths than checks on. Both must come to the same.
static const Result *run_both_ways(Trial trial) {
    static Result checked;
    checked = *rig_run(&trial);
    trial.unchecked = true;
    const Result *result = rig_run(&trial);
    assert_int_equal(result->fault, checked.fault);
    assert_string_equal(result->message, checked.message);
    assert_memory_equal(&result->counters, &checked.counters, sizeof checked.counters);
    assert_memory_equal(result->words, checked.words, sizeof checked.words);
    return result;
}

#define BOTH(...) run_both_ways((Trial){__VA_ARGS__})

static void a_signed_index_may_be_negative(void **state) {
    (void)state;
    const Result *result = BOTH(.body = FROM_ELEMENT_100
                                "sub.s32 %r1, 40, %i;" INDEX("s32") "st.global.u32 [%d3], %i;",
                                .threads = 128);
    assert_int_equal(result->fault, FAULT_NONE);
    for (uint32_t i = 0; i < 128; i++) {
        assert_int_equal(result->words[140 - i], i);
    }
}

// The second warp has the shape of the first, and would be in bounds if its index were signed.
static void an_unsigned_index_wraps_far_away(void **state) {
    (void)state;
    const Result *result =
        BOTH(.body = FROM_ELEMENT_100 "sub.s32 %r1, 40, %i;" INDEX("u32") "st.global.u32 [%d3], 1;",
             .threads = 64);
    assert_int_equal(result->fault, FAULT_ILLEGAL_ADDRESS);
    assert_contains(result->message, "Thread 41 of block 0 writes element 4,294,967,395");
}

static void an_address_outlives_its_index(void **state) {
    (void)state;
    const Result *result = BOTH(.body = FROM_ELEMENT_100 "mov.u32 %r1, %i;" INDEX(
                                    "s32") "add.s32 %r1, %r1, 7; st.global.u32 [%d3], %r1;");
    assert_int_equal(result->words[100], 7);
}

static void a_folded_address_is_kept_for_its_other_readers(void **state) {
    (void)state;
    const Result *result =
        BOTH(.body = FROM_ELEMENT_100
             "mov.u32 %r1, %i;" INDEX("s32") "st.global.u32 [%d3], 1; add.s64 %d4, %d3, %d2;"
                                             "st.global.u32 [%d4+400], 2;");
    assert_int_equal(result->words[131], 1);
    assert_int_equal(result->words[262], 2);
}

static void an_address_register_may_change_its_shape(void **state) {
    (void)state;
    const Result *result =
        BOTH(.body = "mov.u64 %d1, %own; st.global.u32 [%d1], 1;"
                     "mad.wide.u32 %d1, %t, 4, %d1; st.global.u32 [%d1+400], 2;");
    assert_int_equal(result->words[101], 0);
    assert_int_equal(result->words[162], 2);
}

// Each warp has another stride, and the first store never runs.
static void a_skipped_access_vouches_for_no_shape(void **state) {
    (void)state;
    const Result *result = BOTH(
            .body =
                "div.u32 %r1, %t, 32; mad.lo.u32 %r1, %r1, %t, %t; mad.wide.u32 %d1, %r1, 4, %data;"
                "setp.eq.u32 %p1, %t, 99; @%p1 st.global.u32 [%d1], 9; st.global.u32 [%d1], %t;",
            .threads = 64);
    assert_int_equal(result->words[126], 63);
}

static void some_lanes_move_only_their_own_words(void **state) {
    (void)state;
    const uint32_t masks[] = {0x1, 0x6, 0xFF0, 0xFFFF0000, 0x7FFFFFFF, 0xF0F, 0x55555555};
    for (size_t i = 0; i < COUNT_OF(masks); i++) {
        char body[400];
        snprintf(body, sizeof body,
                 "st.global.u32 [%%own], %%i; mov.u32 %%r2, %%lanemask_eq; and.b32 %%r2, %%r2, %u;"
                 "setp.ne.u32 %%p1, %%r2, 0; mov.u32 %%r1, 999; @%%p1 ld.global.u32 %%r1, [%%own];"
                 "st.global.u32 [%%own+400], %%r1; @%%p1 st.global.u32 [%%own+800], 1;",
                 masks[i]);
        const Result *result = BOTH(.body = body, .threads = 96);
        for (uint32_t thread = 0; thread < 96; thread++) {
            const uint32_t chosen = masks[i] >> thread % 32 & 1;
            assert_int_equal(result->words[100 + thread], chosen ? thread : 999);
            assert_int_equal(result->words[200 + thread], chosen);
        }
    }
}

static void lanes_that_leave_a_loop_apart_go_on_together(void **state) {
    (void)state;
    const Result *result =
        BOTH(.body = "mov.u32 %r1, 0; AGAIN: setp.eq.u32 %p1, %r1, %t; @%p1 bra DONE;"
                     "add.u32 %r1, %r1, 1; bra AGAIN;"
                     "DONE: activemask.b32 %r2; xor.b32 %r2, %r2, %r1; st.global.u32 [%own], %r2;");
    for (uint32_t thread = 0; thread < 32; thread++) {
        assert_int_equal(result->words[thread], ~thread);
    }
    assert_int_equal(result->counters.global_store_requests, 1);
}

// Every half; and the floats at each half, between it and the next, and on both sides of those.
static void halves_convert_as_in_the_general_case(void **state) {
    (void)state;
    for (uint32_t bits = 0; bits <= UINT16_MAX; bits++) {
        assert_int_equal(f32_result(f16_value(bits | 0xABCD0000)),
                         f32_result((float)real_read(TYPE_F16, bits, 0)));
    }
    for (uint64_t round = 0; round <= UINT32_MAX; round += 1 << 12) {
        for (uint64_t bits = round - 1; bits != round + 2; bits++) {
            const float value = f32_from_bits(bits);
            assert_int_equal(f16_result(value), real_write(TYPE_F16, value, &(Mode){0}));
        }
    }
}

static void unsigned_division_takes_the_top_bit(void **state) {
    (void)state;
    const Result *result =
        BOTH(.body = "not.b32 %r1, %t; add.u32 %r2, %b, 1; div.u32 %r3, %r1, %r2;"
                     "div.s32 %r4, %r1, %r2; st.global.u32 [%own], %r3;"
                     "st.global.u32 [%own+400], %r4;",
             .blocks = 3);
    for (uint32_t i = 0; i < 96; i++) {
        assert_int_equal(result->words[i], ~(i % 32) / (i / 32 + 1));
        assert_int_equal(result->words[100 + i], 0 - (i % 32 + 1) / (i / 32 + 1));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_signed_index_may_be_negative),
        cmocka_unit_test(an_unsigned_index_wraps_far_away),
        cmocka_unit_test(an_address_outlives_its_index),
        cmocka_unit_test(a_folded_address_is_kept_for_its_other_readers),
        cmocka_unit_test(an_address_register_may_change_its_shape),
        cmocka_unit_test(a_skipped_access_vouches_for_no_shape),
        cmocka_unit_test(some_lanes_move_only_their_own_words),
        cmocka_unit_test(lanes_that_leave_a_loop_apart_go_on_together),
        cmocka_unit_test(halves_convert_as_in_the_general_case),
        cmocka_unit_test(unsigned_division_takes_the_top_bit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
