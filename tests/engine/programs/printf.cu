// Device printf in every format.

#include <cstdint>
#include <cstdio>

__device__ char greeting[] = "global";

__global__ void formats(const char *missing, float zero) {
    char local[] = {'l', 'o', 'c', (char)('a' + threadIdx.x), 'l', 0};
    printf("%d %i %u %x %X %o %c|\n", -5, 42, 4000000000u, 255, 255, 8, 'A');
    printf("%5d|%-5d|%05d|%+d|% d|%.3d|%#x|%#o|\n", 42, 42, 42, 42, 42, 7, 255, 8);
    printf("%ld %lld %llu %llx %lu\n", -1L, INT64_MIN, UINT64_MAX, 1ULL << 40, sizeof(double));
    printf("%hd %hu\n", (short)-2, (unsigned short)65535);
    printf("%d %f %d %lld %c %f\n", 1, 2.5f, 3, 4LL, '5', 6.0);
    printf("%f %.2f %10.3f|%-10.1f|%e %E %g %G %a\n", 3.14159, 2.675, 1.5, 1.25, 12345.678, 1e-9, 1e-5, 1e20, 0.75);
    printf("%f %f %f %f\n", 1 / zero, -1 / zero, zero / zero, -zero);
    printf("%s|%8s|%-8s|%.3s|%s|%s|\n", "text", "right", "left", "cut short", greeting, local);
    printf("%3c|%-3c|100%%\n", 'x', 'y');
    printf("%p %p %s\n", (void *)0x1234, missing, missing);
    printf("%*d|%-*d|%*d|%*.2f|%*s|\n", 5, 1, 5, 2, -5, 3, 8, 4.0, 4, "s");
    printf("%lf %le %lg %F %A %#.0f %#g %+010.3f % e %.0e\n", 1.5, 2.5, 3.5, 4.5, 5.5, 6.0, 7.0, 8.25, 9.0, 15.0);
    printf("%.20f %.17g %f %g %5.1f|%-6f|%06f|%G\n", 0.1, 0.1, 1e30, 5e-324, 1 / zero, zero / zero, 1 / zero, 1 / zero);
    printf("%.0d|%+.0d|%8.3d|%-+6d|%06x|%#08x|%#.0o|%u|%.0s|%6.2s|\n", 0, 0, 5, 6, 255, 255, 0, -1, "gone", "text");
    printf("%20p|%-20p|\n", (void *)0xABC, (void *)0xDEF);
    printf("%zu|\n", sizeof(int));
    printf("%td|\n", (ptrdiff_t)-3);
    printf("%jd|\n", (intmax_t)4);
    printf("%.*f|\n", 2, 1.2345);
    printf("%.*s|\n", 2, "text");
    printf("%y|%d\n", 1, 2);
    printf("%5%|%d\n", 1);
    printf("%d arguments\n", printf("%d %s, ", 1, "two"));
}

__global__ void in_lane_order() {
    printf("a%d ", threadIdx.x);
    printf("b%d ", threadIdx.x);
}

int main() {
    formats<<<1, 1>>>(nullptr, 0);
    in_lane_order<<<1, 4>>>();
    cudaDeviceSynchronize();
    printf("\n");
}
