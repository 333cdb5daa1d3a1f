// Cuts MLIR's notifications into changes. A pattern says when it begins and ends. The rest of the
// greedy driver's work is known only by its shape:
//   a fold in place       modified(op), after the fact
//   any other fold        inserted(constant)*, replaced(op), modified(user)*, erased(op)
//   constant merging      the same, where the op is a constant
//   dead code             erased(op)
// An op's erasure is announced before it happens, and after that of everything nested in it. The
// next notice may be of a fold that has been done by then, so a change ends at that announcement.
#include "core/listener.h"

#include "core/ir.h"

// Beyond this many, auditing the whole function after each failed match costs too much.
enum { MAXIMUM_AUDITED_OPS = 5000000 };

static const Change simplification = {STEP_REGION_SIMPLIFICATION, "region-simplification", "",
                                      CLAIM_HEARD};

static const char *name_fold(Driver *driver, MlirOperation op) {
  const char *name = g_hash_table_lookup(driver->fold_names, ir_name(op));
  if (!name) {
    g_autofree char *text = g_strconcat("fold:", ir_name(op), NULL);
    name = g_intern_string(text);
    g_hash_table_insert(driver->fold_names, (char *)ir_name(op), (char *)name);
  }
  return name;
}

static void close_change(Driver *driver) {
  Open *open = &driver->open;
  driver->last_root.ptr = NULL;
  if (open->function && !recorder_record(&driver->recorder, open->function, &open->change))
    *open = (Open){open->function, simplification};
  else
    *open = (Open){0};
}

void listener_flush(Driver *driver) {
  if (driver->open.change.name)
    close_change(driver);
}

// The function that a notice is about, which is the open change's while a pattern runs.
static Watched *locate(Driver *driver, MlirOperation op) {
  Open *open = &driver->open;
  Watched *function = recorder_find(&driver->recorder, op);
  if (open->depth) {
    open->announced = true;
    MlirOperation top = op;
    while (!function && top.ptr && top.ptr != driver->recorder.scope.ptr &&
           !ir_is(top, "builtin.module"))
      top = mlirOperationGetParentOperation(top);
    open->escaped |= top.ptr && function != open->function; // a detached op has not escaped
    return open->function;
  }
  if (function != open->function)
    listener_flush(driver);
  return function;
}

static void open_change(Driver *driver, Watched *function, StepKind kind, const char *name,
                        MlirOperation root) {
  driver->open = (Open){function, {kind, name, ir_name(root), CLAIM_HEARD}, root};
}

static void on_inserted(MlirOperation op, bool moved, void *data) {
  Driver *driver = data;
  Snapshot *snapshot = watched_current(locate(driver, op));
  if (snapshot)
    snapshot_note_inserted(snapshot, op, moved);
  if (moved)
    return;
  tracker_note_created(driver->recorder.tracker, op);
  if (driver->open.depth)
    g_ptr_array_add(driver->created, (char *)ir_name(op));
}

// Region simplification redirects branches, and swaps a block's argument for the one value that is
// ever passed to it. Neither is a fold.
static bool lost_block_argument(const Snapshot *snapshot, MlirOperation op) {
  MlirOperation copy = snapshot_copy_of(snapshot, op);
  if (!copy.ptr || mlirOperationGetNumOperands(copy) != mlirOperationGetNumOperands(op))
    return false;
  unsigned arguments = 0, others = 0;
  for (intptr_t i = 0; i < mlirOperationGetNumOperands(op); i++) {
    MlirValue old = mlirOperationGetOperand(copy, i);
    if (old.ptr != bridge_copy_value(snapshot->copy, mlirOperationGetOperand(op, i)).ptr)
      ++*(mlirValueIsABlockArgument(old) ? &arguments : &others);
  }
  return arguments && !others;
}

static void on_modified(MlirOperation op, void *data) {
  Driver *driver = data;
  Watched *function = locate(driver, op);
  Snapshot *snapshot = watched_current(function);
  if (snapshot)
    snapshot_note_modified(snapshot, op);
  if (driver->open.depth || driver->open.root.ptr || !function)
    return;
  bool has_branches = function->snapshot && function->snapshot->has_branches;
  if (has_branches &&
      (mlirOperationGetNumSuccessors(op) || lost_block_argument(function->snapshot, op))) {
    driver->open = (Open){function, simplification};
    return;
  }
  open_change(driver, function, STEP_FOLD, name_fold(driver, op), op);
  driver->open.change.may_be_partial = has_branches;
  close_change(driver);
}

static void open_replacement(Driver *driver, Watched *function, MlirOperation op) {
  const Frame *frame = driver->frame;
  if (driver->open.root.ptr) // cse erases the ops that it has replaced only at its end
    close_change(driver);
  if (frame->only_shares || (frame->may_share && !frame->sweeps && !bridge_op_is_constant(op)))
    open_change(driver, function, STEP_CSE, "cse", op);
  else if (bridge_op_is_constant(op))
    open_change(driver, function, STEP_CONSTANT_MERGING, "constant-merging", op);
  else
    open_change(driver, function, STEP_FOLD, name_fold(driver, op), op);
}

static void on_replaced(MlirOperation op, const MlirValue *values, size_t count, void *data) {
  Driver *driver = data;
  Watched *function = locate(driver, op);
  if (!driver->open.depth)
    open_replacement(driver, function, op);
  Snapshot *snapshot = watched_current(function);
  bool is_skipped =
      driver->open.change.kind == STEP_CONSTANT_MERGING && driver->recorder.options->skips_tidying;
  if (snapshot && !is_skipped)
    tracker_note_replaced(driver->recorder.tracker, op, snapshot_copy_of(snapshot, op), values,
                          count);
  if (driver->replaced)
    driver->replaced(op, values, count, driver->replaced_data);
}

// A block is taken apart from its end, so this is so if it or one around it has lost its last op.
static bool is_being_dismantled(MlirOperation op, const Watched *function) {
  MlirOperation first = op;
  for (; op.ptr && op.ptr != function->live.ptr; op = mlirOperationGetParentOperation(op)) {
    MlirBlock block = mlirOperationGetBlock(op);
    MlirOperation terminator = block.ptr ? mlirBlockGetTerminator(block) : (MlirOperation){NULL};
    if (!terminator.ptr || terminator.ptr == first.ptr)
      return true;
  }
  return false;
}

static bool is_inside(MlirOperation op, MlirOperation outer) {
  while (op.ptr && op.ptr != outer.ptr)
    op = mlirOperationGetParentOperation(op);
  return op.ptr;
}

static void forget_function(Driver *driver, MlirOperation op) {
  Watched *function = g_hash_table_lookup(driver->recorder.by_op, op.ptr);
  if (function) {
    function->live.ptr = NULL;
    g_hash_table_remove(driver->recorder.by_op, op.ptr);
  }
}

static void on_erased(MlirOperation op, void *data) {
  Driver *driver = data;
  driver->erased_count++;
  Open *open = &driver->open;
  Watched *function = locate(driver, op);
  if (!open->depth && open->root.ptr && !is_inside(op, open->root))
    close_change(driver);
  Snapshot *snapshot = watched_current(function);
  MlirOperation copy = snapshot ? snapshot_copy_of(snapshot, op) : (MlirOperation){NULL};
  if (copy.ptr && open->depth && !is_being_dismantled(op, function))
    tracker_note_unreplaced(driver->recorder.tracker, copy);
  if (snapshot)
    snapshot_note_erased(snapshot, op);
  tracker_note_erased(driver->recorder.tracker, op);
  if (open->depth) {
    forget_function(driver, op);
    return;
  }
  if (!open->root.ptr && function) {
    if (is_being_dismantled(op, function)) {
      *open = (Open){function, simplification}; // unless the op around it turns out to be dead
      return;
    }
    open_change(driver, function, STEP_DEAD_CODE, "dead-code", op);
    open->change.may_be_partial = function->snapshot && function->snapshot->has_branches;
  }
  if (open->root.ptr == op.ptr) {
    open->change.dying = op;
    close_change(driver);
  }
}

static void on_block_inserted(MlirBlock block, void *data) {
  Driver *driver = data;
  MlirOperation parent = mlirBlockGetParentOperation(block);
  if (!driver->open.depth || !parent.ptr)
    return;
  bool is_own = driver->open.function && parent.ptr == driver->open.function->live.ptr;
  if (!is_own)
    locate(driver, parent);
}

static void on_block_erased(MlirBlock block, void *data) {
  tracker_note_block_erased(((Driver *)data)->recorder.tracker, block);
}

static void begin_group(Driver *driver, Watched *function, StepKind kind, const char *name,
                        MlirOperation root) {
  open_change(driver, function, kind, name, root);
  driver->open.depth = 1;
  driver->created->len = driver->erased_count = 0;
  g_string_truncate(driver->reason, 0);
  driver_report(driver, ATTEMPT_BEGAN, &driver->open.change, function, root);
}

void listener_begin_group(Driver *driver, StepKind kind, const char *name, MlirOperation root) {
  listener_flush(driver);
  begin_group(driver, recorder_find(&driver->recorder, root), kind, name, root);
}

static void end_group(Driver *driver, bool succeeded, bool may_have_changed) {
  Open open = driver->open;
  driver_report(driver, succeeded ? ATTEMPT_SUCCEEDED : ATTEMPT_FAILED, &open.change, open.function,
                (MlirOperation){NULL});
  driver->open.change.reaches_out = open.escaped;
  if (may_have_changed)
    close_change(driver);
  driver->open = (Open){0};
  open.change.claim = CLAIM_NONE;
  if (open.escaped || (!open.function && (succeeded || open.announced)))
    recorder_look_at_all(&driver->recorder, &open.change);
}

void listener_end_group(Driver *driver) {
  const Watched *function = driver->open.function;
  bool changed = driver->open.announced ||
                 (function && function->fingerprint !=
                                  function_fingerprint(function->live, (MlirOperation){NULL}));
  end_group(driver, changed, changed);
}

static void on_pattern_began(BridgePattern pattern, MlirOperation op, void *data) {
  Driver *driver = data;
  if (driver->open.depth) {
    driver->open.depth++;
    return;
  }
  listener_flush(driver);
  Watched *function = recorder_find(&driver->recorder, op);
  Snapshot *snapshot = watched_current(function);
  // The op's folder has just been tried, and has failed.
  if (snapshot && op.ptr != driver->last_root.ptr && snapshot_op_changed_silently(snapshot, op))
    recorder_record(&driver->recorder, function,
                    &(Change){STEP_FOLD, name_fold(driver, op), ir_name(op), CLAIM_FAILURE});
  driver->last_root = op;
  if (!function || !function->stopped) // or else the pattern will be skipped, and never end
    begin_group(driver, function, STEP_PATTERN, driver_name_pattern(driver, pattern), op);
}

static bool failure_needs_audit(Driver *driver) {
  const Snapshot *snapshot = watched_current(driver->open.function);
  if (!snapshot)
    return driver->created->len > 0;
  if (driver->open.announced)
    return true;
  if (driver->recorder.options->thorough && driver->audited_ops < MAXIMUM_AUDITED_OPS) {
    driver->audited_ops += snapshot->op_count;
    return true;
  }
  return snapshot_op_changed_silently(snapshot, driver->open.root);
}

static void on_pattern_ended(bool succeeded, void *data) {
  Driver *driver = data;
  if (--driver->open.depth)
    return;
  driver->open.change.claim = succeeded ? CLAIM_SUCCESS : CLAIM_FAILURE;
  end_group(driver, succeeded, succeeded || failure_needs_audit(driver));
}

static void on_match_failed(const char *reason, void *data) {
  g_string_assign(((Driver *)data)->reason, reason);
}

const BridgeEvents listener_events = {
    .inserted = on_inserted,
    .modified = on_modified,
    .replaced = on_replaced,
    .erased = on_erased,
    .block_inserted = on_block_inserted,
    .block_erased = on_block_erased,
    .pattern_began = on_pattern_began,
    .pattern_ended = on_pattern_ended,
    .match_failed = on_match_failed,
    .action = driver_handle_action,
};
