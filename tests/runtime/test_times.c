// The estimated kernel times against those of real cards. It prints both, in microseconds.
#include "runtime/rig.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "gpu/estimate.h"

// They have the same SMs, so one simulation serves both.
static const char *const cards[] = {"h100", "h200"};

enum {
    CARD_COUNT = COUNT_OF(cards)
};

typedef struct {
    char name[32];
    double measured, estimated;
} Timing;

typedef LIST(Timing) Timings;

// Pairs the launches with the lines of the card's table.
static void add_timings(Timings *timings, const char *card, const char *set, const Report *report) {
    char *path = mem_format(SOURCE_DIR "/tests/data/%s/times/%s.tsv", card, set);
    Error error;
    Buffer table = {0};
    assert_ok(file_read(path, FILE_TEXT_LIMIT, &table, &error), error);
    const GpuModel *model = gpu_model_find(card, &error);
    Buffer names = {0};
    char *line = table.data;
    LIST_EACH (launch, &report->launches) {
        const int length = (int)strcspn(line, "\t");
        assert_true(length > 0);
        Timing *timing = LIST_PUSH(timings);
        snprintf(timing->name, sizeof timing->name, "%.*s", length, line);
        timing->measured = strtod(line + length, &line);
        timing->estimated = 1e3 * estimate_kernel_ms(model, shape_volume(launch->grid),
                                                     &launch->occupancy, &launch->counters);
        if (strcmp(card, report->device.model.id) == 0) {
            assert_true(fabs(1e3 * launch->time_ms / timing->estimated - 1) < 1e-9);
        }
        line++;
        buffer_addf(&names, "%s\n", timing->name);
        printf("%s %-28s %8.2f ~%.2f\n", card, timing->name, timing->measured, timing->estimated);
    }
    assert_string_equal(line, "");
    assert_string_equal(buffer_text(&report->output), buffer_text(&names));
    buffer_free(&names);
    buffer_free(&table);
    free(path);
}

static double mean_error(const Timings *timings) {
    double sum = 0;
    double worst = 0;
    LIST_EACH (timing, timings) {
        const double error = fabs(timing->estimated / timing->measured - 1);
        sum += error;
        worst = fmax(worst, error);
    }
    printf("%zu launches: mean error %.1f%%, worst %.0f%%\n", timings->count,
           100 * sum / (double)timings->count, 100 * worst);
    return sum / (double)timings->count;
}

// Of the pairs that differ by 1.5 times or more on the card, the share estimated the other way
// round.
static double misordered_share(const Timings *timings) {
    int pairs = 0;
    int wrong = 0;
    LIST_EACH (slow, timings) {
        LIST_EACH (fast, timings) {
            const bool differ = slow->measured >= 1.5 * fast->measured;
            pairs += differ;
            wrong += differ && slow->estimated <= fast->estimated;
        }
    }
    printf("%d of %d pairs in the wrong order\n", wrong, pairs);
    return (double)wrong / pairs;
}

// `sets` ends with NULL.
static void check_sets(const char *const *sets, double most_error, double most_misordered) {
    Timings timings[CARD_COUNT] = {0};
    for (; *sets != NULL; sets++) {
        char *program = mem_format("timed/%s.cu", *sets);
        Report *report =
            rig_run((Trial){.files = {program}, .device = "sim:h200", .unchecked = true});
        for (size_t card = 0; card < CARD_COUNT; card++) {
            add_timings(&timings[card], cards[card], *sets, report);
        }
        report_free(report);
        free(program);
    }
    for (size_t card = 0; card < CARD_COUNT; card++) {
        printf("%s\n", cards[card]);
        assert_true(mean_error(&timings[card]) < most_error);
        assert_true(misordered_share(&timings[card]) <= most_misordered);
        free(timings[card].items);
    }
}

static void follows_the_whole_kernels_that_it_was_fitted_to(void **state) {
    (void)state;
    check_sets((const char *[]){"basics", "mixed", NULL}, 0.10, 0.003);
}

static void orders_the_presets_of_the_block_size_lesson(void **state) {
    (void)state;
    check_sets((const char *[]){"presets", NULL}, 0.06, 0);
}

static void follows_each_unit_and_each_level_of_memory(void **state) {
    (void)state;
    check_sets((const char *[]){"units", "memory", NULL}, 0.13, 0.01);
}

static void follows_kernels_that_it_has_not_seen(void **state) {
    (void)state;
    check_sets((const char *[]){"unseen", NULL}, 0.17, 0.012);
}

int main(void) {
    test_isolate();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(follows_the_whole_kernels_that_it_was_fitted_to),
        cmocka_unit_test(orders_the_presets_of_the_block_size_lesson),
        cmocka_unit_test(follows_each_unit_and_each_level_of_memory),
        cmocka_unit_test(follows_kernels_that_it_has_not_seen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
