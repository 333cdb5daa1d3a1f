// What a child process tells its supervisor. A board is memory that both share, so writing to it
// costs no system call and a crash loses nothing that was on it.
#pragma once

#include <glib.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

#define COUNTS(X)                                                                                  \
  X(CASES, "cases")                                                                                \
  X(FIRED, "cases_fired")                                                                          \
  X(CHECKED, "cases_checked")                                                                      \
  X(PROVED, "cases_proved")                                                                        \
  X(UNSUPPORTED, "cases_unsupported")                                                              \
  X(REJECTED, "cases_rejected")                                                                    \
  X(INVALID, "cases_invalid")                                                                      \
  X(SOLVED, "cases_solved")                                                                        \
  X(SOLVER_TIME, "solver_microseconds")

typedef enum {
#define X(identifier, name) COUNT_##identifier,
  COUNTS(X)
#undef X
  // Nanoseconds of CPU time on a sample of the cases: in all, and for MLIR alone.
  COUNT_SAMPLED_TIME,
  COUNT_MLIR_TIME,
  COUNT_KINDS
} CountKind;

// Who is at work, and so whose crash it would be.
typedef enum {
  ACTIVITY_IDLE,
  ACTIVITY_GENERATING,
  ACTIVITY_PARSING,
  ACTIVITY_VETTING, // parsing a program that may well be invalid
  ACTIVITY_REWRITING,
  ACTIVITY_CHECKING,
} Activity;

// The meaning of an entry's key, payload and numbers.
typedef enum {
  ENTRY_PATTERN,      // name; PatternNumber
  ENTRY_TARGET,       // name; TargetNumber
  ENTRY_INPUT,        // its target's name; the input
  ENTRY_HITS,         // a finding's identifier; the hits
  ENTRY_SUSPECT,      // a finding's identifier; JSON of a counterexample; its signature
  ENTRY_EXAMPLE,      // a finding's identifier; JSON of a counterexample that was confirmed
  ENTRY_SURVEY,       // no key; a Survey
  ENTRY_SEEN,         // no key; the digests of programs; how many
  ENTRY_ANCHOR,       // a program on which a pattern fires; its input
  ENTRY_LOSS,         // pattern, op and reason on a line each; how often
  ENTRY_ASIDE,        // a fault that the plan is not about; a program; how often
  ENTRY_UNSUPPORTED,  // what the checker lacks; a program; how often
  ENTRY_REJECTED,     // why a pass, script or tool failed; a program; how often
  ENTRY_INVALID,      // why a generated program did not verify; the program; how often
  ENTRY_OWN_FAULT,    // what else we got wrong; a program; how often
  ENTRY_WORD_TAKEN,   // a word of MLIR; how many programs with it a tool got through
  ENTRY_WORD_REFUSED, // likewise; its share of the blame for the others
  ENTRY_KINDS,
} EntryKind;

typedef enum { PATTERN_ATTEMPTS, PATTERN_FIRINGS, PATTERN_PROVED, PATTERN_LOSSES } PatternNumber;
typedef enum {
  TARGET_CASES,
  TARGET_FIRED,
  TARGET_TIME,
  TARGET_REPLAYED,
  TARGET_NOVEL,
  TARGET_HITS,
  TARGET_NUMBERS,
} TargetNumber;

typedef struct {
  EntryKind kind;
  uint32_t key_hash, key_size, payload_size;
  uint64_t numbers[TARGET_NUMBERS];
  char key[]; // ends in a NUL, and so does the payload after it
} Entry;

enum { BOARD_NAME_SIZE = 512, BOARD_PROGRAM_SIZE = 1 << 20, BOARD_ENTRIES_SIZE = 32 << 20 };

typedef struct {
  atomic_bool stop; // the only field that the supervisor writes
  uint64_t counts[COUNT_KINDS];

  // The case at hand.
  Activity activity;
  unsigned target; // its index in the plan
  uint64_t order_seed, veto_seed;
  bool is_refuted; // already, so a crash may only be the consequence
  char pattern[BOARD_NAME_SIZE], root[BOARD_NAME_SIZE]; // empty while no pattern is being tried

  size_t used;
  char program[BOARD_PROGRAM_SIZE];
  _Alignas(Entry) char entries[BOARD_ENTRIES_SIZE];
} Board;

// Zeroed memory that later children share. Release it with munmap.
void *shared_memory_new(size_t size);

Board *board_new(void);
void board_free(Board *board);
void board_reset(Board *board);

// Null for a count that is not reported as it is.
const char *count_name(CountKind kind);

// A null payload only reserves its size. Once the board is full, the result is an entry that nobody
// will read, with no key or payload.
Entry *board_add(Board *board, EntryKind kind, const char *key, const void *payload, size_t size);

// The entry after `entry`, or the first after null. Null at the end.
const Entry *board_next(const Board *board, const Entry *entry);

static inline size_t entry_padded(size_t size) {
  return (size + _Alignof(Entry) - 1) & -_Alignof(Entry);
}

// It is aligned for any struct of numbers.
static inline const char *entry_payload(const Entry *entry) {
  return entry->key + entry_padded(entry->key_size);
}

#define BOARD_FOR_EACH(entry, board)                                                               \
  for (const Entry *(entry) = board_next(board, NULL); (entry); (entry) = board_next(board, entry))

// A child's index of the entries that it counts in.
typedef struct Tally Tally;

Tally *tally_new(Board *board);
void tally_free(Tally *tally);

// The one entry of that kind and key. `example` may be null, and becomes the payload of a new one.
Entry *tally_entry(Tally *tally, EntryKind kind, const char *key, const char *example);

// The same for ENTRY_PATTERN, and quicker: `name` must never be freed or changed.
Entry *tally_pattern(Tally *tally, const char *name);

// Counts a message under its first line, without the places, types and numbers that vary.
void tally_message(Tally *tally, EntryKind kind, const char *message, const char *example);
