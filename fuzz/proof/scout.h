// Finds small programs on which a pattern fires. Many patterns need more particular choices than
// any walk from the plainest program could come to, so proofs also walk outwards from these
// anchors.
#pragma once

#include "fuzz/worker.h"

enum { MOST_ANCHORS = 3 };

// Fuzzes the shift's one target, which has one pattern, and posts an ENTRY_ANCHOR for each find.
void scout_run(const WorkerOptions *options, const Shift *shift, Board *board, Channel *channel);
