// The interpreter hands each op of the script to apply_op. Those that drive patterns, cse or dead
// code removal get our listener beside the interpreter's own, and show their steps. Any other op is
// one step, found by comparing the functions before and after it.
#include "core/script.h"

#include <mlir-c/Diagnostics.h>

#include "core/bridge/catalogue.h"
#include "core/error.h"
#include "core/ir.h"
#include "core/listener.h"

// An op of the script that is running.
typedef struct Running {
  struct Running *outer;
  BridgeTransform *transform;
  MlirOperation op;
  char *failure;
  bool would_spill; // see apply_within
} Running;

typedef struct {
  Driver *driver;
  const SetResolver *resolver;
  Running *running;
  const char *entry_point;
  GPtrArray *entries;
  bool is_needed; // some handle of the op that is being replaced has a later use
  GError *error;
} ScriptRun;

static void fail(ScriptRun *run, char *message) {
  if (run->running->failure)
    g_free(message);
  else
    run->running->failure = message;
}

static bool precedes(MlirOperation op, MlirOperation later) {
  do
    op = mlirOperationGetNextInBlock(op);
  while (op.ptr && op.ptr != later.ptr);
  return op.ptr;
}

// A handle is dead if each of its users is running or has run. One nested in a running op, such as
// a loop, may run again.
static void note_if_needed(MlirValue handle, void *data) {
  ScriptRun *run = data;
  for (MlirOpOperand use = mlirValueGetFirstUse(handle); !mlirOpOperandIsNull(use);
       use = mlirOpOperandGetNextUse(use)) {
    MlirOperation user = mlirOpOperandGetOwner(use), definition = ir_definition(handle);
    MlirBlock block =
        definition.ptr ? mlirOperationGetBlock(definition) : mlirBlockArgumentGetOwner(handle);
    const Running *current = run->running;
    while (current && mlirOperationGetBlock(current->op).ptr != block.ptr)
      current = current->outer;
    MlirOperation outermost = user;
    while (mlirOperationGetBlock(outermost).ptr != block.ptr)
      outermost = mlirOperationGetParentOperation(outermost);
    run->is_needed |= current && user.ptr != current->op.ptr && !precedes(outermost, current->op);
  }
}

// The script's handles go where the checker's do. The interpreter's listener then finds none left.
static void move_handles(MlirOperation op, const MlirValue *values, size_t count, void *data) {
  ScriptRun *run = data;
  run->is_needed = false;
  bridge_transform_handles(run->running->transform, op, note_if_needed, run);
  if (!run->is_needed)
    return;
  Destination destination = tracker_find(run->driver->recorder.tracker, op, values, count);
  bridge_transform_move_handles(run->running->transform, op, destination.op);
  if (destination.reason &&
      !ir_attribute(run->running->op, "transform.silence_tracking_failures").ptr) {
    g_autofree char *where = ir_location_text(mlirOperationGetLocation(op));
    fail(run, g_strdup_printf("a handle that is still needed lost the %s at %s: %s", ir_name(op),
                              where, destination.reason));
  }
}

static const char *read_set_names(MlirOperation op) {
  return ir_is(op, "transform.apply_patterns.assay")
             ? mlirStringAttrGetValue(ir_attribute(op, "names")).data
             : NULL;
}

static void check_target(MlirOperation target, void *data) {
  ScriptRun *run = data;
  char *problem = driver_refuse_target(run->driver, target);
  if (problem)
    fail(run, problem);
  run->running->would_spill |=
      !bridge_op_is_isolated(target) && mlirOperationGetNumRegions(target) > 1;
}

// Given a target with several regions that is not isolated, MLIR's op rewrites all around it, and
// the target too. So this takes the op's place.
static void apply_within(MlirOperation target, void *data) {
  ScriptRun *run = data;
  MlirFrozenRewritePatternSet patterns = bridge_transform_patterns(run->running->transform);
  run->driver->frame->may_share = false;
  bridge_apply_greedily(run->driver->listener, target, patterns, false);
  listener_flush(run->driver);
  frozen_proxies_free(patterns);
  if (ir_attribute(run->running->op, "apply_cse").ptr)
    driver_run_cse(run->driver, target);
}

static MlirWalkResult drop_handles(MlirOperation op, void *data) {
  ScriptRun *run = data;
  bridge_transform_forget(run->running->transform, op);
  return MlirWalkResultAdvance;
}

// A pass tells no listener what it does, so no handle can follow an op through it.
static void run_pipeline(ScriptRun *run, MlirOperation target, MlirPassManager pipeline) {
  if (!ir_is(target, "builtin.module")) {
    fail(run, g_strdup_printf("a set that is a pass needs a builtin.module as its target, not a %s",
                              ir_name(target)));
    return;
  }
  IR_FOR_EACH_OP(op, ir_block(target, 0))
    mlirOperationWalk(op, drop_handles, run, MlirWalkPostOrder);
  driver_settle(run->driver, NULL);
  Frame *outer = run->driver->frame;
  run->driver->frame = &(Frame){outer};
  if (mlirLogicalResultIsFailure(mlirPassManagerRunOnOp(pipeline, target)))
    fail(run, g_strdup("a pass failed"));
  run->driver->frame = outer;
}

static void run_later_stages(MlirOperation target, void *data) {
  ScriptRun *run = data;
  MlirBlock body = ir_block(run->running->op, 0);
  if (!body.ptr)
    return;
  IR_FOR_EACH_OP(op, body) {
    const char *names = read_set_names(op);
    const GArray *stages = names ? run->resolver->resolve(names, run->resolver->data, NULL) : NULL;
    for (unsigned i = 0; stages && i < stages->len; i++) {
      const Stage *stage = &g_array_index(stages, Stage, i);
      if (stage->kind == STAGE_PIPELINE)
        run_pipeline(run, target, stage->pipeline);
      else
        (stage->kind == STAGE_CSE ? driver_run_cse : driver_run_licm)(run->driver, target);
    }
  }
}

static void apply_heard(ScriptRun *run) {
  Driver *driver = run->driver;
  Running *running = run->running;
  bool drives_patterns = ir_is(running->op, "transform.apply_patterns");
  if (drives_patterns)
    bridge_transform_targets(running->transform, check_target, run);
  if (running->failure)
    return;
  bridge_transform_listen(running->transform, driver->listener);
  driver->replaced = move_handles;
  driver->replaced_data = run;
  if (running->would_spill)
    bridge_transform_targets(running->transform, apply_within, run);
  if (running->would_spill || (bridge_transform_run(running->transform) && drives_patterns)) {
    listener_flush(driver);
    bridge_transform_targets(running->transform, run_later_stages, run);
  }
  driver->replaced = NULL;
  driver_settle(driver, NULL);
  if (driver->recorder.divergence)
    fail(run, g_steal_pointer(&driver->recorder.divergence));
}

static void apply_unheard(ScriptRun *run) {
  Recorder *recorder = &run->driver->recorder;
  bool is_leaf = mlirOperationGetNumRegions(run->running->op) == 0 &&
                 !ir_is(run->running->op, "transform.include");
  BridgeCopy *symbols = is_leaf ? recorder_hold_symbols(recorder) : NULL;
  bridge_transform_run(run->running->transform);
  recorder_look_at_all(recorder, &run->driver->frame->change);
  recorder_release_symbols(recorder, symbols);
}

static void apply_op(BridgeTransform *transform, MlirOperation op, void *data) {
  ScriptRun *run = data;
  Driver *driver = run->driver;
  Running running = {run->running, transform, op};
  Frame frame = {driver->frame,
                 {STEP_TRANSFORM, g_intern_string(ir_name(op)), ""},
                 .only_shares = ir_is(op, "transform.apply_cse"),
                 .may_share = ir_attribute(op, "apply_cse").ptr};
  frame.is_heard = frame.only_shares || ir_is(op, "transform.apply_patterns") ||
                   ir_is(op, "transform.apply_dce");
  run->running = &running;
  driver->frame = &frame;
  driver_report(driver, ATTEMPT_BEGAN, &frame.change, NULL, op);
  (frame.is_heard ? apply_heard : apply_unheard)(run);
  if (running.failure)
    bridge_transform_fail(transform, running.failure);
  driver_report(driver, ATTEMPT_SUCCEEDED, &frame.change, NULL, (MlirOperation){NULL});
  g_free(running.failure);
  driver->frame = frame.outer;
  run->running = running.outer;
}

static void populate(const char *names, MlirRewritePatternSet patterns, void *data) {
  const SetResolver *resolver = ((ScriptRun *)data)->resolver;
  resolver->populate(names, patterns, resolver->data);
}

static MlirWalkResult resolve_sets(MlirOperation op, void *data) {
  ScriptRun *run = data;
  const char *names = read_set_names(op);
  g_autoptr(GError) error = NULL;
  if (!names || run->resolver->resolve(names, run->resolver->data, &error))
    return MlirWalkResultAdvance;
  mlirEmitError(mlirOperationGetLocation(op), error->message);
  session_fail(run->driver->recorder.session, error->message, &run->error);
  return MlirWalkResultInterrupt;
}

static MlirWalkResult find_named_entry(MlirOperation op, void *data) {
  ScriptRun *run = data;
  if (!ir_is(op, "transform.named_sequence") || !ir_block(op, 0).ptr ||
      strcmp(ir_symbol_name(op), run->entry_point) != 0)
    return MlirWalkResultAdvance;
  g_ptr_array_add(run->entries, op.ptr);
  return MlirWalkResultInterrupt;
}

static MlirWalkResult find_top_level(MlirOperation op, void *data) {
  if (!g_str_has_prefix(ir_name(op), "transform."))
    return MlirWalkResultAdvance;
  if ((ir_is(op, "transform.sequence") || ir_is(op, "transform.with_pdl_patterns")) &&
      mlirOperationGetNumOperands(op) == 0)
    g_ptr_array_add(((ScriptRun *)data)->entries, op.ptr);
  return MlirWalkResultSkip;
}

typedef struct {
  char *type; // as it is printed
  GArray *ops;
} Matches;

static MlirWalkResult collect_match(MlirOperation op, void *data) {
  Matches *matches = data;
  g_autofree char *type = g_strdup_printf("!transform.op<\"%s\">", ir_name(op));
  if (strcmp(type, matches->type) != 0)
    return MlirWalkResultAdvance;
  g_array_append_val(matches->ops, op);
  return MlirWalkResultSkip;
}

// The interpreter binds only the root to the first argument. So a matcher gets a new first argument
// for the length of the run, and its own argument is bound as the second.
static bool run_entry(ScriptRun *run, MlirOperation entry, MlirOperation payload) {
  BridgeScriptHooks hooks = {apply_op, populate, run};
  MlirBlock body = ir_block(entry, 0);
  g_autofree char *type = mlirBlockGetNumArguments(body) == 1
                              ? ir_type_text(mlirValueGetType(mlirBlockGetArgument(body, 0)))
                              : NULL;
  if (!type || !g_str_has_prefix(type, "!transform.op<"))
    return bridge_script_run(entry, payload, NULL, 0, &hooks);
  g_autoptr(GArray) ops = g_array_sized_new(false, false, sizeof(MlirOperation), 1);
  mlirOperationWalk(payload, collect_match, &(Matches){type, ops}, MlirWalkPreOrder);
  MlirType any = mlirTypeParseGet(mlirOperationGetContext(entry), ir_string("!transform.any_op"));
  mlirBlockInsertArgument(body, 0, any, mlirOperationGetLocation(entry));
  bool succeeded = bridge_script_run(entry, payload, (MlirOperation *)ops->data, ops->len, &hooks);
  mlirBlockEraseArgument(body, 0);
  return succeeded;
}

bool script_run(Driver *driver, MlirOperation script, const char *entry_point,
                MlirOperation payload, const SetResolver *resolver, const DriverOptions *options,
                GError **error) {
  g_autoptr(GPtrArray) entries = g_ptr_array_new();
  ScriptRun run = {driver, resolver, NULL, entry_point ? entry_point : "__transform_main", entries};
  mlirOperationWalk(script, find_named_entry, &run, MlirWalkPreOrder);
  if (!entries->len && !entry_point)
    mlirOperationWalk(script, find_top_level, &run, MlirWalkPreOrder);
  if (!entries->len)
    g_set_error(&run.error, ASSAY_ERROR, ASSAY_ERROR_USAGE,
                "found no transform script: no named sequence @%s%s", run.entry_point,
                entry_point ? "" : ", and no top-level transform.sequence");
  else
    mlirOperationWalk(script, resolve_sets, &run, MlirWalkPreOrder);
  session_register_passes();
  driver_begin(driver, payload, options);
  for (unsigned i = 0; !run.error && i < entries->len; i++)
    if (!run_entry(&run, (MlirOperation){entries->pdata[i]}, payload))
      session_fail(driver->recorder.session, "the transform script failed", &run.error);
  driver_end(driver);
  if (run.error)
    g_propagate_error(error, run.error);
  return !run.error;
}
