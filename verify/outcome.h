// What a check concluded, and its forms as text and JSON.
#pragma once

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

#include "core/fault.h"
#include "semantics/reading.h"

// From the strongest claim to the worst news: the verdict of several steps is the largest.
typedef enum {
  VERDICT_UNCHANGED,
  VERDICT_PROVED,
  VERDICT_BOUNDED,
  VERDICT_VACUOUS,
  VERDICT_TESTED,
  VERDICT_UNSUPPORTED,
  VERDICT_REFUTED,
} Verdict;

// A witness is a JSON object; docs/verdicts.md describes it. In short:
//   "arguments": [VALUE...], "vscale": N, "seed": ..., "inputs": ... (the last two replay it)
//   "before", "after": [VALUE...], the results and then the memory of each side
//   "difference": {"place": "result 0", "position": [0, 1], "before": "9", "after": "1"}
//   "undefined": {"op": ..., "location": ..., "reason": ...} in place of a difference, for new-ub
// VALUE is {"name", "type", "shape": [...], "values": ["1", "poison", "0.5", "nan", ...]} in
// row-major order. A scalar has no shape, a large value has no "values", and a memref argument
// adds "strides", "offset" and "base", its place in the one heap of its element type.
typedef struct {
  Verdict verdict;
  FaultKind kind;              // if refuted
  char *message;               // one sentence: the difference, the bound, or what stopped the check
  json_t *witness;             // if refuted by an input
  Readings assumes;            // of a proof
  Readings depends_on;         // of a counterexample
  unsigned defined_inputs;     // how many were compared
  unsigned uncompared_handles; // moves whose two ends could not be set side by side
  int faulty_move;             // for wrong-handle, its index among the moves
} Outcome;

void outcome_clear(Outcome *outcome);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Outcome, outcome_clear)

const char *verdict_name(Verdict verdict);

// An object with `verdict`, `assumes`, `message` and, as they apply, `inputs`, `kind`, `witness`
// and `depends_on`.
json_t *outcome_to_json(const Outcome *outcome);

// Appends a line for each VALUE of an array, with at most `limit` of its elements.
void values_append_text(GString *text, const json_t *values, const char *indent, size_t limit);

// Appends a witness for people to read: the inputs, then the first element that differs.
void witness_append_text(GString *text, const json_t *witness, const char *indent);
