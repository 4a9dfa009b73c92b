// What each view says about kernels whose accesses are known.
#include "xray/rig.h"

static void the_source_shows_each_measure_of_a_line(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"source", "[sectors]", "Loads: 8,192 requests, 32 sectors each, 13% used."},
        {"source:measure=sectors", "#### 295k 22% > 6 |", "line 6 is scattered, with 32 sectors"},
        {"source:measure=flops", "262k 2.1M > 6 |", "It does 262,144 FLOPs"},
        {"source:measure=bytes", "2.1M 262k > 6 |", "loads 1 MiB and stores 1 MiB"},
        {"source:measure=instructions,line=5", "> 5 |", "32 of their 32 lanes"},
        {"source:measure=atomics,line=6", "[atomics]", "It has no atomic operations."},
        {"source:line=3,launch=9", "runs nothing in line 3", "no launch 9"},
    };
    Study study;
    study_open(&study, "strided");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        study_choose(&study, cases[i][0]);
        assert_contains(study_prose(&study), cases[i][1]);
        assert_contains(study.shown, cases[i][2]);
    }
    study_choose(&study, "roofline");
    assert_contains(study_prose(&study), "@ this run");
    assert_contains(study.shown, "estimated, at 0.0278 a byte");
    assert_int_equal(study.orders, 0);
    assert_contains(study_digest(&study), "limits this kernel: line 6 is scattered");
    study_close(&study);
}

static void lanes_stand_against_sectors(void **state) {
    (void)state;
    Study study;
    study_open(&study, "strided");
    study_choose(&study, "lanes");
    assert_contains(study_show(&study, 78, 20), "32 sectors for 32 lanes, where 4 would do.");
    assert_contains(study.shown, "lanes 8        9        10 ");
    assert_contains(study.shown, "bytes|#.......|#.......|");
    study_move(&study, XRAY_MOVE_ACROSS, 1);
    assert_contains(study_prose(&study), "4 sectors for 32 lanes: the fewest possible");
    assert_contains(study.shown, "0-7 8-15 16-23 24-31");
    assert_int_equal(study.orders, 1);
    study_move(&study, XRAY_MOVE_BLOCK, -1);
    study_move(&study, XRAY_MOVE_WARP, -1);
    assert_contains(study_prose(&study), "block 1023 warp 7");
    assert_contains(study.shown, "[262142] [262143]");
    study_close(&study);
}

static void an_access_with_conflicts_becomes_the_chosen_one(void **state) {
    (void)state;
    static const struct {
        const char *pattern;
        int line, access;
    } cases[] = {{"banked", 12, 1}, {"strided", 0, 0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Study study;
        study_open(&study, cases[i].pattern);
        study_choose(&study, "lanes");
        xray_catch_up(&study.xray, &study.scene);
        assert_int_equal(study.xray.lens.line, cases[i].line);
        assert_int_equal(study.xray.lens.access, cases[i].access);
        study_close(&study);
    }
}

static void lanes_stand_against_banks(void **state) {
    (void)state;
    Study study;
    study_open(&study, "banked");
    study_choose(&study, "lanes:line=12");
    assert_contains(study_prose(&study), "3 bank conflicts: bank 0 is asked for 4 words");
    assert_contains(study.shown, "pass 4 24 25 26 27 28 29 30 31");
    study_choose(&study, "source:measure=conflicts,line=12");
    assert_contains(study_prose(&study), "2 requests to shared memory had 6 bank conflicts");
    study_choose(&study, "source:measure=divergence,line=14");
    assert_contains(study_prose(&study), "split a warp 2 times out of 2");
    study_close(&study);
}

static void the_ptx_follows_the_line_and_back(void **state) {
    (void)state;
    Study study;
    study_open(&study, "banked");
    study_choose(&study, "ptx:line=13");
    assert_contains(study_prose(&study), "2 >bar.sync 0;");
    assert_contains(study.shown, "bar.sync waits for every thread of the block");
    study_move(&study, XRAY_MOVE_ACROSS, -1);
    assert_lacks(study_prose(&study), "Line 13 has");
    study_close(&study);
}

static void the_stepper_replays_shared_memory_both_ways(void **state) {
    (void)state;
    Study study;
    study_open(&study, "banked");
    study_choose(&study, "stepper");
    study_move(&study, XRAY_MOVE_BARRIER, 1);
    assert_contains(study_prose(&study), "A barrier");
    study_move(&study, XRAY_MOVE_DOWN, -1);
    assert_contains(study_prose(&study), "store table [0] [4] [8]");
    assert_contains(study.shown, "[0] *100 . . . *101");
    assert_contains(study.shown, "[128] . . . . .");
    study_move(&study, XRAY_MOVE_DOWN, 2);
    assert_contains(study_prose(&study), "[128] +132 . . . +133");
    study_move(&study, XRAY_MOVE_DOWN, 1);
    assert_contains(study_prose(&study), "#.#.#.#.#.#.#.#.#.#.#.#.#.#.#.#. 16 lanes");
    assert_contains(study.shown, "load table [252] . [244] .");
    assert_contains(study.shown, "gives 163 . 161 .");
    assert_non_null(xray_move(&study.xray, &study.scene, XRAY_MOVE_BARRIER, 1));
    study_move(&study, XRAY_MOVE_WARP, 1);
    assert_contains(study_prose(&study), "threadIdx.x 32 33");
    study_move(&study, XRAY_MOVE_DOWN, -1000);
    assert_contains(study_prose(&study), "Step 1 of");
    assert_int_equal(study.orders, 1);
    study_close(&study);
}

static void a_race_is_marked_on_both_lines_and_can_be_gone_to(void **state) {
    (void)state;
    Study study;
    study_open(&study, "racy");
    assert_contains(study_digest(&study), "FAULTY: race");
    assert_contains(study.shown, "error: ");
    assert_contains(study.shown, "note: the other access is here");
    assert_contains(study.shown, "23 | cell[threadIdx.x] = 2;");
    assert_contains(study.shown, "24 | out[threadIdx.x] = cell[63 - threadIdx.x];");
    assert_contains(study.shown, "On a GPU");
    assert_contains(study.shown, "`cell`");
    study.scene.styled = true;
    assert_lacks(study_digest(&study), "`");
    study_choose(&study, "source:line=21");
    assert_contains(study_prose(&study), "! 23 |");
    assert_contains(study.shown, "! 24 |");

    // The key comes before the steps do.
    xray_move(&study.xray, &study.scene, XRAY_MOVE_VIEW, XRAY_STEPPER);
    study_move(&study, XRAY_MOVE_FINDING, 1);
    xray_catch_up(&study.xray, &study.scene);
    assert_contains(study_prose(&study), "! race: ");
    study_close(&study);
}

static void a_launch_can_be_chosen(void **state) {
    (void)state;
    Study study;
    study_open(&study, "two");
    assert_contains(study_prose(&study), "launch 2 of 2");
    assert_contains(study.shown, "97% of them had the same address");
    assert_contains(study.shown, "atomic updates limits this kernel: line 28");
    study_move(&study, XRAY_MOVE_LAUNCH, 1);
    assert_contains(study_prose(&study), "banked<<<1, 64>>>");
    study_choose(&study, "source");
    study.scene.kernel = "banked";
    assert_contains(study_prose(&study), "launch 1 of 2");
    study_close(&study);
}

static void a_gpu_stands_beside_its_simulation(void **state) {
    (void)state;
    Study study;
    study_open(&study, "racy");
    Report *real = report_new();
    Launch launch = study.report->launches.items[0];
    real->device = (Device){.id = "gpu:0", .model = study.report->device.model};
    real->verdict = VERDICT_UNCHECKED;
    real->launch_count = 1;
    *LIST_PUSH(&real->launches) = (Launch){.kernel = mem_strdup("racy"),
                                           .grid = launch.grid,
                                           .block = launch.block,
                                           .timer = TIMER_CUPTI,
                                           .time_ms = 2 * launch.time_ms};
    study.scene.now.report = study.scene.pinned.report = real;
    xray_catch_up(&study.xray, &study.scene);
    assert_int_equal(study.xray.lens.view, XRAY_COMPARE);
    study_move(&study, XRAY_MOVE_DOWN, 0);
    assert_contains(study_prose(&study), "Tesla T4 | Simulated Tesla T4");
    assert_contains(study.shown, "measured | ~");
    assert_contains(study.shown, "a GPU checks little | race in line");
    assert_contains(study.shown, "The estimate is 50% below the measured time.");

    // A pinned run on a GPU keeps the counters of its simulation.
    xray_catch_up(&study.xray, &study.scene);
    study_choose(&study, "roofline");
    assert_contains(study_prose(&study), "measured, at");
    study.scene.now.report = study.report;
    assert_contains(study_prose(&study), "pinned");
    assert_lacks(study.shown, "Not counted");
    assert_int_equal(study.orders, 1);
    report_free(real);
    study_close(&study);
}

static void a_bad_choice_names_the_good_ones(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"", "source, lanes, ptx"},          {"source:measure=heat", "instructions, sectors"},
        {"lanes:warp=32", "from 0 to 31"},   {"lanes:line", "a whole number"},
        {"lanes:thread=1", "measure, line"}, {"lanes:block=-1", "from 0"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Xray xray = {0};
        Error error;
        assert_false(xray_choose(&xray, cases[i][0], &error));
        assert_int_equal(error.status, STATUS_BAD_INPUT);
        assert_contains(error.message, cases[i][1]);
    }
}

int main(void) {
    study_prepare(false);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_source_shows_each_measure_of_a_line),
        cmocka_unit_test(lanes_stand_against_sectors),
        cmocka_unit_test(an_access_with_conflicts_becomes_the_chosen_one),
        cmocka_unit_test(lanes_stand_against_banks),
        cmocka_unit_test(the_ptx_follows_the_line_and_back),
        cmocka_unit_test(the_stepper_replays_shared_memory_both_ways),
        cmocka_unit_test(a_race_is_marked_on_both_lines_and_can_be_gone_to),
        cmocka_unit_test(a_launch_can_be_chosen),
        cmocka_unit_test(a_gpu_stands_beside_its_simulation),
        cmocka_unit_test(a_bad_choice_names_the_good_ones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
