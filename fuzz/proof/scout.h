// Finds small programs on which a pattern fires. Many patterns need more particular choices than
// any walk from the plainest program could come to, so proofs also walk outwards from these
// anchors.
#pragma once

#include "fuzz/worker.h"

enum { MOST_ANCHORS = 3 };

// Posts an ENTRY_ANCHOR for some of the inputs of the shift's one target, which has one pattern. If
// it fires on none of them, this runs the shift to find more.
void scout_run(const WorkerOptions *options, const Shift *shift, Board *board, Channel *channel);
