// The one header that a plugin for `mlir-assay --load` needs. It asks for nothing but MLIR's C API,
// which the program exports, so a plugin in C links against no library:
//
//   cc -shared -fPIC -I$(llvm-config-22 --includedir) plugin.c -o plugin.so
//
// A plugin is tables. Each ends with a row of zeros, and may be left out. See docs/plugins.md.
#ifndef MLIR_ASSAY_H
#define MLIR_ASSAY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <llvm/Config/llvm-config.h>
#include <mlir-c/IR.h>
#include <mlir-c/Rewrite.h>

#ifdef __cplusplus
extern "C" {
#endif

// Raised whenever a plugin built against an earlier header would misbehave.
#define ASSAY_PLUGIN_VERSION 1

// One try of a pattern on an op. The rewriter inserts before the op.
typedef struct AssayMatch AssayMatch;
struct AssayMatch {
  MlirOperation op;
  MlirRewriterBase rewriter;
  // Asks the control function about an operand. Ask before changing anything.
  bool (*allows)(const AssayMatch *match, MlirOperation consumer, intptr_t operand);
  // Says why the pattern does not apply, which guides the fuzzer, and returns false.
  bool (*fail)(const AssayMatch *match, const char *reason);
};

typedef struct {
  const char *name;
  const char *root; // an op's name, or null for any op
  // Makes every change through the rewriter and returns true, or changes nothing and returns false.
  bool (*rewrite)(const AssayMatch *match);
  unsigned benefit; // 0 stands for 1
} AssayPattern;

typedef struct {
  const char *name;
  const char *summary;
  const AssayPattern *patterns;
  void (*populate)(MlirRewritePatternSet patterns); // for C++: see assay_populate below
  const char *dialects; // those that its patterns match or create, beyond the supported ones
  bool takes_control;   // its patterns call `allows`
} AssaySet;

// A control function, for `--control NAME`.
typedef struct {
  const char *name;
  bool (*allows)(MlirOperation consumer, intptr_t operand);
} AssayControl;

// The meaning of one of your ops, as ops that have one.
typedef struct {
  const char *op;
  // Replaces `match->op` as a pattern does. It runs on a copy that only the checker sees.
  bool (*expand)(const AssayMatch *match);
} AssayMeaning;

typedef struct {
  const AssaySet *sets;
  const AssayControl *controls;
  // The op that takes over the handles of `op` when `values` replace its results, or a null op to
  // leave that to the tracking policy.
  MlirOperation (*find_replacement)(MlirOperation op, const MlirValue *values, size_t count);
  const AssayMeaning *meanings;
  const char *const *samples;      // modules in MLIR's text, for the fuzzer to run and mutate
  const char *dialect_definitions; // IRDL text that defines your ops
} AssayPlugin;

typedef struct {
  unsigned plugin_version, mlir_major; // these two keep their places in every version
  const AssayPlugin *plugin;
} AssayPluginEntry;

#ifdef __cplusplus
}
#define ASSAY_EXPORT extern "C" __attribute__((visibility("default")))
#else
#define ASSAY_EXPORT extern __attribute__((visibility("default")))
#endif

// Write `ASSAY_PLUGIN(plugin);` once, after your AssayPlugin.
#define ASSAY_PLUGIN(plugin)                                                                       \
  ASSAY_EXPORT const AssayPluginEntry mlir_assay_plugin;                                           \
  const AssayPluginEntry mlir_assay_plugin = {ASSAY_PLUGIN_VERSION, LLVM_VERSION_MAJOR, &(plugin)}

#ifdef __cplusplus
namespace mlir {
class RewritePatternSet;
} // namespace mlir

// `assay_populate<populateMyPatterns>` fits AssaySet's `populate`.
template <void (*populate)(mlir::RewritePatternSet &)>
void assay_populate(MlirRewritePatternSet patterns) {
  populate(*static_cast<mlir::RewritePatternSet *>(patterns.ptr));
}
#endif

#endif
