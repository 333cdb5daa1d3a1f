// What the C API lacks for watching a rewrite: listeners, actions, and rewriters that take them.
#pragma once

#include <stdbool.h>

#include <mlir-c/Pass.h>
#include <mlir-c/Rewrite.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
  MlirStringRef name; // its debug name, which may be empty
  const char *root;   // the name of the only op that it matches, or ""
} BridgePattern;

typedef enum {
  ACTION_PATTERN,
  ACTION_SWEEP, // one round of a driver that keeps the IR whole between patterns
  ACTION_PASS,
} BridgeActionKind;

// Work that MLIR is about to do. It is skipped unless the handler runs it.
typedef struct {
  BridgeActionKind kind;
  MlirOperation op;      // the root; may be null for a sweep
  BridgePattern pattern; // of a pass, `name` is its argument
  const void *work, *pass;
} BridgeAction;

// Erasures are announced beforehand, and all else afterwards.
typedef struct {
  void (*inserted)(MlirOperation op, bool moved, void *data);
  void (*modified)(MlirOperation op, void *data);
  void (*replaced)(MlirOperation op, const MlirValue *values, size_t count, void *data);
  void (*erased)(MlirOperation op, void *data);
  void (*block_inserted)(MlirBlock block, void *data);
  void (*block_erased)(MlirBlock block, void *data);
  void (*pattern_began)(BridgePattern pattern, MlirOperation op, void *data);
  void (*pattern_ended)(bool succeeded, void *data);
  void (*match_failed)(const char *reason, void *data);
  void (*action)(const BridgeAction *action, void *data);
} BridgeEvents;

typedef struct BridgeListener BridgeListener;
BridgeListener *bridge_listener_new(MlirContext context, const BridgeEvents *events, void *data);
void bridge_listener_free(BridgeListener *listener);

// Sends the context's actions to the listener until bridge_listener_detach.
void bridge_listener_attach(BridgeListener *listener, bool wants_match_failures);
void bridge_listener_detach(BridgeListener *listener);

// A rewriter that tells the listener what it does.
MlirRewriterBase bridge_listener_rewriter(BridgeListener *listener);

void bridge_action_run(const BridgeAction *action);

// In place of the action of a `canonicalize` pass, runs one with the same options and the listener.
void bridge_action_canonicalize(const BridgeAction *action, BridgeListener *listener);

// These act on the ops nested in the target, with no limit on the number of rounds. The bridge must
// have frozen the patterns.
void bridge_apply_greedily(BridgeListener *listener, MlirOperation target,
                           MlirFrozenRewritePatternSet patterns, bool top_down);
void bridge_apply_once(BridgeListener *listener, MlirOperation target,
                       MlirFrozenRewritePatternSet patterns);
void bridge_eliminate_common_subexpressions(MlirRewriterBase rewriter, MlirOperation target);

bool bridge_op_is_loop(MlirOperation op);
void bridge_loop_hoist_invariants(MlirOperation loop);
bool bridge_loop_promote(MlirRewriterBase rewriter, MlirOperation loop);

// A manager on `builtin.module` that nests each added pass under the op that it needs.
MlirPassManager bridge_pass_manager_new(MlirContext context);
bool bridge_pass_is_registered(const char *argument);
bool bridge_pass_manager_add(MlirPassManager manager, const char *argument, const char *options,
                             MlirStringCallback complain, void *data);

#ifdef __cplusplus
}
#endif
