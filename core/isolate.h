// Runs work that may crash or hang, such as MLIR's patterns or Z3, in a child that can be killed.
// The child is a fork: it sees the parent's memory, and its own changes go when it ends.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <sys/types.h>

// The child's end of its link to the parent.
typedef struct Channel Channel;

typedef void (*IsolatedWork)(Channel *channel, void *data);

typedef struct {
  unsigned milliseconds; // 0 for no limit
  bool counts_cpu_time;  // a busy machine then does not run the clock down; waiting counts a tenth
  size_t megabytes;      // of address space beyond what the parent has; 0 for no limit
  bool silent;           // discard the child's standard error
  bool stays_within;     // the parent's own limit on memory, if that is lower
} IsolateLimits;

typedef enum {
  ISOLATE_RETURNED,
  ISOLATE_CRASHED, // by a signal, or by calling exit
  ISOLATE_TIMED_OUT,
  ISOLATE_NOT_STARTED, // the system refused a pipe or a process
} IsolateEnd;

enum { CHANNEL_NOTE_SIZE = 2048 };

typedef struct {
  IsolateEnd end;
  int signal;                   // if crashed; 0 if it called exit
  int code;                     // the exit status, or errno if not started
  GString *bytes;               // all that the child sent, however it ended
  char note[CHANNEL_NOTE_SIZE]; // as the child left it
} Isolated;

// The child dies with its parent, and runs no exit handlers. What it prints through stdio is
// flushed when `work` returns.
Isolated isolate_run(IsolatedWork work, void *data, IsolateLimits limits);
void isolated_clear(Isolated *isolated);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Isolated, isolated_clear)

// isolate_run in parts, for several children at once. isolate_wait takes in what they send, and
// returns within 50 ms. isolate_finish frees a child; one that is not over is killed, as timed out.
typedef struct Isolate Isolate;
Isolate *isolate_start(IsolatedWork work, void *data, IsolateLimits limits);
void isolate_wait(Isolate *const *isolates, size_t count);
bool isolate_is_over(const Isolate *isolate);
Isolated isolate_finish(Isolate *isolate);
pid_t isolate_process(const Isolate *isolate);

// For a child that does one job after another: what it has sent, for the caller to take away, and a
// new time limit that starts now.
GString *isolate_received(Isolate *isolate);
void isolate_restart_clock(Isolate *isolate, unsigned milliseconds);

// How the child ended, such as "Segmentation fault", for the caller to free.
char *isolated_describe(const Isolated *isolated);

void channel_send(Channel *channel, const void *bytes, size_t length);

// CHANNEL_NOTE_SIZE aligned bytes, at first zero, that outlive a crash and cost no system call.
void *channel_note(Channel *channel);

// Replaces the time limit with one that starts now; 0 lifts it.
void channel_restart_clock(Channel *channel, unsigned milliseconds);
