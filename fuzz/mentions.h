// Guesses from a name which ops a pattern or pass is about: `FoldPadWithPackOp` mentions
// tensor.pad. A guess only makes those ops likelier.
#pragma once

#include "corpus/generator.h"

// Both append indices of the generator's ops to an array of unsigned.
void mentions_of_ops(const Generator *generator, const char *name, GArray *ops);

// The ops of the dialects that it names, and as often again those of them that it names too.
void mentions_of_subject(const Generator *generator, const char *name, GArray *ops);
