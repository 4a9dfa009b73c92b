#include "sim/runtime/twins.h"

#include "sim/twins.h"

static _Thread_local const char *twin_suffix;

TRACED_TWINS(DEFINE_TWIN)
UNTRACED_TWINS(DEFINE_TWIN)

#if CUDART_VERSION >= 13000
DEFINE_TWIN(cudaMemPrefetchAsync, _ptsz, 5, const void *, size_t, struct cudaMemLocation, unsigned,
            cudaStream_t)
#else
DEFINE_TWIN(cudaMemPrefetchAsync, _ptsz, 4, const void *, size_t, int, cudaStream_t)
DEFINE_TWIN(cudaMemPrefetchAsync_v2, _ptsz, 5, const void *, size_t, struct cudaMemLocation,
            unsigned, cudaStream_t)
#endif

bool twins_per_thread(void) {
    return twin_suffix != NULL;
}
