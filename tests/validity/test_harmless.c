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

int main(void) {
    test_isolate();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(leaves_unused_values_alone),
        cmocka_unit_test(leaves_the_libraries_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
