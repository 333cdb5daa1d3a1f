// How a set is made. The tables of these are the catalogue's only knowledge of MLIR's sets.
#pragma once

#include "core/bridge/populate.h"
#include "include/mlir-assay.h"
#include "patterns/catalogue.h"

typedef enum {
  SOURCE_PARTS,      // `parts`, `patterns` and `populate`, added up
  SOURCE_DESCRIPTOR, // the op `transform.apply_patterns.NAME`
  SOURCE_DIALECT,    // one dialect's canonicalization
  SOURCE_EVERY_DIALECT,
  SOURCE_PDL_FILE, // the name is its path
  SOURCE_CSE,
  SOURCE_LICM,
  SOURCE_PASS,
} Source;

typedef enum {
  FLAG_CONTROLLED = 1 << 0,
  FLAG_APPROXIMATE = 1 << 1,
  FLAG_ON_REQUEST = 1 << 2,   // left out of a whole campaign; docs/pattern-sets.md says why
  FLAG_ON_FUNCTIONS = 1 << 3, // a pass that must be nested under func.func
} SetFlag;

typedef struct {
  const char *key;
  // Separated by `|`, the default first; each is listed as a set. Where they are numbers, any
  // number from the least of them to OPTION_LARGEST will do. A populate function gets a number as
  // it is, `false` and `true` as 0 and 1, and a word as its place in the list.
  const char *values;
  const char *syntax; // in a descriptor op, with `$` for the value; left out if `false` or `unset`
} SetOption;

enum { OPTION_LARGEST = 1 << 20 };

typedef struct {
  const char *name;
  const char *summary;
  // Names for core/bridge/populate.h, separated by spaces, with `?` after one that older versions
  // of MLIR do without. For a pass, the options that it gets unless the user gives any.
  const char *parts;
  unsigned flags;
  SetOption options[POPULATE_OPTION_COUNT]; // one without a key is fixed at its value
  Source source;
  const AssayPattern *patterns;
  void (*populate)(MlirRewritePatternSet patterns);
  const char *dialects; // to load beside the supported ones, separated by spaces
  const char *precondition;
  const char *suffix; // for its patterns, where another set has others of the same names and roots
  bool (*limit)(MlirOperation consumer, intptr_t operand); // a control function of its own
  DimensionCallback shape, order;
} Blueprint;

// Each table ends with a null name.
extern const Blueprint set_blueprints[];
extern const Blueprint pass_blueprints[];
extern const Blueprint
    descriptor_blueprints[]; // only those with something to add to what MLIR lists

extern const char *const supported_dialects[];
