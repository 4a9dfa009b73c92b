// The kernels of the .cu files beside this one, in OpenCL.

#define BLOCK 256
#define TILE 16

kernel void vector_add(global const float *a, global const float *b, global float *sums,
                       int count) {
    int i = get_global_id(0);
    if (i < count) {
        sums[i] = a[i] + b[i];
    }
}

kernel void matmul(global const float *a, global const float *b, global float *product, int side) {
    local float tile_a[TILE][TILE];
    local float tile_b[TILE][TILE];
    int x = get_local_id(0);
    int y = get_local_id(1);
    int column = get_global_id(0);
    int row = get_global_id(1);
    float sum = 0;
    for (int start = 0; start < side; start += TILE) {
        tile_a[y][x] = a[row * side + start + x];
        tile_b[y][x] = b[(start + y) * side + column];
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int k = 0; k < TILE; k++) {
            sum += tile_a[y][k] * tile_b[k][x];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    product[row * side + column] = sum;
}

kernel void reduce(global const int *values, global int *sums, int count) {
    local int tree[BLOCK];
    int thread = get_local_id(0);
    int i = get_global_id(0);
    tree[thread] = i < count ? values[i] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int stride = get_local_size(0) / 2; stride > 0; stride /= 2) {
        if (thread < stride) {
            tree[thread] += tree[thread + stride];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (thread == 0) {
        sums[get_group_id(0)] = tree[0];
    }
}
