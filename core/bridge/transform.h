// What the C API lacks of the transform dialect: MLIR's rule for where a handle goes, and a way
// to stand between the interpreter and each op of a script.
#pragma once

#include "core/bridge/rewriting.h"

#ifdef __cplusplus
extern "C" {
#endif

// MLIR's own TrackingListener, with no script around it.
typedef struct BridgeTracker BridgeTracker;
BridgeTracker *bridge_tracker_new(MlirContext context);
void bridge_tracker_free(BridgeTracker *tracker);
MlirOperation bridge_tracker_find(BridgeTracker *tracker, MlirOperation op, const MlirValue *values,
                                  size_t count);

// One op of a script, about to be applied. It does nothing unless it is run.
typedef struct BridgeTransform BridgeTransform;

typedef struct {
  void (*apply)(BridgeTransform *transform, MlirOperation op, void *data);
  void (*populate)(const char *names, MlirRewritePatternSet patterns, void *data);
  void *data;
} BridgeScriptHooks;

// Binds `root` to the entry's first argument, and `matches` to its second if it has one.
bool bridge_script_run(MlirOperation entry, MlirOperation root, const MlirOperation *matches,
                       size_t match_count, const BridgeScriptHooks *hooks);

// From now until the op is done, the listener hears of changes first, and the script's handles
// follow whatever is done through bridge_listener_rewriter.
void bridge_transform_listen(BridgeTransform *transform, BridgeListener *listener);

// Returns whether it succeeded.
bool bridge_transform_run(BridgeTransform *transform);

// The patterns that a `transform.apply_patterns` lists, for the caller to destroy.
MlirFrozenRewritePatternSet bridge_transform_patterns(BridgeTransform *transform);

// Makes it a failure that the script may suppress, unless it has failed already.
void bridge_transform_fail(BridgeTransform *transform, const char *message);

// Calls back with each payload op of its first operand, and with each handle of a payload op.
void bridge_transform_targets(BridgeTransform *transform, void (*visit)(MlirOperation, void *),
                              void *data);
void bridge_transform_handles(BridgeTransform *transform, MlirOperation op,
                              void (*visit)(MlirValue, void *), void *data);

// Points the script's handles of `op` at `replacement`, or drops them if it is null.
void bridge_transform_move_handles(BridgeTransform *transform, MlirOperation op,
                                   MlirOperation replacement);

// Drops the script's handles of an op and of its results.
void bridge_transform_forget(BridgeTransform *transform, MlirOperation op);

#ifdef __cplusplus
}
#endif
