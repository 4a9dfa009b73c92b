// For fitting: the presets of the lesson block-size.
#include "timed.h"

#include "../../../kernels/block_size.cu"

int main() {
    const int n = M / 2;
    int *in = filled<int>(n, [](int i) { return scramble(i) % n; }), *out = zeros<int>(n);
    TIME("part-warps", mix<<<n / 2 / 33 + 1, 33>>>(out, n / 2, 256));
    TIME("part-warps-fixed", mix<<<n / 2 / 64, 64>>>(out, n / 2, 256));
    TIME("block-cap", follow<<<n / 32, 32>>>(in, out, n, 64));
    TIME("block-cap-fixed", follow<<<n / 128, 128>>>(in, out, n, 64));
    TIME("shared-cliff", follow<<<n / 128, 128, 32768>>>(in, out, n, 64));
    TIME("shared-cliff-fixed", follow<<<n / 512, 512, 32768>>>(in, out, n, 64));
    TIME("few-blocks", mix<<<8, 1024>>>(out, 8192, 2048));
    TIME("few-blocks-fixed", mix<<<64, 128>>>(out, 8192, 2048));
    TIME("wide-block", transpose<<<dim3(32, 32), dim3(32, 8)>>>(in, out, 1024, 256));
    TIME("wide-block-fixed", transpose<<<dim3(128, 8), dim3(8, 32)>>>(in, out, 1024, 256));
    return cudaGetLastError();
}
