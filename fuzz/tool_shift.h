// A shift on an outside tool. It shows nothing of its patterns, and answers only batch by batch, so
// libFuzzer would have nothing to go by.
#pragma once

#include "fuzz/worker.h"

// Until a tool has got through some programs, it gets this many at a time.
enum { TOOL_FIRST_CASES = 32 };

// It leaves an ENTRY_ANCHOR for each of the shortest programs that the tool rewrote.
void tool_run_shift(const WorkerOptions *options, const Shift *shift, Board *board,
                    Channel *channel);
