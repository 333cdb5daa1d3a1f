// What is done to a counterexample before a person sees it. None of it touches the database.
#pragma once

#include "results/finding.h"
#include "verify/rewrite.h"

// Reduces the program and the recipe, describes the fault afresh, and tries a wrong result on
// mlir-runner. It needs the pattern, kind, root op, program and recipe, and uses the witness and
// `hints` if there are any. If the fault does not show again, the example stays as it is.
void triage_refine(Counterexample *example, Session *session, Catalogue *catalogue,
                   const InputHints *hints);

// Fills in `form` and `op_count`, which marks the example as reduced.
void triage_measure(Counterexample *example, Session *session);

// The two halves of triage_refine.
void triage_reduce(Counterexample *example, Session *session, Catalogue *catalogue,
                   const InputHints *hints, unsigned milliseconds);
void triage_confirm(Counterexample *example, Session *session);
