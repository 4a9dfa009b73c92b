#include "validity/rig.h"

static void leaves_unused_values_alone(void **state) {
    (void)state;
    static const char *const names[] = {"padding", "bit_fields", "unused", "discarded",
                                        "written_unseen"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        rig_check_clean("harmless.cu", names[i]);
    }
}

static void leaves_the_libraries_alone(void **state) {
    (void)state;
    static const char *const names[] = {"blocks", "device_scan", "groups"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        rig_check_clean("library.cu", names[i]);
    }
}

static void names_the_line_that_calls_a_library(void **state) {
    (void)state;
    rig_check_fault("library.cu",
                    &(Expected){"short_tile", "out-of-bounds", 1, .said = {"reads element 255"}});
}

int main(void) {
    test_isolate();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(leaves_unused_values_alone),
        cmocka_unit_test(leaves_the_libraries_alone),
        cmocka_unit_test(names_the_line_that_calls_a_library),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
