// Faults that reach the runtime through Thrust.
#include "cases.h"

#include <thrust/device_vector.h>

static void dereference() {
    thrust::device_vector<int> d_values(8);
    const int *raw = thrust::raw_pointer_cast(d_values.data());
    printf("%d\n", mended ? int(d_values[2]) : raw[2]); // @dereference
}

static void past_the_end() {
    thrust::device_vector<int> d_values(8);
    try {
        d_values[mended ? 7 : 8] = 1; // @past_the_end
    } catch (const thrust::system_error &) {
    }
}

int main(int, char **arguments) {
    const Case cases[] = {CASE(dereference), CASE(past_the_end)};
    return run_case(cases, arguments);
}
