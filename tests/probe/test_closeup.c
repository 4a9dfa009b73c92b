// The close-up of one block.
#include "probe/rig.h"

#include <string.h>

#include "report/sound.h"

static const WarpStep *marked_step(const Closeup *closeup) {
    LIST_EACH (step, &closeup->steps) {
        if (step->finding[0] != '\0') {
            return step;
        }
    }
    static const WarpStep none = {.finding = ""};
    return &none;
}

static void a_warps_touches_have_their_arrays_and_values(void **state) {
    (void)state;
    Report *report =
        TRY(.argument = "sum", .focus = {1, SHAPE(2, 1, 0), .warp = 1}, .unchecked = true);
    const Closeup *closeup = &report->closeup;
    assert_string_equal(closeup->note, "");
    assert_int_equal(closeup->steps.count, 0);
    assert_int_equal(closeup->touches.count, 2);
    const Touch *load = &closeup->touches.items[0];
    const Touch *store = &closeup->touches.items[1];
    assert_int_equal(load->line, rig_line("load"));
    assert_int_equal(load->sectors, 8);
    assert_int_equal(load->offsets[5], 4 * 2 * (2 * 64 + 37));
    assert_int_equal(load->values.items[5], 2 * (2 * 64 + 37));
    assert_int_equal(store->kind, TOUCH_STORE);
    assert_int_equal(store->offsets[5], 4 * 37);
    assert_int_equal(store->values.items[5], load->values.items[5]);
    assert_string_equal(closeup->arrays.items[load->array].name, "d_in");
    assert_string_equal(closeup->arrays.items[store->array].name, "cells");
    assert_int_equal(closeup->arrays.items[store->array].area, AREA_SHARED);
    assert_int_equal(closeup->arrays.items[store->array].bytes, 256);
    report_free(report);
}

static void the_listing_accounts_for_every_instruction(void **state) {
    (void)state;
    for (int debug = 0; debug <= 1; debug++) {
        Report *report = TRY(.argument = "sum", .focus = {1, .steps = debug});
        uint64_t runs = 0;
        int atomic_line = 0;
        LIST_EACH (line, &report->closeup.ptx) {
            runs += line->runs;
            assert_lacks(line->text, "\n");
            atomic_line = strncmp(line->text, "atom.", 5) == 0 ? line->line : atomic_line;
        }
        assert_int_equal(runs, report->launches.items->counters.warp_instructions);
        assert_int_equal(atomic_line, rig_line("total"));
        report_free(report);
    }
}

static void replay(const Touch *touch, uint64_t *cells) {
    const uint64_t *value = touch->values.items;
    for (int lane = 0; lane < WARP_SIZE; lane++) {
        if ((touch->lanes >> lane & 1) != 0) {
            uint64_t *cell = &cells[touch->offsets[lane] / 4];
            *cell = touch->kind == TOUCH_LOAD ? *cell : *value;
            assert_int_equal(*cell, *value++);
        }
    }
}

static void the_steps_replay_shared_memory(void **state) {
    (void)state;
    Report *report = TRY(.argument = "sum", .focus = {1, .steps = true});
    const Closeup *closeup = &report->closeup;
    const int add = rig_line("add");
    uint64_t cells[64] = {0};
    int barriers = 0;
    int half = 32;
    LIST_EACH (step, &closeup->steps) {
        LIST_EACH (touch, &step->touches) {
            assert_int_equal(touch->line, step->line);
            if (closeup->arrays.items[touch->array].area == AREA_SHARED) {
                replay(touch, cells);
            }
        }
        barriers += step->barrier;
        if (step->line == add) {
            assert_int_equal(step->lanes, (UINT64_C(1) << half) - 1);
            half /= 2;
        }
    }
    assert_int_equal(half, 0);
    assert_int_equal(barriers, 2 * 6);
    assert_int_equal(cells[0], 63 * 64);
    assert_false(closeup->cut_short);
    report_free(report);
}

static void a_race_marks_its_step(void **state) {
    (void)state;
    Report *report = TRY(.argument = "race", .focus = {1, .steps = true});
    const int write = rig_line("write");
    const int read = rig_line("read");
    bool marked = false;
    LIST_EACH (step, &report->closeup.steps) {
        marked |= strcmp(step->finding, "race") == 0 && (step->line == write || step->line == read);
    }
    assert_true(marked);
    report_free(report);
}

static void a_fault_is_the_last_step(void **state) {
    (void)state;
    Report *report =
        TRY(.argument = "stray", .focus = {1, SHAPE(600, 0, 0), .steps = true}, .unchecked = true);
    const Closeup *closeup = &report->closeup;
    const WarpStep *step = marked_step(closeup);
    assert_string_equal(step->finding, "out-of-bounds");
    assert_int_equal(step->line, rig_line("stray"));
    assert_ptr_equal(step, &closeup->steps.items[closeup->steps.count - 1]);
    report_free(report);
}

static void a_focus_that_cannot_be_had_is_explained(void **state) {
    (void)state;
    Report *report = TRY(.argument = "sum", .focus = {1, SHAPE(9, 0, 4), .warp = 7});
    assert_string_equal(report->closeup.note, "The grid has no such block, so this is block (2, "
                                              "0). The block has no such warp, so this is warp 1.");
    assert_int_equal(report->closeup.touches.count, 2);
    report_free(report);

    report = TRY(.argument = "sum", .focus = {.launch = 2});
    assert_int_equal(report->closeup.focus.launch, 0);
    assert_string_equal(report->closeup.note, "There is no launch 2: the program ran 1.");
    report_free(report);

    report = TRY(.argument = "stray", .focus = {1, SHAPE(601, 0, 0)}, .unchecked = true);
    assert_contains(report->closeup.note, "A fault in another block");
    assert_int_equal(report->closeup.touches.count, 0);
    report_free(report);
}

#define ASSERT_DAMAGE(place, value)                                                                \
    do {                                                                                           \
        const __typeof__(place) kept = (place);                                                    \
        (place) = (value);                                                                         \
        assert_false(sound_report(report));                                                        \
        (place) = kept;                                                                            \
    } while (0)

static void damage_that_would_mislead_a_view_is_caught(void **state) {
    (void)state;
    Report *report = TRY(.argument = "sum", .focus = {1, .steps = true});
    Closeup *closeup = &report->closeup;
    Touch *touch = closeup->touches.items;
    assert_true(sound_report(report));
    ASSERT_DAMAGE(touch->array, (int)closeup->arrays.count);
    ASSERT_DAMAGE(touch->offsets[31], closeup->arrays.items[touch->array].bytes - 1);
    ASSERT_DAMAGE(touch->element_bytes, 0);
    ASSERT_DAMAGE(touch->values.count, 31);
    ASSERT_DAMAGE(closeup->steps.items->warp, 32);
    ASSERT_DAMAGE(closeup->ptx.items->line, -1);
    report_free(report);
}

int main(void) {
    test_isolate();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_warps_touches_have_their_arrays_and_values),
        cmocka_unit_test(the_listing_accounts_for_every_instruction),
        cmocka_unit_test(the_steps_replay_shared_memory),
        cmocka_unit_test(a_race_marks_its_step),
        cmocka_unit_test(a_fault_is_the_last_step),
        cmocka_unit_test(a_focus_that_cannot_be_had_is_explained),
        cmocka_unit_test(damage_that_would_mislead_a_view_is_caught),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
