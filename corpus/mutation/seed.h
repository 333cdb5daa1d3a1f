// A seed is the text of a module whose last function is @f, with the places in it that a mutation
// can change. Mutations edit text and leave it to MLIR's verifier to reject what is invalid, so
// they apply to ops that we have never heard of.
#pragma once

#include "core/session.h"
#include "corpus/generator.h"
#include "corpus/reduce_passes.h"

typedef struct {
  const char *name, *type;     // interned
  size_t defined_at;           // the end of that line; 0 if unknown
  bool is_ambiguous;           // a sibling region has a value of the same name
  bool is_outermost, is_known; // it is in the function's own block; it is an integer constant
  int64_t number;
} SeedValue;

typedef struct {
  size_t start, end;
  unsigned index; // of the value that is used here, or of the word's group
} Place;

typedef struct {
  char *text;
  GArray *tokens;                  // of Token
  GArray *values;                  // of SeedValue
  GArray *uses, *words, *elements; // of Place
  size_t arguments_end, body_start, last_line;
  unsigned argument_count;
  InputHints hints;
} Seed;

// --- extract.c ---

// A module that holds a copy of the function as @f, and the symbols that it needs. Unregistered
// ops, which tests use to stand for any producer or user, become calls of external functions.
MlirOperation seed_extract(MlirOperation function);

// --- seed.c ---

// The module's text with large sizes made small, for the caller to free. Null if it does not parse.
char *seed_shrunk_text(Session *session, MlirOperation module);

MlirOperation seed_function(MlirOperation module);
Seed *seed_new(MlirOperation module);
void seed_free(Seed *seed);

// --- edit.c ---

typedef struct {
  size_t start, end;
  char *text;
} Edit;

GArray *edits_new(void);

// An edit that overlaps an earlier one is dropped.
void edits_add(GArray *edits, size_t start, size_t end, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

// Writes the edited text to `result`, and empties the list.
void edits_apply(GArray *edits, const char *text, GString *result);

// --- mutate.c ---

// The group of words that can stand for one another, or -1.
int seed_word_group(const char *word);

void seed_mutate(const Seed *seed, Choices *choices, GArray *edits, InputHints *hints);
