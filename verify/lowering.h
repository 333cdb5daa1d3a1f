// Passes that leave a formula without binders. Each keeps every true counterexample, so that
// "unsatisfiable" stays a proof; a model may be spurious, and is replayed. All may call terms_fail.
#pragma once

#include "semantics/terms/binder.h"

// Spells out each binder that has at most `limit` positions.
void lower_small_binders(Terms *terms, unsigned count, Term *roots, unsigned limit);

// Replaces the other binders by unknowns, with lemmas that relate them to their bodies and to
// each other.
Term lower_large_binders(Terms *terms, Term formula);

// regrouping.c: lets each free float reduction of the old side take the order that the new side
// uses for the same operands. `after` holds the new side's values, with small binders spelt out.
Term lower_regroupings(Terms *terms, Term formula, const GPtrArray *after);

// Calls `visit` on each distinct node of some terms, operands first, without entering binders.
void term_visit_all(Terms *terms, unsigned count, const Term *roots,
                    void (*visit)(void *data, Term term), void *data);
