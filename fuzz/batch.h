// Cases for an outside tool. Starting one costs as much as dozens of cases, so many programs go to
// it as one module, and their results are told apart afterwards.
#pragma once

#include "fuzz/examiner.h"

// A larger batch saves starts, but more of it is sent again whenever the tool fails.
enum { BATCH_SIZE = 256 };

typedef struct Batch Batch;

// The examiner must outlive it.
Batch *batch_new(Examiner *examiner, const Target *target);
void batch_free(Batch *batch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Batch, batch_free)

unsigned batch_count(const Batch *batch);

// Copies the case into a batch that is not full. Returns false if its program is not valid. All
// cases of a batch must ask for the same effort.
bool batch_add(Batch *batch, const Case *job);

// Gets a case's place in the batch, and the RewriteResult of each of its functions. Those are null
// if the tool cannot be used at all.
typedef void (*BatchListener)(unsigned place, const Case *job, GPtrArray *results, void *data);

// Runs and counts the cases as examiner_run does, tells the listener of each, and empties the
// batch.
void batch_run(Batch *batch, uint64_t seed, BatchListener listener, void *data);
