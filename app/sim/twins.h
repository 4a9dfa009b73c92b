// With `nvcc --default-stream per-thread`, each call that uses a stream has another name, and under
// that name the null stream is the thread's own. The simulator and the tracer define these twins.
//
// A row is the plain name, the twin's suffix, the number of parameters and their types.
#pragma once

#include <cuda_runtime_api.h>

// CUDA 13 launches through this. No public header declares it for C.
cudaError_t __cudaLaunchKernel(cudaKernel_t kernel, dim3 grid, dim3 block, void **arguments,
                               size_t shared, cudaStream_t stream);

// clang-format off
#define TRACED_TWINS(X) \
    X(__cudaLaunchKernel, _ptsz, 6, cudaKernel_t, dim3, dim3, void **, size_t, cudaStream_t) \
    X(cudaLaunchKernel, _ptsz, 6, const void *, dim3, dim3, void **, size_t, cudaStream_t) \
    X(cudaLaunchCooperativeKernel, _ptsz, 6, const void *, dim3, dim3, void **, size_t, \
      cudaStream_t) \
    X(cudaLaunchKernelExC, _ptsz, 3, const cudaLaunchConfig_t *, const void *, void **) \
    X(cudaMemcpy, _ptds, 4, void *, const void *, size_t, enum cudaMemcpyKind) \
    X(cudaMemcpyAsync, _ptsz, 5, void *, const void *, size_t, enum cudaMemcpyKind, cudaStream_t) \
    X(cudaMemcpy2D, _ptds, 7, void *, size_t, const void *, size_t, size_t, size_t, \
      enum cudaMemcpyKind) \
    X(cudaMemcpy2DAsync, _ptsz, 8, void *, size_t, const void *, size_t, size_t, size_t, \
      enum cudaMemcpyKind, cudaStream_t) \
    X(cudaMemcpy3D, _ptds, 1, const struct cudaMemcpy3DParms *) \
    X(cudaMemcpyToSymbol, _ptds, 5, const void *, const void *, size_t, size_t, \
      enum cudaMemcpyKind) \
    X(cudaMemcpyFromSymbol, _ptds, 5, void *, const void *, size_t, size_t, enum cudaMemcpyKind) \
    X(cudaMemset, _ptds, 3, void *, int, size_t) \
    X(cudaMemsetAsync, _ptsz, 4, void *, int, size_t, cudaStream_t) \
    X(cudaMallocAsync, _ptsz, 3, void **, size_t, cudaStream_t) \
    X(cudaFreeAsync, _ptsz, 2, void *, cudaStream_t) \
    X(cudaStreamSynchronize, _ptsz, 1, cudaStream_t)

#define UNTRACED_TWINS(X) \
    X(cudaMemcpyToSymbolAsync, _ptsz, 6, const void *, const void *, size_t, size_t, \
      enum cudaMemcpyKind, cudaStream_t) \
    X(cudaMemcpyFromSymbolAsync, _ptsz, 6, void *, const void *, size_t, size_t, \
      enum cudaMemcpyKind, cudaStream_t) \
    X(cudaMemcpy3DAsync, _ptsz, 2, const struct cudaMemcpy3DParms *, cudaStream_t) \
    X(cudaMemcpy3DPeer, _ptds, 1, const struct cudaMemcpy3DPeerParms *) \
    X(cudaMemcpy3DPeerAsync, _ptsz, 2, const struct cudaMemcpy3DPeerParms *, cudaStream_t) \
    X(cudaMemset2D, _ptds, 5, void *, size_t, int, size_t, size_t) \
    X(cudaMemset2DAsync, _ptsz, 6, void *, size_t, int, size_t, size_t, cudaStream_t) \
    X(cudaMemset3D, _ptds, 3, struct cudaPitchedPtr, int, struct cudaExtent) \
    X(cudaMemset3DAsync, _ptsz, 4, struct cudaPitchedPtr, int, struct cudaExtent, cudaStream_t) \
    X(cudaMallocFromPoolAsync, _ptsz, 4, void **, size_t, cudaMemPool_t, cudaStream_t) \
    X(cudaStreamQuery, _ptsz, 1, cudaStream_t) \
    X(cudaStreamGetFlags, _ptsz, 2, cudaStream_t, unsigned *) \
    X(cudaStreamGetPriority, _ptsz, 2, cudaStream_t, int *) \
    X(cudaStreamGetId, _ptsz, 2, cudaStream_t, unsigned long long *) \
    X(cudaStreamIsCapturing, _ptsz, 2, cudaStream_t, enum cudaStreamCaptureStatus *) \
    X(cudaStreamGetAttribute, _ptsz, 3, cudaStream_t, cudaStreamAttrID, cudaStreamAttrValue *) \
    X(cudaStreamSetAttribute, _ptsz, 3, cudaStream_t, cudaStreamAttrID, \
      const cudaStreamAttrValue *) \
    X(cudaStreamCopyAttributes, _ptsz, 2, cudaStream_t, cudaStream_t) \
    X(cudaStreamWaitEvent, _ptsz, 3, cudaStream_t, cudaEvent_t, unsigned) \
    X(cudaStreamAddCallback, _ptsz, 4, cudaStream_t, cudaStreamCallback_t, void *, unsigned) \
    X(cudaStreamAttachMemAsync, _ptsz, 4, cudaStream_t, void *, size_t, unsigned) \
    X(cudaLaunchHostFunc, _ptsz, 3, cudaStream_t, cudaHostFn_t, void *) \
    X(cudaEventRecord, _ptsz, 2, cudaEvent_t, cudaStream_t) \
    X(cudaEventRecordWithFlags, _ptsz, 3, cudaEvent_t, cudaStream_t, unsigned)

#define TWIN_PARAMETERS_1(Type) Type a
#define TWIN_PARAMETERS_2(Type, ...) Type b, TWIN_PARAMETERS_1(__VA_ARGS__)
#define TWIN_PARAMETERS_3(Type, ...) Type c, TWIN_PARAMETERS_2(__VA_ARGS__)
#define TWIN_PARAMETERS_4(Type, ...) Type d, TWIN_PARAMETERS_3(__VA_ARGS__)
#define TWIN_PARAMETERS_5(Type, ...) Type e, TWIN_PARAMETERS_4(__VA_ARGS__)
#define TWIN_PARAMETERS_6(Type, ...) Type f, TWIN_PARAMETERS_5(__VA_ARGS__)
#define TWIN_PARAMETERS_7(Type, ...) Type g, TWIN_PARAMETERS_6(__VA_ARGS__)
#define TWIN_PARAMETERS_8(Type, ...) Type h, TWIN_PARAMETERS_7(__VA_ARGS__)
#define TWIN_ARGUMENTS_1 a
#define TWIN_ARGUMENTS_2 b, a
#define TWIN_ARGUMENTS_3 c, b, a
#define TWIN_ARGUMENTS_4 d, c, b, a
#define TWIN_ARGUMENTS_5 e, d, c, b, a
#define TWIN_ARGUMENTS_6 f, e, d, c, b, a
#define TWIN_ARGUMENTS_7 g, f, e, d, c, b, a
#define TWIN_ARGUMENTS_8 h, g, f, e, d, c, b, a
// clang-format on

// Defines a row's twin. It makes the plain call while `twin_suffix`, a thread-local variable of the
// file that uses this, is not NULL.
#define DEFINE_TWIN(name, suffix, count, ...)                                                      \
    cudaError_t name##suffix(TWIN_PARAMETERS_##count(__VA_ARGS__)) {                               \
        twin_suffix = #suffix;                                                                     \
        const cudaError_t status = name(TWIN_ARGUMENTS_##count);                                   \
        twin_suffix = NULL;                                                                        \
        return status;                                                                             \
    }
