// The x-ray on a real terminal, in the tutor and in a lecture.
#include <stdlib.h>

#include "base/file.h"
#include "tui/rig.h"
#include "tui/xray/controls.h"

static void set_stride_to_eight(void) {
    PRESS("Tab", "Tab", "Tab", "Tab", "Tab", "Tab", "Tab", "*", "*", "*");
}

static void the_knobs_stay_live(void **state) {
    (void)state;
    rig_start((Start){.lesson = "coalescing", .built_in = true});
    rig_see("CORRECT");
    PRESS("x");
    rig_see("What limits it");
    rig_mouse(MOUSE_LEFT, "Lanes");
    rig_see("4 sectors for 32 lanes");
    set_stride_to_eight();
    rig_see("32 sectors for 32 lanes");
    PRESS("w", "<");
    rig_see("block 511  warp 1");
    PRESS("7");
    rig_see("not on a GPU");
    PRESS("?");
    rig_see("In the x-ray");
    PRESS("Escape");
    rig_see_no("In the x-ray");
    rig_resize(40, 14);
    rig_see("[2 Lanes]");
    rig_resize(130, 40);
    rig_see("moved for nothing");
    PRESS("x");
    assert_contains(rig_see("Summary"), "stride [8]");
}

static void it_steps_through_a_program_of_your_own(void **state) {
    (void)state;
    static const char code[] = "__device__ int squares[32];\n"
                               "__global__ void square() {\n"
                               "    __syncthreads();\n"
                               "    squares[threadIdx.x] = threadIdx.x * threadIdx.x;\n"
                               "}\n"
                               "int main() { square<<<1, 32>>>(); cudaDeviceSynchronize(); }\n";
    Error error;
    assert_ok(file_write(rig_path("own.cu"), code, sizeof code - 1, &error), error);
    rig_start((Start){.lesson = "own.cu", .setting = {"NO_COLOR=1"}});
    rig_see("UNCHECKED");
    PRESS("x", "5", "n", "Down");
    assert_contains(rig_see("store squares"), "49");
}

static void a_lecture_has_it_and_a_rehearsal_keeps_it(void **state) {
    (void)state;
    Start start = {.width = 64,
                   .height = 18,
                   .lesson = "coalescing",
                   .built_in = true,
                   .command = {"present", "--record", "rehearsal"}};
    rig_start(start);
    rig_see("Coalescing");
    PRESS("x", "2");
    rig_see("4 sectors for 32 lanes");
    PRESS("h");
    set_stride_to_eight();
    assert_lacks(rig_see("stride [8]"), "sectors for");
    PRESS("u");
    rig_see("32 sectors for 32 lanes");
    PRESS("Escape");
    rig_see_no("Lanes");
    PRESS("q");
    rig_await_end(rig_tutor());

    start.via = "false";
    start.command[1] = "--replay";
    rig_start(start);
    rig_see("Coalescing");
    PRESS("x", "2");
    assert_contains(rig_see("4 sectors for 32 lanes"), "recorded");
    PRESS("w");
    rig_see("not rehearsed");
}

static void the_manual_lists_every_key(void **state) {
    (void)state;
    Buffer table = {0};
    for (const XrayKey *row = xray_keys; row < xray_keys + xray_key_count;) {
        assert_ptr_equal(controls_find(row->keys[0]), row);
        const char *help = row->help;
        Buffer keys = {0};
        row = controls_name(row, "`", &keys);
        buffer_addf(&table, "| %s | %s |\n", buffer_text(&keys), help);
        buffer_free(&keys);
    }
    Error error;
    char *manual = file_read_text(SOURCE_DIR "/docs/xray.md", &error);
    assert_ok(manual != NULL, error);
    assert_contains(manual, buffer_text(&table));
    free(manual);
    buffer_free(&table);
}

int main(void) {
    if (!rig_prepare()) {
        return TEST_SKIPPED;
    }
    const struct CMUnitTest tests[] = {
        SCREEN_TEST(the_knobs_stay_live),
        SCREEN_TEST(it_steps_through_a_program_of_your_own),
        SCREEN_TEST(a_lecture_has_it_and_a_rehearsal_keeps_it),
        cmocka_unit_test(the_manual_lists_every_key),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
