// On the screen: knobs, runs, panels and devices.
#include "tui/rig.h"

#include "course/progress.h"

static void a_knob_change_reruns_with_the_new_launch(void **state) {
    (void)state;
    rig_start_ready((Start){0});
    PRESS("*");
    const char *screen = rig_see("ran n=1000 grid=8 block=128x1");
    assert_contains(screen, "<<<8, 128>>>");
    assert_contains(screen, "(1000 + 127) / 128 = 8 blocks");
    PRESS("/", "/", "-");
    rig_see("block=31x1");
    PRESS("Tab", "+");
    rig_see("block=31x2");
    rig_see("block.y: Threads along y and z repeat the work.");
    PRESS("0");
    rig_see("block=64x1");
}

static void the_newest_change_wins(void **state) {
    (void)state;
    rig_start_ready((Start){0});
    PRESS("v", "v");
    rig_see("Running");
    rig_type("v++++++-");
    assert_contains(rig_see("block=224x1"), "CORRECT");
}

static void a_bad_value_keeps_the_prompt(void **state) {
    (void)state;
    rig_start_ready((Start){0});
    rig_type("\r16xq\r");
    assert_contains(rig_see("is not a shape"), "block.x = 16xq");
    PRESS("BSpace", "8", "Enter");
    assert_lacks(rig_see("block=16x8"), "block.x =");
    rig_type("=999");
    rig_see("block.x = 999");
    PRESS("Escape");
    assert_contains(rig_see_no("block.x ="), "block [16]");
}

static void pasted_text_is_never_taken_for_keys(void **state) {
    (void)state;
    rig_start_ready((Start){0});
    TMUX("set-buffer", "]q");
    TMUX("paste-buffer", "-p");
    PRESS("Enter");
    TMUX("set-buffer", "2^7");
    TMUX("paste-buffer", "-p");
    PRESS("Enter");
    assert_contains(rig_see("block=128x1"), "1/4");
}

static void a_short_grid_is_wrong_until_it_is_auto_again(void **state) {
    (void)state;
    rig_start_ready((Start){0});
    rig_type("\t\t\t-");
    assert_contains(rig_see("WRONG"), "grid [15]");
    PRESS("7");
    rig_see("nothing has written 40 of them");
    PRESS("a");
    assert_contains(rig_see("CORRECT"), "grid auto [16]");
}

static void a_refused_launch_names_the_limit(void **state) {
    (void)state;
    rig_start_ready((Start){0});
    rig_type("*****");
    assert_contains(rig_see("refused"), "block [2048]");
    rig_see("1,024");
}

static void pickers_show_the_help_of_each_value(void **state) {
    (void)state;
    rig_start_ready((Start){0});
    PRESS("P");
    rig_see("ten elements");
    PRESS("Enter");
    assert_contains(rig_see("ran n=10 "), "preset tiny");
    PRESS("BTab", "BTab", "Enter");
    assert_contains(rig_see("spare threads write too"), "✓ guarded");
    PRESS("Down", "Enter");
    assert_contains(rig_see("CRASHED"), "variant [no-guard]");
    PRESS("BTab", "Enter", "Down", "Enter");
    rig_see("mood [wild]");
}

static void each_panel_opens(void **state) {
    (void)state;
    static const char *const panels[][3] = {
        {"2", "[2 Output]", "original code"},  {"3", "[3 Time]", "copy out"},
        {"4", "[4 Occupancy]", "100%"},        {"5", "[5 Map]", "16 blocks of 64 threads"},
        {"6", "[6 Sweep]", "Press s"},         {"7", "[7 Checks]", "all 1,000"},
        {"8", "[7 Checks]", "no Steps panel"},
    };
    rig_start_ready((Start){.height = 50});
    for (size_t i = 0; i < COUNT_OF(panels); i++) {
        PRESS(panels[i][0]);
        rig_see(panels[i][1]);
        rig_see(panels[i][2]);
    }
}

static void long_output_scrolls_to_its_end(void **state) {
    (void)state;
    rig_start_ready((Start){0});
    PRESS("P", "Down", "Enter", "2");
    assert_lacks(rig_see("J K more"), "line 7.");
    PRESS("J", "J", "J");
    assert_contains(rig_see("line 7."), "The opening line");
    PRESS("z", "End");
    rig_see("line 300.");
}

static void a_pinned_run_stays_to_compare_with(void **state) {
    (void)state;
    rig_start_ready((Start){0});
    PRESS("p");
    rig_see("Pinned.");
    PRESS("/");
    assert_contains(rig_see("block=32x1"), "pinned");
    PRESS("p", "p");
    rig_see("Unpinned.");
    PRESS("/");
    assert_lacks(rig_see("block=16x1"), "pinned");
}

static void a_run_can_be_pinned_before_it_ends(void **state) {
    (void)state;
    rig_start_ready((Start){0});
    rig_type("*p//");
    rig_see("block=32x1");
    assert_int_equal(rig_find("block 128").row, rig_find("  pinned").row);
}

static void a_sweep_lasts_until_more_than_the_block_changes(void **state) {
    (void)state;
    rig_start_ready((Start){0});
    PRESS("s");
    rig_see("is the fastest");
    PRESS("/");
    assert_contains(rig_see("block [32]"), "is the fastest");
    PRESS("P", "Enter");
    rig_see("Press s");
}

static void a_sweep_can_be_cancelled(void **state) {
    (void)state;
    rig_start_ready((Start){0});
    PRESS("v", "v");
    rig_see("Esc cancel");
    PRESS("Escape");
    rig_see("Cancelled");
    PRESS("s");
    rig_see("Sweeping 1 of 3");
    PRESS("Escape");
    assert_lacks(rig_see("Press s"), "Sweeping");
}

static void the_walk_goes_step_by_step(void **state) {
    (void)state;
    rig_start_ready((Start){.lesson = "walk"});
    PRESS(".");
    rig_see("Step 1 of 3");
    PRESS(".", ".", ".", ".");
    rig_see("Step 3 of 3");
    PRESS(",");
    rig_see("Step 2 of 3");
}

static void choose_an_a100(void) {
    PRESS("d");
    rig_mouse(MOUSE_LEFT, "sim:a100");
    rig_see("Simulated A100");
    PRESS("q");
    rig_see("status 0");
}

static void a_chosen_device_is_remembered_unless_one_was_given(void **state) {
    (void)state;
    rig_start_ready((Start){0});
    choose_an_a100();
    Error error;
    Progress *progress = progress_load(&error);
    assert_null(progress_device(progress));
    progress_free(progress);

    rig_start_ready((Start){.any_device = true});
    choose_an_a100();
    rig_start((Start){.any_device = true});
    rig_see("Simulated A100");
}

static void a_remembered_device_that_is_gone_gives_way_to_auto(void **state) {
    (void)state;
    Error error;
    Progress *progress = progress_load(&error);
    progress_set_device(progress, "gpu:63");
    assert_ok(progress_save(progress, &error), error);
    progress_free(progress);
    rig_start_ready((Start){.any_device = true});
    rig_see("gpu:63, which you chose last time, cannot be used");
}

// A relay to the real worker that logs the requests, and marks every result as held back.
static void a_held_back_run_needs_a_yes(void **state) {
    (void)state;
    const char *relay =
        rig_script("relay", "tee requests | \"$CUDATUTOR_HOME/cudatutor-worker\" |\n"
                            "sed -u 's/\"verdict\":/\"held_back\":true,&/; s/\"held_back\":false/"
                            "\"held_back\":true/'");
    const char *log = rig_path("requests");
    rig_start_ready((Start){.via = relay});
    PRESS("v");
    rig_see("CRASHED");
    PRESS("G");
    rig_see("may hang the GPU");
    PRESS("Enter", "*");
    rig_await_file(log, "[128,1,1]");
    rig_see("G run on the GPU");
    // This course is not the tutor's own, so nothing has been trusted yet.
    assert_int_equal(rig_count_in_file(log, "\"trust\":\"full\""), 0);
    PRESS("G", "Down", "Enter");
    for (const Patience patience = rig_patience();
         rig_count_in_file(log, "\"trust\":\"full\"") < 1;) {
        rig_pause(patience, "a trusted run");
    }
    PRESS("*");
    rig_await_file(log, "[256,1,1]");
    assert_int_equal(rig_count_in_file(log, "\"trust\":\"full\""), 1);

    assert_int_equal(rig_count_in_file(log, "\"timeout_s\":120"), 0);
    PRESS("P", "Down", "Enter");
    rig_await_file(log, "\"timeout_s\":120");
}

int main(void) {
    if (!rig_prepare()) {
        return TEST_SKIPPED;
    }
    const struct CMUnitTest tests[] = {
        SCREEN_TEST(a_knob_change_reruns_with_the_new_launch),
        SCREEN_TEST(the_newest_change_wins),
        SCREEN_TEST(a_bad_value_keeps_the_prompt),
        SCREEN_TEST(pasted_text_is_never_taken_for_keys),
        SCREEN_TEST(a_short_grid_is_wrong_until_it_is_auto_again),
        SCREEN_TEST(a_refused_launch_names_the_limit),
        SCREEN_TEST(pickers_show_the_help_of_each_value),
        SCREEN_TEST(each_panel_opens),
        SCREEN_TEST(long_output_scrolls_to_its_end),
        SCREEN_TEST(a_pinned_run_stays_to_compare_with),
        SCREEN_TEST(a_run_can_be_pinned_before_it_ends),
        SCREEN_TEST(a_sweep_lasts_until_more_than_the_block_changes),
        SCREEN_TEST(a_sweep_can_be_cancelled),
        SCREEN_TEST(the_walk_goes_step_by_step),
        SCREEN_TEST(a_chosen_device_is_remembered_unless_one_was_given),
        SCREEN_TEST(a_remembered_device_that_is_gone_gives_way_to_auto),
        SCREEN_TEST(a_held_back_run_needs_a_yes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
