// The corpus: for each target, the inputs that showed something of their own. On disk it is one
// file, replaced whole or not at all, beside whatever else its folder holds.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct Store Store;

// Reads every corpus file in the folder, which is made if it is missing, and will write the one
// called `name`. With a null folder it starts empty and is never written.
Store *store_open(const char *folder, const char *name, GError **error);
void store_free(Store *store);
bool store_save(Store *store, GError **error);

// Takes a copy, unless the target has these bytes already.
void store_add(Store *store, const char *target, const void *bytes, size_t size);
void store_remove(Store *store, const char *target, GBytes *input);

// An array that owns references to a target's inputs, the smallest first.
GPtrArray *store_inputs(Store *store, const char *target);

unsigned store_count(const Store *store, const char *target); // of all targets, for null
