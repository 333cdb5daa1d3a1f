// A set is a blueprint with a value for each of its options.
#pragma once

#include "patterns/blueprint.h"

typedef struct {
  SetInfo info; // first, so that either pointer stands for the other
  const Blueprint *blueprint;
  char *values[POPULATE_OPTION_COUNT];
} Set;

// `options` is `key=value` pairs separated by spaces or commas; a pass gets the text as it is.
Set *set_new(const Blueprint *blueprint, const char *options, GError **error);
void set_free(Set *set);

// The options of each variant worth listing, beginning with "", for g_strfreev.
char **blueprint_variants(const Blueprint *blueprint);

// An option's value as a populate function gets it.
int64_t set_option_number(const Set *set, size_t index);

#define DESCRIPTOR_PREFIX "transform.apply_patterns."
#define CANONICALIZATION_PREFIX "canonicalization."
