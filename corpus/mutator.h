// Programs made from users' own test files: each function becomes a seed, a module of its own with
// the symbols that it needs, and choices then change its constants, attributes, operands and types.
#pragma once

#include <glib.h>

#include "core/session.h"
#include "corpus/generator.h"

typedef struct Mutator Mutator;

Mutator *mutator_new(void);
void mutator_free(Mutator *mutator);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Mutator, mutator_free)

// Adds the functions of a file, or of every .mlir file under a directory, in sorted order. Files
// are split at `// -----`. Test files often hold invalid IR on purpose, so a part that does not
// parse is counted and skipped; a path that cannot be read is an error.
bool mutator_load(Mutator *mutator, Session *session, const char *path, GError **error);

// The same for text. False if any of it was skipped.
bool mutator_add_text(Mutator *mutator, Session *session, const char *text);

unsigned mutator_seed_count(const Mutator *mutator);
unsigned mutator_skipped_count(const Mutator *mutator);

// The seeds that hold an op of this name, as an array of unsigned; null if there are none.
const GArray *mutator_seeds_with(const Mutator *mutator, const char *op);

// A variant of one seed, whose function is @f; all-zero choices give the seed itself. Unlike the
// generator's programs, a fair share do not verify. It lasts until the next call.
const Program *mutator_write(Mutator *mutator, Choices *choices, unsigned index);
