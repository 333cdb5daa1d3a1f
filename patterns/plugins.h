// What `--load` brings: plugins of our own kind, and MLIR's standard pass and dialect plugins. One
// file may be all three. A library is never unloaded, as MLIR keeps pointers into it.
#pragma once

#include "core/driver.h"
#include "include/mlir-assay.h"

typedef struct {
  GPtrArray *loaded;     // of const AssayPlugin
  GPtrArray *samples;    // of const char
  GPtrArray *meanings;   // of const AssayMeaning
  GHashTable *functions; // the meanings made so far, by the op's signature
  ReplacementLookup lookup;
} Plugins;

void plugins_init(Plugins *plugins);
void plugins_clear(Plugins *plugins);

// Loading a file again changes nothing.
bool plugins_load(Plugins *plugins, Session *session, const char *path, GError **error);

MlirOperation plugins_meaning(Plugins *plugins, MlirOperation op);

// Defined in a program that lets MLIR understand the other compiler's names of traits.
[[gnu::weak]] extern const bool plugins_traits_are_respelt;
