// The one control function that every set of a selection is given. It combines a set's own limit,
// the user's choice and random vetoes, and counts its answers to each try of a pattern.
#pragma once

#include "include/mlir-assay.h"

typedef bool (*ControlFunction)(MlirOperation consumer, intptr_t operand);

typedef struct {
  ControlFunction chosen; // may be null
  uint64_t veto_seed;
  // Of the pattern that is being tried:
  const char *pattern;
  ControlFunction limit;
  unsigned allowed, vetoed;
} Control;

extern const AssayControl built_in_controls[];

// `data` is a Control.
bool control_allows(void *data, MlirOperation consumer, intptr_t operand);

// Tries a pattern that is written in C. With no control, everything is allowed.
bool control_run(Control *control, bool (*rewrite)(const AssayMatch *match), MlirOperation op,
                 MlirRewriterBase rewriter);

// Stirs a text into a seed.
uint64_t seed_with(uint64_t seed, const char *text);
