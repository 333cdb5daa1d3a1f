// The linker's --wrap sends MLIR's own calls of a few accessors here (see folder.cmake). They take
// no context, hence the globals.
#include "fuzz/probes.h"

#include "core/ir.h"

static Probes *recording, *recording_folds;
static const char *folded_op;

void probes_record(Probes *probes) {
  recording = probes;
  if (probes)
    probes->count = 0;
}

void probes_record_folds(Probes *probes, const char *op) {
  recording_folds = probes;
  folded_op = op;
}

// The position in a page does not depend on where the program was loaded.
static void visit(const void *caller) {
  uint16_t place = recording->last = (uintptr_t)caller % 4096;
  unsigned index = 0;
  while (index < recording->count && recording->places[index] != place)
    index++;
  if (index < recording->count) {
    recording->visits[index]++;
  } else if (index < PROBE_LIMIT) {
    recording->places[index] = place;
    recording->visits[recording->count++] = 1;
  }
}

typedef struct {
  const void *first;
  size_t count;
} ArrayRef;

typedef struct {
  int64_t value;
  bool is_present;
} OptionalInteger;

// Each takes one word: the object, or a value that wraps a pointer.
#define PROBE(name, Result, symbol)                                                                \
  __attribute__((weak)) Result real_##name(void *) __asm__("__real_" symbol);                      \
  Result wrap_##name(void *subject) __asm__("__wrap_" symbol);                                     \
  Result wrap_##name(void *subject) {                                                              \
    if (recording)                                                                                 \
      visit(__builtin_return_address(0));                                                          \
    return real_##name(subject);                                                                   \
  }

PROBE(producer, void *, "_ZNK4mlir5Value13getDefiningOpEv")
PROBE(constant, OptionalInteger, "_ZN4mlir19getConstantIntValueENS_12OpFoldResultE")
PROBE(vector_shape, ArrayRef, "_ZNK4mlir10VectorType8getShapeEv")
PROBE(tensor_shape, ArrayRef, "_ZNK4mlir16RankedTensorType8getShapeEv")
PROBE(buffer_shape, ArrayRef, "_ZNK4mlir10MemRefType8getShapeEv")
PROBE(map_results, ArrayRef, "_ZNK4mlir9AffineMap10getResultsEv")
PROBE(parent, void *, "_ZN4mlir5Block11getParentOpEv")

// Declares the wrapper of a function that has one more argument, and says whether it succeeded.
#define PROBE_AROUND(name, symbol)                                                                 \
  __attribute__((weak)) bool real_##name(void *, void *) __asm__("__real_" symbol);                \
  bool wrap_##name(void *subject, void *results) __asm__("__wrap_" symbol);

PROBE_AROUND(fold, "_ZN4mlir9Operation4foldERN4llvm15SmallVectorImplINS_12OpFoldResultEEE")

bool wrap_fold(void *subject, void *results) {
  if (!recording_folds || recording || !ir_is((MlirOperation){subject}, folded_op))
    return real_fold(subject, results);
  Probes *probes = recording = recording_folds;
  probes->last = 0;
  bool succeeded = real_fold(subject, results);
  probes->branch = succeeded ? probes->last : probes->branch;
  recording = NULL;
  return succeeded;
}

bool probes_are_linked(void) { return real_producer != NULL; }
