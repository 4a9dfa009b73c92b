// On the screen: a program of the learner's own, in place of a lesson.
#include "tui/rig.h"

static const char own_files[] = SOURCE_DIR "/tests/tui/own/.";

static void must_run(Outcome outcome) {
    assert_int_equal(outcome.status, 0);
    outcome_free(&outcome);
}

static void open_program(void) {
    must_run(RUN("cp", "-r", own_files, rig_path(".")));
    rig_start((Start){.width = 120, .height = 50, .lesson = "sums.cu"});
    rig_see("sum 1000, told by 32 threads");
}

static void the_source_shows_how_each_kernel_ran(void **state) {
    (void)state;
    open_program();
    const char *screen = rig_see("fill runs as the program has it: 1,024 threads");
    assert_contains(screen, "file 1/2 sums.cu");
    assert_contains(screen, "__global__ void fill");
    assert_contains(screen, "ran as <<<16, 64>>>");
    assert_contains(screen, "ran as <<<1, 32>>>");
    PRESS("]");
    rig_see("#define SIZE 1000");
}

static void a_new_block_keeps_the_threads_until_the_grid_is_set(void **state) {
    (void)state;
    open_program();
    PRESS("*");
    assert_contains(rig_see("ran as <<<8, 128>>> from your knobs"), "sum 1000,");
    PRESS("Tab", "Tab", "Tab", "/");
    rig_see("sum 512,");
    PRESS("0");
    assert_lacks(rig_see("sum 1000,"), "from your knobs");
}

static void the_knobs_go_to_the_chosen_kernel_alone(void **state) {
    (void)state;
    open_program();
    PRESS("*", "BTab", "+");
    rig_see("tell runs as the program has it");
    PRESS("Tab", "*");
    assert_contains(rig_see("told by 64 threads"), "ran as <<<16, 64>>>");
}

static void a_save_reruns_and_marks_its_line(void **state) {
    (void)state;
    open_program();
    must_run(RUN("sed", "-i", "s/1000/500/", rig_path("size.h")));
    rig_see("sum 500,");
    must_run(RUN("sed", "-i", "s/if (i < SIZE)/if (i <= SIZE)/", rig_path("sums.cu")));
    rig_see("↑ out-of-bounds");
    assert_int_equal(rig_find("↑ out-of-bounds").row, rig_find("values[i] = 1;").row + 1);
    must_run(RUN("sed", "-i", "s/values.i. = 1/values[i] = one/", rig_path("sums.cu")));
    rig_see("↑ identifier \"one\" is undefined");
    must_run(RUN("rm", rig_path("sums.cu")));
    rig_see("The code stays as it was last read");
}

static void the_summary_follows_the_chosen_kernel(void **state) {
    (void)state;
    open_program();
    rig_see("fill: ");
    PRESS("BTab", "+");
    assert_lacks(rig_see("tell: "), "fill: ");
}

static void an_error_out_of_view_is_scrolled_to(void **state) {
    (void)state;
    must_run(RUN("cp", "-r", own_files, rig_path(".")));
    rig_start((Start){.width = 80, .height = 24, .lesson = "sums.cu"});
    assert_lacks(rig_see("sum 1000,"), "cudaFree");
    must_run(RUN("sed", "-i", "s/cudaFree(values)/cudaFree(lost)/", rig_path("sums.cu")));
    rig_see("↑ identifier \"lost\" is undefined");
}

static void a_long_run_says_where_it_is(void **state) {
    (void)state;
    open_program();
    must_run(RUN("sed", "-i", "s/int sum = 0;/& while (*(volatile int *)values) {}/",
                 rig_path("sums.cu")));
    rig_see("Now at tell (launch 2) 0%, waiting in line 16");
}

static void the_xray_gives_every_side_of_the_programs_block(void **state) {
    (void)state;
    open_program();
    must_run(RUN("sed", "-i", "s|/ 64, 64>>>|/ 64, dim3(64, 2)>>>|", rig_path("sums.cu")));
    rig_see("dim3(64, 2)>>>");
    PRESS("x");
    rig_see("block [64]×2");
}

static void a_lesson_can_be_visited_and_left(void **state) {
    (void)state;
    open_program();
    PRESS("*");
    rig_see("from your knobs");
    PRESS("l", "Enter");
    rig_see("CORRECT");
    PRESS("b");
    rig_see("ran as <<<8, 128>>> from your knobs");
}

int main(void) {
    if (!rig_prepare()) {
        return TEST_SKIPPED;
    }
    const struct CMUnitTest tests[] = {
        SCREEN_TEST(the_source_shows_how_each_kernel_ran),
        SCREEN_TEST(a_new_block_keeps_the_threads_until_the_grid_is_set),
        SCREEN_TEST(the_knobs_go_to_the_chosen_kernel_alone),
        SCREEN_TEST(a_save_reruns_and_marks_its_line),
        SCREEN_TEST(the_summary_follows_the_chosen_kernel),
        SCREEN_TEST(an_error_out_of_view_is_scrolled_to),
        SCREEN_TEST(a_long_run_says_where_it_is),
        SCREEN_TEST(the_xray_gives_every_side_of_the_programs_block),
        SCREEN_TEST(a_lesson_can_be_visited_and_left),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
