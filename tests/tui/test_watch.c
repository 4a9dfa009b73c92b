// A save is noticed where inotify tells of nothing, as when another machine writes over NFS.
#include <errno.h>
#include <stdlib.h>
#include <sys/inotify.h>

#include "base/file.h"
#include "course/copy.h"
#include "tui/editor.h"
#include "tui/rig.h"

// It takes the C library's place.
int inotify_init1(int flags) {
    (void)flags;
    errno = EMFILE;
    return -1;
}

static void a_save_is_noticed_without_inotify(void **state) {
    (void)state;
    const Lesson lesson = {.id = "fill", .built_in = true};
    const Variant variant = {.name = "default", .file = "fill.cu", .code = "original\n"};
    Strings paths = {0};
    *LIST_PUSH(&paths) = copy_path(&lesson, &variant);
    Editor editor;
    editor_open(&editor);
    editor_watch(&editor, &paths);
    assert_true(editor_due_ms(&editor) == 0);

    Error error;
    assert_ok(copy_make(&lesson, &variant, &error), error);
    editor_watch(&editor, &paths);
    assert_true(editor_due_ms(&editor) > 0);
    assert_ok(file_write(paths.items[0], "mine\n", 5, &error), error);
    strings_free(&paths);
    for (const Patience patience = rig_patience(); !editor_has_saved(&editor);) {
        rig_pause(patience, "the save to be noticed");
    }
    assert_false(editor_has_saved(&editor));
    editor_close(&editor);
}

int main(void) {
    test_isolate();
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_save_is_noticed_without_inotify)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
