// Runs one function in the reference interpreter.
#pragma once

#include <glib.h>
#include <jansson.h>

#include "core/subject.h"

typedef struct {
  Subject subject;
  uint64_t seed;
  unsigned attempt; // picks a style of input; 0 is small, distinct values on the hinted sizes
  const InputHints *hints; // may be null
  char *const *arguments;  // literals such as `7` or `[[1, 2], [3, 4]]`; `_` or too few leave them
                           // to the seed
  bool is_program;         // globals have their initial values, and printing prints
  bool keeps_going;        // past undefined behaviour, with arbitrary values; the first is reported
  unsigned index_width;    // 64 if 0
  unsigned vscale;         // from the seed if 0
  int64_t work_limit;      // in steps of the interpreter; 0 for a few seconds' worth
  MlirOperation (*meaning)(MlirOperation op, void *data); // as in CheckerOptions
  void *meaning_data;
} EvaluationRequest;

typedef enum {
  EVALUATION_FINISHED,
  EVALUATION_UNDEFINED,
  EVALUATION_UNSUPPORTED,
  EVALUATION_BAD_ARGUMENT,
} EvaluationEnd;

typedef struct {
  EvaluationEnd end;
  char *message;         // why it did not finish
  MlirOperation culprit; // the op at which it stopped
  json_t *arguments;     // VALUEs, as in a witness
  json_t *outputs;       // the results, then the memory of arguments and globals
  char *printed;
  unsigned vscale;
  bool is_approximate; // a transcendental function went into it
  bool is_arbitrary;   // other outputs would be legal too, as after a reordered float sum
  bool is_strained;    // a speculatable op gave poison, which a lowering may turn into a crash
  bool makes_calls;    // to external functions
} Evaluation;

typedef struct Evaluator Evaluator;

Evaluator *evaluator_new(void);
void evaluator_free(Evaluator *evaluator);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Evaluator, evaluator_free)

Evaluation evaluator_run(Evaluator *evaluator, const EvaluationRequest *request);
void evaluation_clear(Evaluation *evaluation);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Evaluation, evaluation_clear)
