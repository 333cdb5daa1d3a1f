// Records are found by address, which is never followed: the op may be gone. A new op can take the
// address of an erased one, so a record says whether it is of an op from before the step.
#include "core/snapshot.h"

#include "core/ir.h"

typedef struct {
  MlirOperation op;
  const char *name;
  uint64_t fingerprint;
  bool created, modified, moved, erased; // as announced since the snapshot
  bool absorbed;                         // erased by an earlier step
  bool vanished;                         // erased in silence, as its address was reused
  bool seen;                             // by the audit in progress
} Record;

// Up to this many records, a search is quicker than a table.
enum { FEW_RECORDS = 64 };

static Record *record_at(const Snapshot *snapshot, unsigned place) {
  return &g_array_index(snapshot->records, Record, place - 1);
}

static Record *find_record(const Snapshot *snapshot, MlirOperation op) {
  unsigned place = snapshot->places
                       ? GPOINTER_TO_UINT(g_hash_table_lookup(snapshot->places, op.ptr))
                       : snapshot->records->len;
  while (place && record_at(snapshot, place)->op.ptr != op.ptr)
    place--;
  return place && !record_at(snapshot, place)->erased ? record_at(snapshot, place) : NULL;
}

static void add_record(Snapshot *snapshot, MlirOperation op, bool created) {
  Record record = {op, ir_name(op), created ? 0 : bridge_op_fingerprint(op), created};
  unsigned count = g_array_append_val(snapshot->records, record)->len;
  if (count <= FEW_RECORDS)
    return;
  unsigned first = snapshot->places ? count : 1;
  if (!snapshot->places)
    snapshot->places = g_hash_table_new(NULL, NULL);
  for (unsigned place = first; place <= count; place++)
    g_hash_table_insert(snapshot->places, record_at(snapshot, place)->op.ptr,
                        GUINT_TO_POINTER(place));
}

static void record_tree(Snapshot *snapshot, MlirOperation op, MlirOperation dying) {
  add_record(snapshot, op, false);
  IR_FOR_EACH_BLOCK(block, op) {
    snapshot->has_branches |= mlirBlockGetNextInRegion(block).ptr != NULL;
    IR_FOR_EACH_OP(inner, block)
      if (inner.ptr != dying.ptr)
        record_tree(snapshot, inner, dying);
  }
}

Snapshot *snapshot_take(MlirOperation function, MlirOperation dying) {
  Snapshot *snapshot = g_new0(Snapshot, 1);
  snapshot->copy = bridge_copy_new(function);
  snapshot->function = bridge_copy_op(snapshot->copy, function);
  if (dying.ptr)
    bridge_copy_erase(snapshot->copy, dying);
  snapshot->records = g_array_sized_new(false, false, sizeof(Record), 24);
  record_tree(snapshot, function, dying);
  snapshot->op_count = snapshot->records->len;
  return snapshot;
}

void snapshot_free(Snapshot *snapshot) {
  if (!snapshot)
    return;
  bridge_copy_free(snapshot->copy);
  g_array_unref(snapshot->records);
  g_clear_pointer(&snapshot->places, g_hash_table_unref);
  g_free(snapshot);
}

void snapshot_note_inserted(Snapshot *snapshot, MlirOperation op, bool moved) {
  Record *record = find_record(snapshot, op);
  // An op that was taken out and put back comes as a new one, but is still the same.
  if (record && (moved || record->created || record->name == ir_name(op))) {
    record->moved = record->modified = true;
    return;
  }
  if (record)
    record->vanished = true;
  add_record(snapshot, op, true);
}

void snapshot_note_modified(Snapshot *snapshot, MlirOperation op) {
  Record *record = find_record(snapshot, op);
  if (record)
    record->modified = true;
}

void snapshot_note_erased(Snapshot *snapshot, MlirOperation op) {
  Record *record = find_record(snapshot, op);
  if (record)
    record->erased = true;
}

MlirOperation snapshot_copy_of(const Snapshot *snapshot, MlirOperation op) {
  const Record *record = find_record(snapshot, op);
  return record && !record->created ? bridge_copy_op(snapshot->copy, op) : (MlirOperation){NULL};
}

bool snapshot_op_changed_silently(const Snapshot *snapshot, MlirOperation op) {
  const Record *record = find_record(snapshot, op);
  return record && !record->created && !record->modified &&
         record->fingerprint != bridge_op_fingerprint(op);
}

// A merged constant is still in use in the copy and stays there, which means the same.
void snapshot_absorb(Snapshot *snapshot, MlirOperation dying) {
  bridge_copy_erase(snapshot->copy, dying);
  for (unsigned i = 0; i < snapshot->records->len; i++) {
    Record *record = &g_array_index(snapshot->records, Record, i);
    if (record->modified && !record->erased)
      record->fingerprint = bridge_op_fingerprint(record->op);
    record->modified = false;
    record->absorbed = record->erased;
  }
}

// Builders fill the regions of a new op without telling the listener, so only an op that is put
// straight into an old one counts as created in silence.
static void audit_tree(Snapshot *snapshot, MlirOperation op, bool parent_is_old, Audit *audit) {
  Record *record = find_record(snapshot, op);
  bool is_old = record && !record->created;
  if (record)
    record->seen = true;
  if (!record && parent_is_old)
    audit->created = ir_name(op);
  bool differs = is_old && record->fingerprint != bridge_op_fingerprint(op);
  if (differs && !record->modified)
    audit->modified = ir_name(op);
  audit->changed |= !is_old || differs || record->moved;
  IR_FOR_EACH_BLOCK(block, op)
    IR_FOR_EACH_OP(inner, block)
      audit_tree(snapshot, inner, is_old && !record->modified, audit);
}

Audit snapshot_audit(Snapshot *snapshot, MlirOperation function) {
  Audit audit = {0};
  audit_tree(snapshot, function, false, &audit);
  for (unsigned i = 0; i < snapshot->op_count; i++) {
    Record *record = &g_array_index(snapshot->records, Record, i);
    if (record->vanished || (!record->seen && !record->erased))
      audit.erased = record->name;
    audit.changed |= !record->seen && !record->absorbed;
    record->seen = false;
  }
  return audit;
}

static uint64_t mix(uint64_t hash, uint64_t part) {
  hash = (hash ^ part) * 0x9e3779b97f4a7c15;
  return hash ^ hash >> 32;
}

uint64_t function_fingerprint(MlirOperation function, MlirOperation dying) {
  uint64_t hash = mix(bridge_op_fingerprint(function), (uintptr_t)function.ptr);
  hash = mix(hash, (uintptr_t)mlirOperationGetLocation(function).ptr);
  IR_FOR_EACH_BLOCK(block, function) {
    hash = mix(hash, (uintptr_t)block.ptr);
    for (intptr_t i = 0; i < mlirBlockGetNumArguments(block); i++) {
      MlirValue argument = mlirBlockGetArgument(block, i);
      hash = mix(mix(hash, (uintptr_t)argument.ptr), (uintptr_t)mlirValueGetType(argument).ptr);
    }
    IR_FOR_EACH_OP(inner, block)
      if (inner.ptr != dying.ptr)
        hash = mix(hash, function_fingerprint(inner, dying));
  }
  return hash;
}
