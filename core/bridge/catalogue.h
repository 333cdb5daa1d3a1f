// Lists of MLIR patterns: what is in them, what can be added, and patterns that call back into C.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include <mlir-c/IR.h>
#include <mlir-c/Rewrite.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef bool (*PatternCallback)(void *data, MlirOperation op, MlirRewriterBase rewriter);
typedef void (*NameCallback)(const char *name, void *data);

typedef struct {
  const void *pattern; // it lasts as long as its list
  MlirStringRef debug_name;
  const char *root; // an op's name, "interface", "trait" or "any"
  unsigned benefit;
} PatternFacts;

MlirRewritePatternSet pattern_list_new(MlirContext context);
void pattern_list_free(MlirRewritePatternSet list);
size_t pattern_list_length(MlirRewritePatternSet list);
PatternFacts pattern_list_at(MlirRewritePatternSet list, size_t index);

// Names are not copied. A null root is any op; a proxy has its original's root and benefit.
void pattern_list_add_callback(MlirRewritePatternSet list, const char *name, const char *root,
                               unsigned benefit, PatternCallback callback, void *data);
void pattern_list_add_proxy(MlirRewritePatternSet list, const char *name, const void *original,
                            PatternCallback callback, void *data);

// A loaded dialect's own canonicalization patterns, and those of its ops.
void pattern_list_add_dialect(MlirRewritePatternSet list, const char *dialect);
void pattern_list_add_dialect_ops(MlirRewritePatternSet list, const char *dialect);

// What a `transform.apply_patterns.*` op populates.
void pattern_list_add_described(MlirRewritePatternSet list, MlirOperation descriptor);

// Adds a module of PDL, which it takes over, as one pattern.
void pattern_list_add_pdl(MlirRewritePatternSet list, const char *name, const char *root,
                          unsigned benefit, MlirOperation module);

// Frees the list.
MlirFrozenRewritePatternSet pattern_list_freeze(MlirRewritePatternSet list);
void frozen_proxies_free(MlirFrozenRewritePatternSet frozen);

// Orders a frozen list of proxies by a key of their data.
void frozen_proxies_sort(MlirFrozenRewritePatternSet frozen, uint64_t (*key)(const void *data));

bool pattern_apply(const void *pattern, MlirOperation op, MlirRewriterBase rewriter);
void pattern_report_failure(MlirRewriterBase rewriter, MlirOperation op, const char *reason);

// Each of these visits what is loaded.
void pattern_each_root(const void *pattern, NameCallback visit, void *data);
void context_each_dialect(MlirContext context, NameCallback visit, void *data);
void context_each_op(MlirContext context, NameCallback visit, void *data);
void context_each_pattern_descriptor(MlirContext context, NameCallback visit, void *data);

#ifdef __cplusplus
}
#endif
