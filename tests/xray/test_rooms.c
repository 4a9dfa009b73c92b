// What must hold for every view: it fits any room, and bears any run and any move.
#include <string.h>

#include "course/lesson.h"
#include "xray/rig.h"

static void show_in_all_rooms(Study *study) {
    static const int widths[] = {1, 12, 38, 62, 78, 150};
    static const int heights[] = {1, 4, 10, 15, 20, 60};
    for (size_t i = 0; i < COUNT_OF(widths) * COUNT_OF(heights); i++) {
        const size_t column = i % COUNT_OF(widths);
        const size_t row = i / COUNT_OF(widths);
        const bool unicode = (column + row) % 2 == 0;
        study_prepare(unicode);
        const char *text = study_show(study, widths[column], heights[row]);
        assert_lacks(text, "nan");
        assert_lacks(text, "`");
        // A question mark is what a character with no likeness turns into.
        assert_lacks(text, "?");
        for (const char *at = text; !unicode && *at != '\0'; at++) {
            assert_true(*at == '\n' || (*at >= ' ' && *at <= '~'));
        }
    }
}

static void show_all_views(Study *study) {
    for (XrayView view = 0; view < XRAY_VIEW_COUNT; view++) {
        study_choose(study, xray_views[view].name);
        show_in_all_rooms(study);
        for (int turn = 0; turn < 8; turn++) {
            xray_move(&study->xray, &study->scene, XRAY_MOVE_DOWN, turn < 7 ? 1 : -1000);
            xray_move(&study->xray, &study->scene, XRAY_MOVE_ACROSS, turn % 3 == 0 ? -1 : 1);
            study_show(study, 62, 15);
        }
        for (XrayMove move = XRAY_MOVE_WARP; move <= XRAY_MOVE_FINDING; move++) {
            xray_move(&study->xray, &study->scene, move, -1);
            study_show(study, 78, 20);
        }
    }
}

static void any_run_fits_any_room(void **state) {
    (void)state;
    static const char *const patterns[] = {"strided", "racy", "two", "stray", "none"};
    for (size_t i = 0; i < COUNT_OF(patterns); i++) {
        Study study;
        study_open(&study, patterns[i]);
        show_all_views(&study);
        study_close(&study);
    }
}

static void missing_parts_and_odd_values(void **state) {
    (void)state;
    Study study;
    study_open(&study, "banked");
    study.scene.program = NULL;
    show_all_views(&study);
    study_choose(&study, "source");
    assert_contains(study_prose(&study), "not at hand");

    study.scene.program = &study.program;
    Launch *launch = study.report->launches.items;
    memset(&launch->counters, 0xFF, sizeof launch->counters);
    memset(&launch->lines.items[0].counters, 0xFF, sizeof launch->counters);
    static const double times[] = {-1, 1e-12, 1e15};
    for (size_t i = 0; i < COUNT_OF(times); i++) {
        launch->time_ms = times[i];
        study_choose(&study, "roofline");
        show_in_all_rooms(&study);
        study_choose(&study, "source");
        show_in_all_rooms(&study);
    }
    study.scene.now.report = NULL;
    show_all_views(&study);
    study_close(&study);
}

static void a_lesson_can_name_each_view(void **state) {
    (void)state;
    assert_int_equal(LESSON_TAB_COUNT + XRAY_VIEW_COUNT, LESSON_PANEL_COUNT);
    for (XrayView view = 0; view < XRAY_VIEW_COUNT; view++) {
        assert_string_equal(lesson_panels[LESSON_TAB_COUNT + view], xray_views[view].name);
    }
}

int main(void) {
    study_prepare(true);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_run_fits_any_room),
        cmocka_unit_test(missing_parts_and_odd_values),
        cmocka_unit_test(a_lesson_can_name_each_view),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
