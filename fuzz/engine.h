// libFuzzer, driving a worker. It can be started once in a process.
#pragma once

#include "fuzz/worker.h"

// Returns when the shift is done. Crashes, hangs and memory are left to a supervisor.
void engine_run_shift(const WorkerOptions *options, const Shift *shift, Board *board,
                      Channel *channel);

// For a plain libFuzzer program: the worker whose mutator libFuzzer will call.
void engine_set_worker(Worker *worker);
