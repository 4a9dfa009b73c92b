// Which edits leave a source's host side as it was.

#include <stdlib.h>
#include <string.h>

#include "support/support.h"
#include "worker/build/outline.h"

// `form` has a `@` where the two versions differ.
typedef struct {
    const char *form, *before, *after;
} Edit;

static Outline outline_of(const char *form, const char *filling) {
    Buffer source = {0};
    buffer_add_replacing(&source, form, "@", filling);
    Macros macros = macros_new();
    const Outline outline = outline_make(buffer_text(&source), &macros);
    macros_free(&macros);
    buffer_free(&source);
    return outline;
}

static void check(const Edit *edits, size_t count, bool same) {
    for (size_t i = 0; i < count; i++) {
        Outline before = outline_of(edits[i].form, edits[i].before);
        Outline after = outline_of(edits[i].form, edits[i].after);
        if ((strcmp(buffer_text(&before.text), buffer_text(&after.text)) == 0) != same) {
            fail_msg("the host side should %s in: %s", same ? "stay" : "change", edits[i].form);
        }
        outline_free(&before);
        outline_free(&after);
    }
}

static void device_code_and_comments_are_not_host_code(void **state) {
    (void)state;
    static const Edit edits[] = {
        {"__global__ void k(int *p) { @ }\nint main() {}", "*p = 1;", "if (p) {\n*p = 2;\n}\n"},
        {"template <class T, int N = 2> static __device__ inline T f(T a) { return @; }", "a", "N"},
        {"__global__ void __launch_bounds__(256) k(int a[]) { @ }", "", "a[0]++;"},
        {"namespace n { struct S { __device__ int f() const { return @; } }; }", "1", "2"},
        {"__global__ void k() { printf(\"} @\"); char c = '}'; /* } */ f(1'000, @); }", "1", "2"},
        {"__global__ void k() { printf(R\"x(\")}\n)x\", @); }", "1", "2"},
        {"__global__ void k() {\n#pragma unroll @\n#if @\nf();\n#else\n{}\n#endif\n}", "1", "2"},
        {"__global__ void k() { assert(@ == __LINE__); }", "1", "\n2"},
        {"int a; // @\nint b;", "one", "two \\\n three\n\n"},
    };
    check(edits, COUNT_OF(edits), true);
}

static void all_else_is(void **state) {
    (void)state;
    static const Edit edits[] = {
        {"__host__ __device__ int f() { return @; }", "1", "2"},
        {"#define BOTH __host__\nBOTH __device__ int f() { return @; }", "1", "2"},
        {"#ifdef A\n__device__\n#endif\nint f() { return @; }", "1", "2"},
        {"__global__ void k(@ a) {}", "int", "long"},
        {"__global__ void k();\nint main() { return @; }", "1", "2"},
        {"__device__ int table[] = {@};", "1", "2"},
        {"__device__ S s = (S){@};", "1", "2"},
        {"__device__ struct __align__(8) { @ a; } s;", "int", "long"},
        {"__device__ auto f() { return @; }", "1", "2.0"},
        {"constexpr __device__ int size() { return @; }", "1", "2"},
        {"void f() { g([=] __device__ () { use(@); }); }", "a", "b"},
        {"void f() { Lambda l = [=] __device__ () { use(@); }; }", "a", "b"},
        {"QUOTE(__global__ void k() { @; })", "a", "b"},
        {"__global__ void k() {\n#define SIZE @\n}", "1", "2"},
        {"__global__ void k() {\n#if A\n{\n#else\n{\n#endif\n}}\nint f() { @; }}", "a", "b"},
        {"const char *s = \"// @\";", "a", "b"},
        {"#define A 1@int b;", "\n", "\\\n"},
        {"#define AT __LINE__\n#define CHECK f(AT)\n__global__ void k() {@}\nCHECK;", "", "\n"},
    };
    check(edits, COUNT_OF(edits), false);
}

static void each_host_line_knows_its_place(void **state) {
    (void)state;
    Outline outline = outline_of("int a;\n\n__global__ void k() {@}\n/*\n*/ int b;\n", "\n\n");
    const int expected[] = {1, 3, 7};
    assert_int_equal(outline.lines.count, COUNT_OF(expected));
    assert_memory_equal(outline.lines.items, expected, sizeof expected);
    outline_free(&outline);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(device_code_and_comments_are_not_host_code),
        cmocka_unit_test(all_else_is),
        cmocka_unit_test(each_host_line_knows_its_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
