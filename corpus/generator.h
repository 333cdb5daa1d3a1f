// Turns choices into the text of a module: one function @f, grown around a root op, with the
// globals and declarations that it needs. Nearly every program verifies and is defined on its
// hinted input; a caller counts and skips those that do not parse.
#pragma once

#include <glib.h>

#include "core/subject.h"
#include "corpus/choices.h"
#include "corpus/scope.h"

typedef struct {
  const char *text; // ends in a NUL
  size_t length;
  InputHints hints;
} Program;

// Each name is an op ("linalg.pack"), a dialect ("vector") or null. Null, or a name that the
// generator does not know, leaves it to the choices.
typedef struct {
  const char *root;    // the op to grow the program around
  const char *partner; // an op to put next to the root, if their types allow it
} Focus;

typedef struct Generator Generator;

Generator *generator_new(void);
void generator_free(Generator *generator);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Generator, generator_free)

// The same choices, focus and scope give the same program. It lasts until the next call.
const Program *generator_write(Generator *generator, Choices *choices, Focus focus,
                               const Scope *scope);

// The ops that can be a root.
unsigned generator_op_count(const Generator *generator);
const char *generator_op_name(const Generator *generator, unsigned index);
bool generator_knows(const Generator *generator, const char *op_or_dialect);
