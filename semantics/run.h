// One execution of a function. With symbolic inputs it gives terms for all inputs at once; with
// concrete ones the terms fold as they are built, and it is the reference interpreter.
//
// Both arms of a branch that cannot be decided are executed, each under a guard, and every effect
// is conditional on the guard. Everything here lives in the arena of the run's terms.
#pragma once

#include "core/subject.h"
#include "semantics/map.h"
#include "semantics/reading.h"
#include "semantics/value.h"

typedef struct OpTable OpTable;
typedef struct Block Block;
typedef struct Race Race;
typedef struct Storage Storage;
typedef struct Summary Summary;

// A condition under which behaviour is undefined.
struct Hazard {
  Term condition;
  MlirOperation op;
  const char *reason;
  Hazard *earlier;
};

// The memory that the outside can see, at one moment.
typedef struct {
  Storage *storages;
  Term epoch; // how many calls have had the chance to change it
} Snapshot;

// An external call, or printing.
typedef struct Event {
  Term guard, turn;
  uint64_t identity;
  MlirOperation op;
  unsigned count;
  const Value **operands; // a memref is two of them: its elements, then their places
  bool sees_memory;
  bool is_parallel; // its turn is only one that it may have
  Snapshot memory;
  struct Event *earlier;
} Event;

// Each time that a watched value was defined. Index variables around it are its first dimensions.
typedef struct Sighting {
  Term guard;
  unsigned outer_rank;
  const Value *value; // null if it depends on a reduction's state
  struct Sighting *earlier;
} Sighting;

typedef struct {
  MlirValue value;
  unsigned count;
  Sighting *latest;
} Probe;

typedef struct {
  const OpTable *ops;
  Readings flipped;       // these take their alternative
  Readings preconditions; // inputs that break one are out of scope
  unsigned loop_bound;    // how often a loop is unrolled while its end cannot be decided
  Wide size_bound;        // if not zero, the largest dynamic size and index argument
  bool is_original;       // the old side of a comparison
  bool summarises_loops;
  uint64_t
      exact_codes;  // bits by FloatCode: where the old side of a proof forgoes fast-math freedom
  bool is_program;  // globals start with their initial values, and the runner's functions exist
  bool keeps_going; // past undefined behaviour, in a program
  GString *output;  // of printing, in a program
  MlirOperation (*meaning)(MlirOperation op, void *data);
  void *meaning_data;
  Term (*fix)(void *data, Term input); // may give a constant for a size or the like; may be null
  void *fix_data;
} RunOptions;

struct Run {
  Terms *terms;
  RunOptions options;
  Subject subject;
  const Run *partner; // the other side of a comparison, if that ran first
  Probe *probes;
  size_t probe_count;

  // What it found.
  const Value **arguments, **results;
  unsigned argument_count, result_count;
  Hazard *hazards;
  Event *events;
  Scalar unordered_calls; // a digest of the calls made in parallel bodies
  Snapshot memory;
  Term facts;    // what holds of any input that is in scope
  Term exceeded; // some loop runs past the bound
  Term strained; // some speculatable op gave poison
  Readings consulted;
  unsigned looseness;
  bool halted;       // at a hazard that is certain
  bool guessed_rank; // of an unranked argument
  bool has_unknown_strides, has_unordered_calls;
  uint64_t free_codes;       // bits by FloatCode: where it used the freedom of fast-math flags
  bool has_unbounded_inputs; // that `size_bound` would bound
  const char *opaque_op;     // the first op without semantics
  uint8_t freedoms[FLOAT_CODE_COUNT][16]; // which sets of fast-math flags each float op had
  Summary *summaries;
  Map opaque_counts, opaque_operands; // of pure ops without semantics, by identity and number

  // Where it stands.
  MlirOperation op;
  Map values, globals;
  Term guard, turn, vscale;
  Term slot_sizes[TERM_SLOT_COUNT]; // null for the state of a reduction
  unsigned slot_count, domain_count, call_depth, op_depth, summary_count;
  unsigned escape_count, escaped_buffers;
  unsigned reduction_freedom; // fast-math flags that the reduction around the op implies
  const Term *iteration;      // of the linalg op around the op
  const Value *mask;          // of the vector.mask around the op
  const Value *passthru;
  Race *race; // of the parallel loop around the op
  Block **blocks;
  unsigned block_count;
};

Run *run_new(Terms *terms, const RunOptions *options, Subject subject);

// Runs the subject on its inputs. Returns false, with the reason in the terms' `failure`, if it
// met something unsupported or a limit. A run that halted returns true and has no results.
bool run_execute(Run *run);

// Returns true if the reading's default applies, and notes that it mattered.
static inline bool run_reads(Run *run, Reading reading) {
  run->consulted |= readings_of(reading);
  return !(run->options.flipped & readings_of(reading));
}

static inline bool run_is_concrete(const Run *run) { return run->terms->source != NULL; }

void run_undefined(Run *run, Term condition, const char *reason);
void run_assume(Run *run, Term fact);
_Noreturn void run_unsupported(Run *run, const char *what);

// An integer input between `low` and `high`.
Term run_integer(Run *run, InputKey key, Wide low, Wide high, Wide usual);

// The largest value of `index`.
static inline Wide run_index_limit(const Run *run) {
  return (Wide)bits_ones(run->terms->index_width - 1);
}

static inline Element run_index_type(const Run *run) {
  return (Element){run->terms->index_width, FORMAT_INDEX};
}

// execute.c
const Value *run_value(Run *run, MlirValue value);
void run_bind(Run *run, MlirValue value, const Value *meaning);
void run_op(Run *run, MlirOperation op);

// Runs all of a block but its terminator, and returns that.
MlirOperation run_block(Run *run, MlirBlock block, const Value *const *arguments);
const Value **run_operands(Run *run, MlirOperation op);

// region.c: runs a region, and returns the operands of the terminators that leave it.
const Value **run_region(Run *run, MlirRegion region, const Value *const *arguments);
const Value **run_call(Run *run, MlirOperation function, const Value *const *arguments);

// Whether a loop goes round again, where `active` says if it would. `undecided` starts at zero.
bool run_continues(Run *run, Term active, unsigned *undecided);

// arguments.c
const Value *run_argument(Run *run, unsigned number, MlirValue argument);
MlirOperation run_symbol(Run *run, MlirAttribute reference);
