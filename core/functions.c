#include "core/functions.h"

#include "core/ir.h"

static bool is_function(MlirOperation op) {
  return g_str_has_suffix(ir_name(op), ".func") && mlirOperationGetNumRegions(op) == 1 &&
         ir_symbol_name(op);
}

static void prepend_scopes(GString *name, MlirOperation op) {
  for (MlirOperation outer; (outer = mlirOperationGetParentOperation(op)).ptr; op = outer)
    if (ir_symbol_name(op))
      g_string_prepend(g_string_prepend(name, *name->str ? "::" : ""), ir_symbol_name(op));
}

static MlirWalkResult collect(MlirOperation op, void *functions) {
  if (!is_function(op))
    return MlirWalkResultAdvance;
  if (ir_block(op, 0).ptr) {
    GString *name = g_string_new(ir_symbol_name(op));
    if (mlirOperationGetParentOperation(op).ptr)
      prepend_scopes(name, mlirOperationGetParentOperation(op));
    NamedFunction function = {g_string_free(name, false), op};
    g_array_append_val(functions, function);
  }
  return MlirWalkResultSkip;
}

// Modules without names can hold functions of the same name.
static void number_repeats(GArray *functions) {
  g_autoptr(GHashTable) counts = g_hash_table_new(g_str_hash, g_str_equal);
  for (unsigned i = 0; i < functions->len; i++) {
    char **name = &g_array_index(functions, NamedFunction, i).name;
    void *first, *count;
    if (!g_hash_table_lookup_extended(counts, *name, &first, &count))
      first = *name;
    g_hash_table_insert(counts, first, GUINT_TO_POINTER(GPOINTER_TO_UINT(count) + 1));
    if (count) {
      g_free(*name);
      *name = g_strdup_printf("%s#%u", (char *)first, GPOINTER_TO_UINT(count) + 1);
    }
  }
}

static void clear_function(void *function) { g_free(((NamedFunction *)function)->name); }

GArray *functions_collect(MlirOperation scope) {
  GArray *functions = g_array_new(false, false, sizeof(NamedFunction));
  g_array_set_clear_func(functions, clear_function);
  mlirOperationWalk(scope, collect, functions, MlirWalkPreOrder);
  if (functions->len > 1)
    number_repeats(functions);
  return functions;
}

void function_drop_body(MlirOperation function) {
  MlirRegion empty = mlirRegionCreate();
  mlirRegionTakeBody(mlirOperationGetRegion(function, 0), empty);
  mlirRegionDestroy(empty);
  mlirOperationSetAttributeByName(
      function, ir_string("sym_visibility"),
      mlirStringAttrGet(mlirOperationGetContext(function), ir_string("private")));
}

static MlirWalkResult find_call(MlirOperation op, void *wanted) {
  MlirAttribute callee = ir_attribute(op, "callee");
  if (!callee.ptr || !mlirAttributeEqual(callee, *(MlirAttribute *)wanted))
    return MlirWalkResultAdvance;
  ((MlirAttribute *)wanted)->ptr = NULL;
  return MlirWalkResultInterrupt;
}

bool function_is_internal(MlirOperation function, MlirOperation module) {
  MlirAttribute visibility = ir_attribute(function, "sym_visibility");
  if (!visibility.ptr ||
      !mlirStringRefEqual(mlirStringAttrGetValue(visibility), ir_string("private")))
    return false;
  MlirAttribute wanted = mlirFlatSymbolRefAttrGet(mlirOperationGetContext(function),
                                                  ir_string(ir_symbol_name(function)));
  mlirOperationWalk(module, find_call, &wanted, MlirWalkPreOrder);
  return !wanted.ptr;
}
