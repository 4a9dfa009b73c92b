// The units in which data travels between an SM and device memory.
#pragma once

enum {
    TRAFFIC_SECTOR_BYTES = 32,
    TRAFFIC_LINE_BYTES = 128,
};
