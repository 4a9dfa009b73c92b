// Whether a GPU would take a launch, and if not, why, in a beginner's words.
#include "gpu/model.h"

#include "gpu/occupancy.h"

static const char axis_names[] = "xyz";

static bool check_not_empty(Shape grid, Shape block, Error *why) {
    for (int axis = 0; axis < SHAPE_AXES; axis++) {
        if (block.axis[axis] == 0) {
            return FAIL(why, STATUS_BAD_INPUT,
                        "The block has 0 threads along %c, and every side must be at least 1. "
                        "Use 1 for a side that you do not need.",
                        axis_names[axis]);
        }
        if (grid.axis[axis] == 0) {
            return FAIL(why, STATUS_BAD_INPUT,
                        "The grid has 0 blocks along %c, and every side must be at least 1. If "
                        "the count comes from a division, round it up: (n + block - 1) / block.",
                        axis_names[axis]);
        }
    }
    return true;
}

static bool check_block(Shape grid, Shape block, Error *why) {
    const uint64_t threads = shape_volume(block);
    if (threads > GPU_MAX_BLOCK_THREADS) {
        const bool flat = block.y == 1 && block.z == 1;
        const uint64_t blocks = shape_volume(grid);
        const bool swapped =
            blocks >= WARP_SIZE && blocks <= GPU_MAX_BLOCK_THREADS && blocks % WARP_SIZE == 0;
        return FAIL(why, STATUS_BAD_INPUT,
                    "%s%s has %s threads, %s more than the limit of 1,024. Try a block of %s, and "
                    "more blocks.%s",
                    flat ? "The block" : "A block of ", flat ? "" : shape_label(block).text,
                    number_count(threads).text, number_count(threads - GPU_MAX_BLOCK_THREADS).text,
                    flat           ? "256"
                    : block.z == 1 ? "16x16"
                                   : "8x8x4",
                    swapped ? " The grid and the block may be swapped: it is <<<grid, block>>>."
                            : "");
    }
    if (block.z > GPU_MAX_BLOCK_Z) {
        return FAIL(why, STATUS_BAD_INPUT,
                    "The block has %s threads along z, %s more than the limit of 64. Put the long "
                    "side along x, which may have 1,024.",
                    number_count(block.z).text, number_count(block.z - GPU_MAX_BLOCK_Z).text);
    }
    return true;
}

static bool check_grid(Shape grid, Error *why) {
    for (int axis = 0; axis < SHAPE_AXES; axis++) {
        const uint32_t limit = axis == 0 ? GPU_MAX_GRID_X : GPU_MAX_GRID_YZ;
        if (grid.axis[axis] > limit) {
            return FAIL(why, STATUS_BAD_INPUT,
                        "The grid has %s blocks along %c, %s more than the limit of %s. %s",
                        number_count(grid.axis[axis]).text, axis_names[axis],
                        number_count(grid.axis[axis] - limit).text, number_count(limit).text,
                        axis == 0 ? "Check that the count is not a negative number; then try "
                                    "larger blocks, or let each thread do several elements."
                                  : "Put the long side along x, which may have 2,147,483,647, or "
                                    "try larger blocks.");
        }
    }
    return true;
}

static bool check_shared(const GpuModel *model, uint64_t fixed, uint64_t dynamic, uint64_t limit,
                         Error *why) {
    const uint64_t wanted = dynamic > UINT64_MAX - fixed ? UINT64_MAX : fixed + dynamic;
    if (wanted <= limit) {
        return true;
    }
    const bool can_ask = wanted <= (uint64_t)model->shared_per_block_optin;
    return FAIL(why, STATUS_BAD_INPUT,
                "Each block asks for %s bytes of shared memory, %s more than the limit of %s. Ask "
                "for less in the launch's third parameter%s.",
                number_count(wanted).text, number_count(wanted - limit).text,
                number_count(limit).text,
                can_ask ? ", or raise this kernel's limit with cudaFuncSetAttribute and "
                          "cudaFuncAttributeMaxDynamicSharedMemorySize"
                        : ", with smaller tiles or smaller blocks");
}

static bool check_registers(const GpuModel *model, uint64_t threads, Resources resources,
                            Error *why) {
    const uint64_t largest = (uint64_t)occupancy_largest_block(model, resources);
    if (threads <= largest) {
        return true;
    }
    return FAIL(why, STATUS_BAD_INPUT,
                "Each thread of this kernel needs %d registers, so a block's 65,536 registers are "
                "enough for %s threads. The block has %s, which is %s too many. Try a smaller "
                "block, or cap the registers with __launch_bounds__.",
                resources.registers, number_count(largest).text, number_count(threads).text,
                number_count(threads - largest).text);
}

LaunchRuling gpu_rule_on_launch(const GpuModel *model, Shape grid, Shape block, Resources resources,
                                uint64_t dynamic_shared, int shared_limit, Error *why) {
    if (!check_not_empty(grid, block, why) || !check_block(grid, block, why) ||
        !check_grid(grid, why)) {
        return LAUNCH_BAD_SHAPE;
    }
    if (!check_shared(model, (uint64_t)resources.static_shared, dynamic_shared,
                      (uint64_t)shared_limit, why)) {
        return LAUNCH_TOO_MUCH_SHARED;
    }
    if (!check_registers(model, shape_volume(block), resources, why)) {
        return LAUNCH_TOO_MANY_REGISTERS;
    }
    return LAUNCH_ACCEPTED;
}
