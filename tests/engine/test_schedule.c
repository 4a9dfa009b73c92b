#include <stdlib.h>

#include "engine/rig.h"

#define VPRINTF ".extern .func (.param .b32 r) vprintf(.param .b64 a, .param .b64 b);"
// Prints %r1 with the format in the variable `format`.
#define PRINT_R1                                                                                   \
    "{ .local .b32 packed; .param .b64 a; .param .b64 b; .param .b32 r;"                           \
    "st.local.u32 [packed], %r1; cvta.local.u64 %d8, packed; cvta.global.u64 %d9, format;"         \
    "st.param.b64 [a], %d9; st.param.b64 [b], %d8; call (r), vprintf, (a, b); }"
#define NUMBER_FORMAT VPRINTF ".global .b8 format[4] = {37, 100, 32};"

static void lanes_meet_again_wherever_the_code_lies(void **state) {
    (void)state;
    const Result *result = TRY(.body = "and.b32 %r1, %t, 3;"
                                       "LOOP: setp.eq.u32 %p1, %r1, 0; @!%p1 bra COLD;"
                                       "activemask.b32 %r2; st.global.u32 [%own], %r2; ret;"
                                       "COLD: sub.u32 %r1, %r1, 1; bra LOOP;");
    assert_int_equal(result->words[0], UINT32_MAX);
    assert_int_equal(result->words[3], UINT32_MAX);
}

static void lanes_that_continue_early_wait_for_the_next_round(void **state) {
    (void)state;
    const Result *result = TRY(.body = "LOOP: activemask.b32 %r2; add.u32 %r1, %r1, 1;"
                                       "setp.eq.u32 %p1, %r1, 3; @%p1 bra END;"
                                       "setp.lt.u32 %p2, %t, 9; @%p2 bra LOOP; bra LOOP;"
                                       "END: st.global.u32 [%own], %r2;");
    assert_int_equal(result->words[0], UINT32_MAX);
}

// Each thread waits for the one after it, which is in another lane, warp or block.
static void a_thread_that_spins_lets_the_others_run(void **state) {
    (void)state;
    const Result *result =
        TRY(.body = "setp.eq.u32 %p1, %i, 199; @%p1 bra GO;"
                    "SPIN: ld.volatile.global.u32 %r1, [%own+4];"
                    "setp.eq.u32 %p2, %r1, 0; @%p2 bra SPIN;"
                    "GO: add.u32 %r1, %r1, 1; st.volatile.global.u32 [%own], %r1;",
            .blocks = 5, .threads = 40);
    assert_int_equal(result->words[0], 200);
}

static void a_racy_increment_loses_updates_within_a_warp(void **state) {
    (void)state;
    const Result *result = TRY(.body = "ld.global.u32 %r1, [%data]; add.u32 %r1, %r1, 1;"
                                       "st.global.u32 [%data], %r1;",
                               .blocks = 20000, .threads = 64);
    assert_int_equal(result->words[0], 40000);
}

static void the_lowest_lane_wins_a_store(void **state) {
    (void)state;
    assert_int_equal(TRY(.body = "add.u32 %r1, %t, 5; st.global.u32 [%data], %r1;")->words[0], 5);
}

static void atomics_lose_nothing_across_threads(void **state) {
    (void)state;
    const Result *result =
        TRY(.body = "and.b32 %r1, %t, 1; mad.wide.u32 %d1, %r1, 4, %data;"
                    "red.global.add.u32 [%d1], 1; red.global.add.u64 [%data+8], 2;",
            .blocks = 20000);
    assert_int_equal(result->words[1], 20000 * 16);
    assert_int_equal(result->words[2], 20000 * 64);
}

static void the_seed_sets_the_order_of_blocks(void **state) {
    (void)state;
    Trial trial = {.body = "atom.global.add.u32 %r1, [%data+4000], 1; st.global.u32 [%own], %r1;",
                   .blocks = 900,
                   .threads = 1};
    assert_int_equal(rig_run(&trial)->words[123], 123);
    trial.seed = 7;
    uint32_t ticket = rig_run(&trial)->words[123];
    assert_int_not_equal(ticket, 123);
    assert_int_equal(rig_run(&trial)->words[123], ticket);
    assert_int_equal(rig_run(&trial)->words[1000], 900);
}

static void reports_up_to_the_lowest_faulty_block(void **state) {
    (void)state;
    Buffer expected = {0};
    for (int block = 0; block <= 30000; block++) {
        buffer_addf(&expected, "%d ", block);
    }
    const Result *result =
        TRY(NUMBER_FORMAT, "mov.u32 %r1, %b;" PRINT_R1 "st.global.u32 [%own], 1;", .blocks = 60000,
            .threads = 1, .words = 30000, .unchecked = true);
    assert_contains(result->message, "of block 30000 ");
    assert_string_equal(buffer_text(&result->output), buffer_text(&expected));
    assert_int_equal(result->counters.global_store_requests, 30000);
    buffer_free(&expected);
}

static void output_is_bounded(void **state) {
    (void)state;
    const Result *result =
        TRY(VPRINTF ".global .b8 format[7] = {37, 52, 48, 48, 48, 100};", PRINT_R1, .blocks = 400);
    assert_int_equal(result->output.length, REPORT_MAX_OUTPUT + 1);
}

// As on hardware, %zu and %.*f are printed as they stand. So is %n, which would write to memory.
static void a_field_that_a_gpu_lacks_is_printed_as_it_is(void **state) {
    (void)state;
    const Result *result = TRY(
        VPRINTF ".global .b8 format[13] = {37, 122, 117, 37, 46, 42, 102, 37, 110, 37, 100, 37};",
        "mov.u32 %r1, 5;" PRINT_R1, .threads = 1);
    assert_string_equal(buffer_text(&result->output), "%zu%.*f%n5%");
}

static void fresh_shared_memory_is_recognisable(void **state) {
    (void)state;
    const Result *result = TRY(".shared .b32 cell;",
                               "ld.shared.u32 %r1, [cell]; st.shared.u32 [cell], 1;"
                               "st.global.u32 [%own], %r1;",
                               .blocks = 2);
    assert_int_equal(result->words[32], UNWRITTEN_WORD);
}

int main(void) {
    setenv("CUDATUTOR_SIM_THREADS", "4", 1);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lanes_meet_again_wherever_the_code_lies),
        cmocka_unit_test(lanes_that_continue_early_wait_for_the_next_round),
        cmocka_unit_test(a_thread_that_spins_lets_the_others_run),
        cmocka_unit_test(a_racy_increment_loses_updates_within_a_warp),
        cmocka_unit_test(the_lowest_lane_wins_a_store),
        cmocka_unit_test(atomics_lose_nothing_across_threads),
        cmocka_unit_test(the_seed_sets_the_order_of_blocks),
        cmocka_unit_test(reports_up_to_the_lowest_faulty_block),
        cmocka_unit_test(output_is_bounded),
        cmocka_unit_test(a_field_that_a_gpu_lacks_is_printed_as_it_is),
        cmocka_unit_test(fresh_shared_memory_is_recognisable),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
