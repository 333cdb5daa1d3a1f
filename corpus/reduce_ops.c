// Tries each edit at each op, on a copy of the best program.
#include "core/ir.h"
#include "corpus/reduce_edits.h"
#include "corpus/reduce_passes.h"

// An op's own printer may crash where an attribute that has a default is missing.
static char *generic_text(MlirOperation module) {
  GString *text = g_string_new(NULL);
  MlirOpPrintingFlags flags = mlirOpPrintingFlagsCreate();
  mlirOpPrintingFlagsPrintGenericOpForm(flags);
  mlirOperationPrintWithFlags(module, flags, ir_append, text);
  mlirOpPrintingFlagsDestroy(flags);
  return g_string_free(text, false);
}

typedef struct {
  Edit edit;
  unsigned (*count_options)(MlirOperation op);
} EditKind;

static bool offer_edit(Reduction *reduction, Edit edit, unsigned place, unsigned option,
                       bool sweeps) {
  if (!reduction_begin_edit(reduction, (uintptr_t)edit + sweeps, place * 65599 + option))
    return false;
  MlirOperation copy = mlirOperationClone(reduction_module(reduction));
  g_autoptr(GArray) ops = reduce_nested_ops(copy);
  g_array_append_vals(ops, &(MlirOperation){NULL}, 1);
  g_autofree char *text = NULL;
  if (edit(&g_array_index(ops, MlirOperation, place), option)) {
    edit_tidy(copy, sweeps);
    text = mlirOperationVerify(copy) ? generic_text(copy) : NULL;
  }
  mlirOperationDestroy(copy);
  return text && reduction_offer(reduction, text);
}

// A fault may need an op that nothing uses, so each edit is also tried without sweeping.
static bool try_edit(Reduction *reduction, Edit edit, unsigned place, unsigned option) {
  return offer_edit(reduction, edit, place, option, true) ||
         offer_edit(reduction, edit, place, option, false);
}

// There is none once the time is spent, as even passing over a large program takes long.
static MlirOperation op_at(const Reduction *reduction, unsigned place) {
  if (reduction_is_spent(reduction))
    return (MlirOperation){NULL};
  g_autoptr(GArray) ops = reduce_nested_ops(reduction_module(reduction));
  return place < ops->len ? g_array_index(ops, MlirOperation, place) : (MlirOperation){NULL};
}

static void try_everywhere(Reduction *reduction, const EditKind *kinds, size_t count) {
  for (const EditKind *kind = kinds; kind < kinds + count; kind++) {
    MlirOperation op;
    for (unsigned place = 0; (op = op_at(reduction, place)).ptr;) {
      bool taken = false;
      for (unsigned option = 0; !taken && option < kind->count_options(op); option++)
        taken = try_edit(reduction, kind->edit, place, option);
      place += !taken;
    }
  }
}

static unsigned once(MlirOperation op) { return edit_function_around(op).ptr != NULL; }
static unsigned zero_and_one(MlirOperation op) { return mlirOperationGetNumResults(op) ? 2 : 0; }
static unsigned each_operand(MlirOperation op) { return mlirOperationGetNumOperands(op); }
static unsigned each_result(MlirOperation op) { return mlirOperationGetNumResults(op); }
static unsigned each_region(MlirOperation op) { return mlirOperationGetNumRegions(op); }
static unsigned each_attribute(MlirOperation op) { return mlirOperationGetNumAttributes(op); }

static unsigned each_block(MlirOperation op) {
  unsigned count = 0;
  if (edit_has_body(op))
    for (MlirBlock block = ir_block(op, 0); block.ptr; block = mlirBlockGetNextInRegion(block))
      count++;
  return count;
}

static unsigned each_in_signature(MlirOperation op) {
  if (!edit_has_body(op))
    return 0;
  MlirType type = mlirTypeAttrGetValue(ir_attribute(op, "function_type"));
  return 1 + MAX(mlirFunctionTypeGetNumInputs(type), mlirFunctionTypeGetNumResults(type));
}

// Runs that halve in length take a large file down in a number of steps that is logarithmic.
static void erase_runs(Reduction *reduction) {
  g_autoptr(GArray) ops = reduce_nested_ops(reduction_module(reduction));
  for (unsigned length = ops->len / 2; length > 0; length /= 2)
    for (unsigned place = 0; op_at(reduction, place).ptr;)
      place += try_edit(reduction, edit_erase_run, place, length) ? 0 : length;
}

void reduce_ops(Reduction *reduction) {
  static const EditKind kinds[] = {
      {edit_drop_result, each_in_signature}, {edit_end_here, once},
      {edit_keep_block, each_block},         {edit_unwrap, each_region},
      {edit_bypass, each_operand},           {edit_make_constant, zero_and_one},
      {edit_drop_operand, each_operand},     {edit_drop_yielded, each_result},
      {edit_drop_attribute, each_attribute},
  };
  erase_runs(reduction);
  try_everywhere(reduction, kinds, G_N_ELEMENTS(kinds));
}

void reduce_signatures(Reduction *reduction) {
  static const EditKind kinds[] = {{edit_drop_arguments, each_in_signature},
                                   {edit_merge_argument, each_in_signature}};
  try_everywhere(reduction, kinds, G_N_ELEMENTS(kinds));
}
