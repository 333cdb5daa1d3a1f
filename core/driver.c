// Stages and passes. Our own stages run with the listener. A pass has none, but MLIR announces each
// pattern in it as an action, so the function is compared before and after that action. The
// `canonicalize` pass takes a listener, and gets ours, which shows its folds and handles too.
#include "core/driver.h"

#include "core/error.h"
#include "core/ir.h"
#include "core/listener.h"

// Looking inside a pass costs a walk of the function for each attempt.
enum { MAXIMUM_OPS_TO_LOOK_INSIDE = 1000 };

static guint hash_pattern(const void *key) {
  const BridgePattern *pattern = key;
  return (guint)((uintptr_t)pattern->name.data * 31 + (uintptr_t)pattern->root);
}

static gboolean patterns_are_equal(const void *left, const void *right) {
  return memcmp(left, right, sizeof(BridgePattern)) == 0;
}

Driver *driver_new(Session *session, PatternNamer namer, void *namer_data) {
  Driver *driver = g_new0(Driver, 1);
  driver->recorder.session = session;
  driver->recorder.tracker = tracker_new(session_context(session));
  driver->listener = bridge_listener_new(session_context(session), &listener_events, driver);
  driver->namer = namer;
  driver->namer_data = namer_data;
  driver->pattern_names = g_hash_table_new_full(hash_pattern, patterns_are_equal, g_free, NULL);
  driver->fold_names = g_hash_table_new(NULL, NULL);
  driver->created = g_ptr_array_new();
  driver->reason = g_string_new(NULL);
  return driver;
}

void driver_free(Driver *driver) {
  tracker_free(driver->recorder.tracker);
  bridge_listener_free(driver->listener);
  g_hash_table_unref(driver->pattern_names);
  g_hash_table_unref(driver->fold_names);
  g_ptr_array_unref(driver->created);
  g_string_free(driver->reason, true);
  g_free(driver);
}

// A debug name is a constant, or belongs to the context or the catalogue, so its address will do.
const char *driver_name_pattern(Driver *driver, BridgePattern pattern) {
  const char *name = g_hash_table_lookup(driver->pattern_names, &pattern);
  if (name)
    return name;
  g_autofree char *text =
      g_strndup(pattern.name.length ? pattern.name.data : "", pattern.name.length);
  name =
      g_intern_string(driver->namer ? driver->namer(text, pattern.root, driver->namer_data) : text);
  g_hash_table_insert(driver->pattern_names, g_memdup2(&pattern, sizeof pattern), (char *)name);
  return name;
}

void driver_report(Driver *driver, AttemptState state, const Change *change,
                   const Watched *function, MlirOperation op) {
  const Observer *observer = &driver->recorder.options->observer;
  if (!observer->attempt)
    return;
  Attempt attempt = {
      state, change->kind, change->name, change->root, function ? function->name : "", op};
  if (state != ATTEMPT_BEGAN && change->claim != CLAIM_NONE) {
    attempt.reason = state == ATTEMPT_FAILED && driver->reason->len ? driver->reason->str : NULL;
    attempt.created = (const char *const *)driver->created->pdata;
    attempt.created_count = driver->created->len;
    attempt.erased_count = driver->erased_count;
  }
  observer->attempt(&attempt, observer->data);
}

void driver_settle(Driver *driver, Watched *only) {
  listener_flush(driver);
  if (only)
    recorder_settle(&driver->recorder, only);
  for (unsigned i = 0; !only && i < driver->recorder.functions->len; i++)
    recorder_settle(&driver->recorder, driver->recorder.functions->pdata[i]);
}

static MlirWalkResult find_call(MlirOperation op, void *found) {
  *(bool *)found = ir_is(op, "func.call") || ir_is(op, "func.constant");
  return *(bool *)found ? MlirWalkResultInterrupt : MlirWalkResultAdvance;
}

// Between the passes that it runs, the inliner moves the bodies of callees away. A caller can then
// be judged only against the module as it was at the start, so the whole pass is one step.
static bool may_lose_callees(const Frame *frame, const Watched *function) {
  bool calls = false;
  if (frame->inner_passes && function->symbols.ptr)
    mlirOperationWalk(function->snapshot->function, find_call, &calls, MlirWalkPreOrder);
  return calls;
}

// What the pass did since its last pattern is a step of its own, unless that is half done.
static bool can_look_inside(Driver *driver, Watched *function) {
  const Frame *frame = driver->frame;
  if (!function || !function->snapshot || !frame->shows_patterns || frame->sweeps != 1 ||
      function->opaque || function->snapshot->op_count > MAXIMUM_OPS_TO_LOOK_INSIDE)
    return false;
  if ((function->opaque = may_lose_callees(frame, function)))
    return false;
  // A pass that replaces functions can leave another at the same address.
  if (g_strcmp0(ir_symbol_name(function->live), ir_symbol_name(function->snapshot->function)) != 0)
    return false;
  Change so_far = frame->change;
  so_far.may_be_partial = true;
  recorder_look(&driver->recorder, function, &so_far);
  return !function->opaque;
}

static void run_pattern(Driver *driver, const BridgeAction *action) {
  Watched *function = recorder_find(&driver->recorder, action->op);
  bool looks = !driver->frame->is_heard && can_look_inside(driver, function);
  if (function && function->stopped)
    return;
  if (driver->frame->is_heard) {
    bridge_action_run(action);
    return;
  }
  Change change = {STEP_PATTERN, driver_name_pattern(driver, action->pattern), ir_name(action->op)};
  driver_report(driver, ATTEMPT_BEGAN, &change, function, action->op);
  driver->open.depth++;
  bridge_action_run(action);
  driver->open.depth--;
  bool changed = looks && !function->stopped &&
                 function->fingerprint != function_fingerprint(function->live, (MlirOperation){0});
  driver_report(driver, changed ? ATTEMPT_SUCCEEDED : ATTEMPT_FAILED, &change, function,
                (MlirOperation){NULL});
  if (changed)
    recorder_look(&driver->recorder, function, &change);
}

// Region simplification ends each round, and drops block arguments in silence.
static void run_sweep(Driver *driver, const BridgeAction *action) {
  driver->frame->sweeps++;
  bridge_action_run(action);
  driver->frame->sweeps--;
  if (!driver->frame->is_heard)
    return;
  listener_flush(driver);
  Change change = {STEP_REGION_SIMPLIFICATION, "region-simplification", ""};
  Watched *only = g_hash_table_lookup(driver->recorder.by_op, action->op.ptr);
  for (unsigned i = 0; i < (only ? 1 : driver->recorder.functions->len); i++) {
    Watched *function = only ? only : driver->recorder.functions->pdata[i];
    if (function->snapshot && function->snapshot->has_branches)
      recorder_look(&driver->recorder, function, &change);
  }
}

static void run_pass(Driver *driver, const BridgeAction *action) {
  Recorder *recorder = &driver->recorder;
  MlirStringRef argument = action->pattern.name;
  g_autofree char *name = g_strdup_printf("pass:%.*s", (int)argument.length, argument.data);
  Frame frame = {driver->frame,
                 {STEP_PASS, g_intern_string(name), ir_name(action->op)},
                 .is_heard = strcmp(name, "pass:canonicalize") == 0,
                 .shows_patterns = true};
  Watched *function = g_hash_table_lookup(recorder->by_op, action->op.ptr);
  if (function && function->stopped)
    return;
  BridgeCopy *symbols = function || frame.is_heard ? NULL : recorder_hold_symbols(recorder);
  driver->frame = &frame;
  driver_report(driver, ATTEMPT_BEGAN, &frame.change, function, action->op);
  if (frame.is_heard) {
    bridge_action_canonicalize(action, driver->listener);
    driver_settle(driver, function);
  } else {
    bridge_action_run(action);
  }
  driver->frame = frame.outer;
  if (function) {
    function->opaque = false;
    recorder_look(recorder, function, &frame.change);
    convergence_clear(&function->convergence);
  } else {
    recorder_look_at_all(recorder, &frame.change);
    recorder_release_symbols(recorder, symbols);
    driver_settle(driver, NULL);
  }
  driver_report(driver, ATTEMPT_SUCCEEDED, &frame.change, function, (MlirOperation){NULL});
}

static void run_minor_pass(Frame *frame, const BridgeAction *action) {
  frame->inner_passes++;
  bridge_action_run(action);
  frame->inner_passes--;
}

// A pass with no argument is the adaptor that runs a nested pipeline. Passes that another pass or
// a transform op runs are a part of that one.
void driver_handle_action(const BridgeAction *action, void *data) {
  Driver *driver = data;
  bool is_in_pattern =
      driver->open.depth > (driver->frame->is_heard && action->kind == ACTION_PATTERN);
  bool is_minor_pass = action->kind == ACTION_PASS &&
                       (action->pattern.name.length == 0 || driver->frame->change.name);
  if (is_in_pattern)
    bridge_action_run(action);
  else if (is_minor_pass)
    run_minor_pass(driver->frame, action);
  else if (action->kind == ACTION_PATTERN)
    run_pattern(driver, action);
  else if (action->kind == ACTION_SWEEP)
    run_sweep(driver, action);
  else
    run_pass(driver, action);
}

void driver_begin(Driver *driver, MlirOperation scope, const DriverOptions *options) {
  recorder_begin(&driver->recorder, scope, options);
  driver->audited_ops = 0;
  driver->last_root.ptr = NULL;
  bridge_listener_attach(driver->listener, options->observer.attempt);
}

void driver_end(Driver *driver) {
  bridge_listener_detach(driver->listener);
  recorder_end(&driver->recorder);
  driver->frame = NULL;
}

void driver_run_cse(Driver *driver, MlirOperation target) {
  driver->frame->only_shares = true;
  bridge_eliminate_common_subexpressions(bridge_listener_rewriter(driver->listener), target);
  listener_flush(driver);
  driver->frame->only_shares = false;
}

char *driver_refuse_target(const Driver *driver, MlirOperation target) {
  if (!driver->recorder.options->require_isolated || bridge_op_is_isolated(target))
    return NULL;
  return g_strdup_printf("the target %s is not isolated from above, which --require-isolated asks",
                         ir_name(target));
}

static bool run_stage(Driver *driver, MlirOperation target, const Stage *stage, GError **error) {
  Frame frame = {.is_heard = stage->kind != STAGE_PIPELINE};
  driver->frame = &frame;
  bool succeeded = true;
  if (stage->kind == STAGE_GREEDY)
    bridge_apply_greedily(driver->listener, target, stage->patterns, stage->top_down);
  else if (stage->kind == STAGE_ONCE)
    bridge_apply_once(driver->listener, target, stage->patterns);
  else if (stage->kind == STAGE_CSE)
    driver_run_cse(driver, target);
  else if (stage->kind == STAGE_LICM)
    driver_run_licm(driver, target);
  else if (mlirLogicalResultIsFailure(mlirPassManagerRunOnOp(stage->pipeline, target)))
    succeeded = session_fail(driver->recorder.session, "a pass failed", error);
  driver_settle(driver, NULL);
  driver->frame = NULL;
  return succeeded;
}

// Steps are told by function, so a target inside one is watched as a part of it.
static MlirOperation find_scope(MlirOperation target) {
  for (MlirOperation op = target; op.ptr; op = mlirOperationGetParentOperation(op))
    if (bridge_op_is_isolated(op) && (ir_symbol_name(op) || ir_is(op, "builtin.module")))
      return op;
  return target;
}

bool driver_apply(Driver *driver, MlirOperation target, const Stage *stages, size_t count,
                  const DriverOptions *options, GError **error) {
  driver_begin(driver, find_scope(target), options);
  g_autofree char *problem = driver_refuse_target(driver, target);
  bool succeeded = !problem;
  for (size_t i = 0; succeeded && i < count; i++) {
    succeeded = run_stage(driver, target, &stages[i], error);
    if (succeeded && !options->observer.step)
      succeeded = !(problem = g_steal_pointer(&driver->recorder.divergence));
  }
  driver_end(driver);
  if (problem)
    g_set_error_literal(error, ASSAY_ERROR, ASSAY_ERROR_USAGE, problem);
  return succeeded;
}
