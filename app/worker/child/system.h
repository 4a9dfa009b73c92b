// What the simulator needs to know of the program's calls to the system.
#pragma once

#include <stdbool.h>

// From now on the simulator hears when the program sleeps. With checks it also hears of reads and
// writes of files, since a system call fails at a closed page where an instruction would be stopped
// and resumed, and it can ask where the program's blocks of memory end.
void system_watch(void *library, bool checks);
