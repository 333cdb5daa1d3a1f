// Runs tasks in forked children, a fixed number at a time, each with a board to report on. While a
// pool exists, SIGINT and SIGTERM only ask the supervisor to finish.
#pragma once

#include "core/isolate.h"
#include "fuzz/board.h"

typedef struct {
  void (*work)(Board *board, Channel *channel, void *data);            // in the child
  void (*finish)(const Board *board, const Isolated *end, void *data); // in the parent, always
  void *data;
  IsolateLimits limits;
} Task;

typedef struct Pool Pool;

// 0 is a slot for each core that this process may use.
Pool *pool_new(unsigned slots);
void pool_free(Pool *pool);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Pool, pool_free)

unsigned pool_slots(const Pool *pool);
unsigned pool_running(const Pool *pool);
bool pool_interrupted(void);

// A slot must be free.
void pool_start(Pool *pool, const Task *task);

// Finishes the tasks that end within the next moment.
void pool_wait(Pool *pool);

// Sets `stop` on the board of every running task.
void pool_ask_to_stop(Pool *pool);

// Kills and finishes every running task.
void pool_kill(Pool *pool);

// The sum over all tasks so far, those still running included.
uint64_t pool_count(const Pool *pool, CountKind kind);

// Of this process and the children that have ended.
double pool_cpu_seconds(void);
