// A shift on an outside tool. Starting one costs as much as a hundred cases, so it gets many
// functions at once; it shows nothing of its patterns, so libFuzzer would have nothing to go by.
#pragma once

#include "fuzz/worker.h"

// Until a tool has got through some programs, it gets this many at a time.
enum { BATCH_FIRST_SIZE = 32 };

void batch_run_shift(const WorkerOptions *options, const Shift *shift, Board *board,
                     Channel *channel);
