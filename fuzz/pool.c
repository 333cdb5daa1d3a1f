// The pool has no threads: a fork is only safe from a process that has none.
#include "fuzz/pool.h"

#include <execinfo.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
  Isolate *child; // null if the slot is free
  Board *board;
  Task task;
} Slot;

static const int polite_signals[] = {SIGINT, SIGTERM};

struct Pool {
  Slot *slots;
  unsigned slot_count, running;
  uint64_t counts[COUNT_KINDS]; // of the tasks that have ended
  struct sigaction earlier[G_N_ELEMENTS(polite_signals)];
};

static volatile sig_atomic_t interrupted;

static void note_interruption(int number) { interrupted = number; }

// A cluster's scheduler gives a job some of a machine's cores, through its affinity.
static unsigned usable_cores(void) {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) ? g_get_num_processors()
                                                    : (unsigned)CPU_COUNT(&cores);
}

Pool *pool_new(unsigned slots) {
  Pool *pool = g_new0(Pool, 1);
  pool->slot_count = slots ? slots : usable_cores();
  pool->slots = g_new0(Slot, pool->slot_count);
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  interrupted = 0;
  struct sigaction action = {.sa_handler = note_interruption, .sa_flags = SA_RESTART};
  for (size_t i = 0; i < G_N_ELEMENTS(polite_signals); i++)
    sigaction(polite_signals[i], &action, &pool->earlier[i]);
  return pool;
}

void pool_free(Pool *pool) {
  pool_kill(pool);
  prctl(PR_SET_CHILD_SUBREAPER, 0);
  for (size_t i = 0; i < G_N_ELEMENTS(polite_signals); i++)
    sigaction(polite_signals[i], &pool->earlier[i], NULL);
  for (unsigned i = 0; i < pool->slot_count; i++)
    g_clear_pointer(&pool->slots[i].board, board_free);
  g_free(pool->slots);
  g_free(pool);
}

unsigned pool_slots(const Pool *pool) { return pool->slot_count; }
unsigned pool_running(const Pool *pool) { return pool->running; }
bool pool_interrupted(void) { return interrupted; }

// NOLINTBEGIN(bugprone-signal-handler): the process is lost in any case
static void print_stack(int number) {
  void *frames[64];
  backtrace_symbols_fd(frames, backtrace(frames, G_N_ELEMENTS(frames)), STDERR_FILENO);
  raise(number);
}
// NOLINTEND(bugprone-signal-handler)

// Terminals and Slurm signal every process of a job, and a death by that would look like a crash.
// What a pass prints must not mix with the results.
static void work_in_child(Channel *channel, void *data) {
  Slot *slot = data;
  for (size_t i = 0; i < G_N_ELEMENTS(polite_signals); i++)
    signal(polite_signals[i], SIG_IGN);
  struct sigaction tracing = {.sa_handler = print_stack, .sa_flags = SA_RESETHAND};
  if (!slot->task.limits.silent) {
    sigaction(SIGSEGV, &tracing, NULL);
    sigaction(SIGABRT, &tracing, NULL);
  }
  int sink = open("/dev/null", O_WRONLY | O_CLOEXEC);
  if (sink >= 0)
    dup2(sink, STDOUT_FILENO);
  slot->task.work(slot->board, channel, slot->task.data);
}

void pool_start(Pool *pool, const Task *task) {
  Slot *slot = pool->slots;
  while (slot->child)
    slot++;
  if (!slot->board)
    slot->board = board_new();
  board_reset(slot->board);
  slot->task = *task;
  slot->child = isolate_start(work_in_child, slot, task->limits);
  pool->running++;
}

static void finish(Pool *pool, Slot *slot) {
  g_auto(Isolated) end = isolate_finish(g_steal_pointer(&slot->child));
  pool->running--;
  for (CountKind kind = 0; kind < COUNT_KINDS; kind++)
    pool->counts[kind] += slot->board->counts[kind];
  slot->task.finish(slot->board, &end, slot->task.data);
}

static bool is_in_slot(const Pool *pool, pid_t process) {
  for (unsigned i = 0; i < pool->slot_count; i++)
    if (pool->slots[i].child && isolate_process(pool->slots[i].child) == process)
      return true;
  return false;
}

// A worker that crashes leaves its Z3 behind, dead. In a container nobody else may wait for that,
// and its CPU time is the campaign's.
static void reap_orphans(const Pool *pool) {
  for (;;) {
    siginfo_t ended = {0};
    if (waitid(P_ALL, 0, &ended, WEXITED | WNOHANG | WNOWAIT) || !ended.si_pid ||
        is_in_slot(pool, ended.si_pid))
      return;
    waitpid(ended.si_pid, NULL, 0);
  }
}

void pool_wait(Pool *pool) {
  g_autofree Isolate **children = g_new(Isolate *, pool->slot_count);
  size_t count = 0;
  for (unsigned i = 0; i < pool->slot_count; i++)
    if (pool->slots[i].child)
      children[count++] = pool->slots[i].child;
  isolate_wait(children, count);
  for (unsigned i = 0; i < pool->slot_count; i++)
    if (pool->slots[i].child && isolate_is_over(pool->slots[i].child))
      finish(pool, &pool->slots[i]);
  reap_orphans(pool);
}

void pool_ask_to_stop(Pool *pool) {
  for (unsigned i = 0; i < pool->slot_count; i++)
    if (pool->slots[i].child)
      pool->slots[i].board->stop = true;
}

void pool_kill(Pool *pool) {
  pool_ask_to_stop(pool);
  for (unsigned i = 0; i < pool->slot_count; i++)
    if (pool->slots[i].child)
      finish(pool, &pool->slots[i]);
}

uint64_t pool_count(const Pool *pool, CountKind kind) {
  uint64_t sum = pool->counts[kind];
  for (unsigned i = 0; i < pool->slot_count; i++)
    if (pool->slots[i].child)
      sum += pool->slots[i].board->counts[kind];
  return sum;
}

static double seconds_used(int who) {
  struct rusage usage = {0};
  getrusage(who, &usage);
  return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
         (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / G_USEC_PER_SEC;
}

double pool_cpu_seconds(void) { return seconds_used(RUSAGE_SELF) + seconds_used(RUSAGE_CHILDREN); }
