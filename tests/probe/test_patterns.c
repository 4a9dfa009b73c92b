// The simulator's requests, sectors and bank conflicts are those of Nsight Compute on an H100.
#include "probe/rig.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"

// A launch's row of the table.
static char *row_of(const char *name, const Counters *counters) {
    const uint64_t counts[] = {
        counters->global_load_requests,  counters->global_load_sectors,
        counters->global_store_requests, counters->global_store_sectors,
        counters->shared_load_requests,  counters->shared_load_bank_conflicts,
        counters->shared_store_requests, counters->shared_store_bank_conflicts,
    };
    Buffer row = {0};
    buffer_addf(&row, "\n%s", name);
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        buffer_addf(&row, "\t%d", (int)counts[i]);
    }
    buffer_add(&row, "\n");
    return buffer_take(&row);
}

static void check_patterns(bool unchecked) {
    Error error;
    Buffer table = {0};
    assert_ok(
        file_read(SOURCE_DIR "/tests/data/h100/counters.tsv", FILE_TEXT_LIMIT, &table, &error),
        error);
    Report *report = TRY("patterns.cu", .unchecked = unchecked);
    assert_int_equal(report->launches.count, 300);
    char *names = report->output.data;
    LIST_EACH (launch, &report->launches) {
        char *row = row_of(strsep(&names, "\n"), &launch->counters);
        if (strstr(buffer_text(&table), row) == NULL) {
            fail_msg("Nsight Compute's counts are not%s", row);
        }
        free(row);
    }
    report_free(report);
    buffer_free(&table);
}

static void match_with_checks(void **state) {
    (void)state;
    check_patterns(false);
}

static void match_without_checks(void **state) {
    (void)state;
    check_patterns(true);
}

int main(void) {
    test_isolate();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(match_with_checks),
        cmocka_unit_test(match_without_checks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
