// A step's `after` is the next one's `before`, so a step costs one copy. That is still quadratic
// for a large function with many steps. Past a budget, therefore, steps share a pair in groups that
// double in size; whoever finds such a pair wrong can run again with `first_step` to look closer.
#include "core/recorder.h"

#include "core/functions.h"
#include "core/ir.h"

typedef struct {
  unsigned copied_ops, steps;
} Budget;

static Budget budget_of(const Recorder *recorder) {
  const DriverOptions *options = recorder->options;
  return options->thorough || !options->observer.step ? (Budget){400000, 200000}
                                                      : (Budget){20000, 20000};
}

static void free_watched(void *data) {
  Watched *function = data;
  snapshot_free(function->snapshot);
  convergence_clear(&function->convergence);
  g_free(function->name);
  g_free(function);
}

static void watch(Recorder *recorder, NamedFunction *named) {
  Watched *function = g_new0(Watched, 1);
  function->name = g_steal_pointer(&named->name);
  function->live = named->op;
  if (recorder->options->observer.step) {
    function->snapshot = snapshot_take(named->op, (MlirOperation){NULL});
    function->fingerprint = function_fingerprint(named->op, (MlirOperation){NULL});
  }
  g_ptr_array_add(recorder->functions, function);
  g_hash_table_insert(recorder->by_op, named->op.ptr, function);
}

void recorder_begin(Recorder *recorder, MlirOperation scope, const DriverOptions *options) {
  recorder->scope = scope;
  recorder->options = options;
  recorder->functions = g_ptr_array_new_with_free_func(free_watched);
  recorder->by_op = g_hash_table_new(NULL, NULL);
  tracker_reset(recorder->tracker, options);
  session_drop_diagnostics(recorder->session);
  g_autoptr(GArray) functions = functions_collect(scope);
  for (unsigned i = 0; i < functions->len; i++)
    watch(recorder, &g_array_index(functions, NamedFunction, i));
}

void recorder_end(Recorder *recorder) {
  g_ptr_array_unref(recorder->functions);
  g_hash_table_unref(recorder->by_op);
  g_clear_pointer(&recorder->divergence, g_free);
}

Watched *recorder_find(const Recorder *recorder, MlirOperation op) {
  Watched *function = NULL;
  while (!function && (op = mlirOperationGetParentOperation(op)).ptr)
    function = g_hash_table_lookup(recorder->by_op, op.ptr);
  return function;
}

// A step on its way to the observer, with the text that it points to.
typedef struct {
  Step step;
  char *message, *cycle;
} Draft;

G_GNUC_PRINTF(3, 4) static void set_fault(Draft *draft, FaultKind kind, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_free(draft->message);
  draft->step.fault_message = draft->message = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  draft->step.fault = kind;
}

static void deliver(Recorder *recorder, Watched *function, Draft *draft) {
  const Observer *observer = &recorder->options->observer;
  FaultKind fault = draft->step.fault;
  function->broke_contract |= fault == FAULT_BROKEN_CONTRACT;
  function->stopped |= fault != FAULT_NONE && fault != FAULT_BROKEN_CONTRACT;
  if (observer->step && !observer->step(&draft->step, observer->data))
    function->stopped = true;
  g_free(draft->message);
  g_free(draft->cycle);
}

static Draft start_draft(const Watched *function, const Change *change) {
  return (Draft){{.kind = change->kind,
                  .name = change->name,
                  .root = change->root,
                  .function = function->name,
                  .index = function->steps,
                  .first_index = function->covered}};
}

static void set_pair(Draft *draft, const Watched *function, MlirOperation after) {
  MlirOperation module = mlirOperationGetParentOperation(function->live);
  draft->step.before =
      (Subject){function->snapshot->function, function->symbols.ptr ? function->symbols : module};
  draft->step.after = (Subject){after, module};
}

// Returns whether anything is to be recorded.
static bool audit_claim(Watched *function, const Change *change, Draft *draft) {
  Audit audit = snapshot_audit(function->snapshot, function->live);
  if (audit.erased && !change->reaches_out)
    set_fault(draft, FAULT_DANGLING_HANDLE,
              "it erased the %s behind the rewriter's back, so a handle on that op dangles",
              audit.erased);
  else if (change->claim == CLAIM_FAILURE && audit.changed)
    set_fault(draft, FAULT_BROKEN_CONTRACT, "it changed the IR but reported failure");
  else if (change->claim == CLAIM_SUCCESS && (audit.modified || audit.created))
    set_fault(draft, FAULT_BROKEN_CONTRACT, "it %s the %s behind the rewriter's back",
              audit.modified ? "changed" : "created",
              audit.modified ? audit.modified : audit.created);
  else if (change->claim == CLAIM_SUCCESS && !audit.changed && !change->reaches_out &&
           function->fingerprint == function_fingerprint(function->live, change->dying))
    set_fault(draft, FAULT_BROKEN_CONTRACT, "it reported success but changed nothing");
  return change->claim != CLAIM_FAILURE || audit.changed;
}

// While an op is dying, only a copy without it can be valid. But a few ops verify only inside a
// module, so a copy is invalid only if the one before it was not.
static char *find_invalidity_of_copy(Recorder *recorder, const Watched *function,
                                     const Snapshot *after) {
  g_autofree char *complaint = session_verify(recorder->session, after->function);
  g_autofree char *old =
      complaint ? session_verify(recorder->session, function->snapshot->function) : NULL;
  return old ? NULL : g_steal_pointer(&complaint);
}

static void set_invalid(Draft *draft, const char *complaint) {
  g_autofree char *headline = diagnostics_headline(complaint);
  set_fault(draft, FAULT_INVALID_IR, "the result does not verify: %s", headline);
}

static bool record_pair(Recorder *recorder, Watched *function, const Change *change, Draft *draft) {
  const Observer *observer = &recorder->options->observer;
  if (observer->verifies && !change->may_be_partial)
    observer->verifies(&draft->step, observer->data);
  bool is_dangling = draft->step.fault == FAULT_DANGLING_HANDLE;
  g_autofree char *complaint =
      is_dangling || change->dying.ptr ? NULL : session_verify(recorder->session, function->live);
  Snapshot *after = complaint || is_dangling ? NULL : snapshot_take(function->live, change->dying);
  bool is_safe =
      change->kind == STEP_DEAD_CODE && !change->may_be_partial && watched_current(function);
  if (after && change->dying.ptr && !is_safe)
    complaint = find_invalidity_of_copy(recorder, function, after);
  if (complaint && change->may_be_partial) {
    snapshot_free(after);
    return false;
  }
  if (complaint)
    set_invalid(draft, complaint);
  else if (after && change->claim != CLAIM_NONE && watched_current(function))
    tracker_describe_step(recorder->tracker, after, &draft->step);
  set_pair(draft, function, after ? after->function : function->live);
  deliver(recorder, function, draft);

  if (after) {
    snapshot_free(function->snapshot);
    function->snapshot = after;
    function->fingerprint = function_fingerprint(function->live, change->dying);
    function->copied_ops += after->op_count;
  }
  function->symbols.ptr = NULL;
  function->covered = ++function->steps;
  return true;
}

static bool is_due_a_pair(const Recorder *recorder, Watched *function, bool at_end) {
  if (!function->snapshot || function->steps + 1 < recorder->options->first_step)
    return false;
  if (function->copied_ops < budget_of(recorder).copied_ops)
    return true;
  if (!recorder->options->thorough ||
      (!at_end && function->steps - function->covered < function->stride))
    return false;
  function->stride = function->stride * 2 + 1;
  return true;
}

static void check_convergence(Recorder *recorder, Watched *function, const Change *change) {
  Divergence divergence = convergence_note_step(&function->convergence, function->live,
                                                change->name, budget_of(recorder).steps);
  if (!divergence.cycle)
    return;
  g_free(recorder->divergence);
  recorder->divergence = g_strdup_printf("in @%s, %s", function->name, divergence.message);
  Draft draft = start_draft(function, change);
  draft.step.name = g_intern_string(draft.cycle = divergence.cycle);
  draft.step.root = "";
  draft.step.first_index = draft.step.index;
  draft.step.fault_message = draft.message = divergence.message;
  // A pattern that misreports is retried for ever, which is the same fault over again.
  draft.step.fault = function->broke_contract ? FAULT_NONE : FAULT_NO_CONVERGENCE;
  if (function->snapshot && draft.step.fault) {
    set_pair(&draft, function, function->live);
    draft.step.before = draft.step.after;
  }
  deliver(recorder, function, &draft);
  function->stopped = true;
}

static bool record(Recorder *recorder, Watched *function, const Change *change) {
  Draft draft = start_draft(function, change);
  Snapshot *current = watched_current(function);
  if (current && recorder->options->skips_tidying && change->dying.ptr &&
      !step_kind_fires(change->kind) && !current->has_branches) {
    snapshot_absorb(current, change->dying);
    deliver(recorder, function, &draft);
    function->covered = ++function->steps;
    return true;
  }
  bool is_audited = change->claim != CLAIM_NONE && !change->dying.ptr &&
                    (change->claim != CLAIM_HEARD || change->kind == STEP_LICM);
  if (current && is_audited && !audit_claim(function, change, &draft))
    return true;
  if (draft.step.fault || is_due_a_pair(recorder, function, change->claim == CLAIM_NONE)) {
    if (!record_pair(recorder, function, change, &draft))
      return false;
  } else {
    deliver(recorder, function, &draft);
    function->steps++;
  }
  bool can_repeat = change->kind == STEP_PATTERN || change->kind == STEP_FOLD;
  if (can_repeat && !change->dying.ptr && !function->stopped)
    check_convergence(recorder, function, change);
  return true;
}

bool recorder_record(Recorder *recorder, Watched *function, const Change *change) {
  bool is_over = function->stopped || !function->live.ptr || record(recorder, function, change);
  if (is_over)
    tracker_forget_step(recorder->tracker);
  return is_over;
}

bool recorder_look(Recorder *recorder, Watched *function, const Change *change) {
  if (function->stopped || !function->snapshot || !function->live.ptr)
    return false;
  uint64_t fingerprint = function_fingerprint(function->live, (MlirOperation){NULL});
  if (fingerprint == function->fingerprint)
    return false;
  function->opaque = !recorder_record(recorder, function, change);
  if (!function->opaque)
    function->fingerprint = fingerprint;
  return true;
}

static void record_removal(Recorder *recorder, Watched *function, const Change *change) {
  Draft draft = start_draft(function, change);
  if (function->snapshot && !function->stopped) {
    draft.step.before = (Subject){function->snapshot->function, recorder->scope};
    deliver(recorder, function, &draft);
  }
  function->stopped = true;
}

void recorder_look_at_all(Recorder *recorder, const Change *change) {
  g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
  unsigned old_count = recorder->functions->len;
  for (unsigned i = 0; i < old_count; i++) {
    Watched *function = recorder->functions->pdata[i];
    function->live.ptr = NULL;
    g_hash_table_insert(by_name, function->name, function);
  }
  g_hash_table_remove_all(recorder->by_op);
  g_autoptr(GArray) found = functions_collect(recorder->scope);
  for (unsigned i = 0; i < found->len; i++) {
    NamedFunction *named = &g_array_index(found, NamedFunction, i);
    Watched *function = g_hash_table_lookup(by_name, named->name);
    if (function) {
      function->live = named->op;
      g_hash_table_insert(recorder->by_op, named->op.ptr, function);
    } else {
      watch(recorder, named);
    }
  }
  for (unsigned i = 0; i < old_count; i++) {
    Watched *function = recorder->functions->pdata[i];
    function->opaque = false;
    if (function->live.ptr)
      recorder_look(recorder, function, change);
    else
      record_removal(recorder, function, change);
  }
}

void recorder_settle(Recorder *recorder, Watched *function) {
  convergence_clear(&function->convergence);
  if (function->stopped || !function->snapshot || !function->live.ptr)
    return;
  if (!watched_current(function)) {
    recorder_record(recorder, function, &(Change){STEP_DEAD_CODE, "dead-code", "", CLAIM_NONE});
    return;
  }
  uint64_t fingerprint = function_fingerprint(function->live, (MlirOperation){NULL});
  if (fingerprint != function->fingerprint)
    recorder_record(recorder, function,
                    &(Change){STEP_PATTERN, "unknown-pattern", "", CLAIM_FAILURE});
  function->fingerprint = fingerprint;
}

BridgeCopy *recorder_hold_symbols(Recorder *recorder) {
  if (!recorder->options->observer.step)
    return NULL;
  BridgeCopy *copy = bridge_copy_new(recorder->scope);
  for (unsigned i = 0; i < recorder->functions->len; i++) {
    Watched *function = recorder->functions->pdata[i];
    if (function->live.ptr)
      function->symbols = bridge_copy_op(copy, mlirOperationGetParentOperation(function->live));
  }
  return copy;
}

void recorder_release_symbols(Recorder *recorder, BridgeCopy *copy) {
  for (unsigned i = 0; i < recorder->functions->len; i++)
    ((Watched *)recorder->functions->pdata[i])->symbols.ptr = NULL;
  bridge_copy_free(copy);
}
