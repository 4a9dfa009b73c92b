// What is read from the text of a source line, and the table of kinds.
#include "support/support.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "report/kinds.h"
#include "report/types.h"
#include "worker/child/spelling.h"

static void names_pointers(void **state) {
    (void)state;
    static const struct {
        const char *line, *names;
    } cases[] = {
        {"cudaMalloc(&d_a, n);", "d_a "},
        {"CHECK(cudaMalloc((void **) & d_a, n * sizeof(int)));", "d_a "},
        {"cudaMallocManaged(\n    reinterpret_cast<void **>(&m.cells), n);", "m.cells "},
        {"cudaMallocHost<float>(&(plan->parts[i + 1]), n);", "plan->parts[i + 1] "},
        {"cudaMalloc(&a, n); cudaHostAlloc(&b, n, 0); // cudaMalloc(&c, n);", "a b "},
        {"thrust::device_vector<std::pair<int, int>> pairs(n);", "pairs "},
        {"check(cudaMalloc(&a, n), \"cudaMalloc(&b)\");", "a "},
        {"if (big) cudaMalloc(&a, n); else cudaMalloc(&b, n);", ""},
        {"cudaMalloc(out, n & mask);", ""},
        {"float *a = allocate(n);", ""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char *text =
            mem_format("cudaMalloc(&before, n);\n%s\ncudaMalloc(&after, n);", cases[i].line);
        Strings names = {0};
        Buffer joined = {0};
        spelling_of_pointers(text, 2, &names);
        LIST_EACH (name, &names) {
            buffer_addf(&joined, "%s ", *name);
        }
        assert_string_equal(buffer_text(&joined), cases[i].names);
        buffer_free(&joined);
        strings_free(&names);
        free(text);
    }
}

static void tells_a_dropped_result(void **state) {
    (void)state;
    static const struct {
        const char *text; // the second line is asked about
        Mention mention;
    } cases[] = {
        {"{\ncudaFree(p);", MENTION_ALONE},
        {"f(); // =\ncudaFree(g(\")\", ')'));", MENTION_ALONE},
        {"if (f(p))\n  cudaFree(p);", MENTION_ALONE},
        {"#include <a>\nelse cudaFree(p);", MENTION_ALONE},
        {"error =\ncudaFree(p);", MENTION_SOMEHOW},
        {"CHECK(\ncudaFree(p));", MENTION_SOMEHOW},
        {";\nreturn cudaFree(p);", MENTION_SOMEHOW},
        {";\n(void)cudaFree(p);", MENTION_SOMEHOW},
        {";\ncudaError_t error{cudaFree(p)};", MENTION_SOMEHOW},
        {";\ncudaFree(p) == cudaSuccess || die();", MENTION_SOMEHOW},
        {";\nfor (; cudaFree(p);) {}", MENTION_SOMEHOW},
        {";\ncudaFree(p); CHECK(cudaFree(q));", MENTION_SOMEHOW},
        {"#define cudaFree(p) CHECK(cudaFree(p))\ncudaFree(p);", MENTION_SOMEHOW},
        {";\ncudaFreeHost(p); /* cudaFree(p); */ puts(\"cudaFree\");", MENTION_NONE},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        if (spelling_mention(cases[i].text, 2, "cudaFree") != cases[i].mention) {
            fail_msg("misread: %s", cases[i].text);
        }
    }
}

static void each_kind_names_a_lesson_of_the_course(void **state) {
    (void)state;
    Error error;
    char *course = file_read_text(SOURCE_DIR "/content/course.yaml", &error);
    assert_ok(course != NULL, error);
    for (size_t i = 0; i < finding_kind_count; i++) {
        const char *lesson = finding_kinds[i].lesson;
        char *last = mem_format("{id: %s}", lesson);
        char *first = mem_format("{id: %s,", lesson);
        if (*lesson != '\0' && strstr(course, last) == NULL && strstr(course, first) == NULL) {
            fail_msg("the course has no lesson %s", lesson);
        }
        free(first);
        free(last);
    }
    free(course);
}

static void fills_in_only_what_a_finding_lacks(void **state) {
    (void)state;
    Finding finding = {.kind = mem_strdup("leak"), .on_gpu = mem_strdup("Its own.")};
    kinds_complete(&finding);
    assert_string_equal(finding.on_gpu, "Its own.");
    assert_string_equal(finding.lesson, "host-device");
    schema_free(&type_finding, &finding);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_pointers),
        cmocka_unit_test(tells_a_dropped_result),
        cmocka_unit_test(each_kind_names_a_lesson_of_the_course),
        cmocka_unit_test(fills_in_only_what_a_finding_lacks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
