// Findings as text for a terminal.
#pragma once

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

// `KIND in PATTERN on ROOT_OP`, for the caller to free.
char *describe_title(const json_t *finding);

// What the case does: the message, the diff of the faulty step, the witness and the runner's view.
// `variant` is one of a finding's `variants`, or the result of counterexample_to_json.
void describe_variant(GString *text, const json_t *variant, bool colour);

// The inputs, the first difference, and both sides of each result with the differences marked.
void describe_witness(GString *text, const json_t *witness, bool colour);

// All that `show` prints for a result of query_finding.
void describe_finding(GString *text, const json_t *finding, bool colour);

// For each value of the witness's "before", an array of the row-major positions where "after" fails
// to refine it.
json_t *describe_differences(const json_t *witness);

// The known faults that a finding is, or is similar to; nothing if there are none.
void describe_known(GString *text, const json_t *finding);
