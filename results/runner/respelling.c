// Some ops and types have no lowering, or none that runs on an ordinary machine. They are written
// as others that mean the same by MLIR's documentation, without a look at our own semantics.
#include "results/runner/respelling.h"

#include "core/error.h"
#include "core/ir.h"
#include "results/runner/harness.h"

static long long match_number(const GMatchInfo *match, const char *group) {
  g_autofree char *digits = g_match_info_fetch_named(match, group);
  return g_ascii_strtoll(digits, NULL, 10);
}

static gboolean fix_size(const GMatchInfo *match, GString *text, void *vscale) {
  long long size = match_number(match, "size"), factor = *(long long *)vscale;
  if (size)
    g_string_append_printf(text, "%lld", size * factor);
  else
    g_string_append_printf(text, "arith.constant %lld : index", factor);
  return false;
}

// The position of a scalable part is scaled like its size.
static gboolean fix_part(const GMatchInfo *match, GString *text, void *vscale) {
  g_autofree char *scalable = g_match_info_fetch_named(match, "scalable"),
                  *link = g_match_info_fetch_named(match, "link");
  long long factor = *scalable ? *(long long *)vscale : 1;
  long long position = match_number(match, "position") * factor;
  g_autofree char *form =
      strcmp(link, "into") == 0
          ? g_strdup_printf("vector.insert_strided_slice \\g<operands> {offsets = [%lld], strides ="
                            " [1]} : \\g<part> into \\g<whole>",
                            position)
          : g_strdup_printf("vector.extract_strided_slice \\g<operands> {offsets = [%lld], sizes ="
                            " [%lld], strides = [1]} : \\g<whole> to \\g<part>",
                            position, match_number(match, "size") * factor);
  g_autofree char *op = g_match_info_expand_references(match, form, NULL);
  g_string_append(text, op);
  return false;
}

static char *fix_vscale(const char *program, long long vscale, GError **error) {
  g_autoptr(GRegex) part = g_regex_new(
      "vector\\.scalable\\.\\w+ (?<operands>[^[\\n]*)\\[(?<position>\\d+)\\] : "
      "(?<part>vector<(?<scalable>\\[?)(?<size>\\d+)[^>]*>) (?<link>into|from) (?<whole>[^>]*>)",
      0, 0, NULL);
  g_autoptr(GRegex) scalable =
      g_regex_new("(?<=[<x])\\[(?<size>\\d+)\\](?=x)|vector\\.vscale()", 0, 0, NULL);
  g_autofree char *sliced = g_regex_replace_eval(part, program, -1, 0, 0, fix_part, &vscale, error);
  g_autofree char *fixed =
      sliced ? g_regex_replace_eval(scalable, sliced, -1, 0, 0, fix_size, &vscale, error) : NULL;
  if (fixed && vscale > 1 && strstr(program, "vector.constant_mask") &&
      strcmp(fixed, program) != 0) {
    g_set_error_literal(error, ASSAY_ERROR, ASSAY_ERROR_USAGE,
                        "a constant mask of a scalable vector has no fixed form");
    return NULL;
  }
  return g_steal_pointer(&fixed);
}

// A poison tensor, and flags on a cast, become something that refines them.
char *respell_text(const char *program, long long vscale, GError **error) {
  g_autoptr(GRegex) flags =
      g_regex_new("(arith\\.(?:ext|trunc)f [^:\\n]*) fastmath<[^>]*>", 0, 0, NULL);
  g_autoptr(GRegex) poison = g_regex_new("ub\\.poison( : tensor<[^?*>]*>)", 0, 0, NULL);
  g_autofree char *plain = g_regex_replace(flags, program, -1, 0, "\\1", 0, NULL);
  g_autofree char *defined = g_regex_replace(poison, plain, -1, 0, "tensor.empty()\\1", 0, NULL);
  return fix_vscale(defined, vscale, error);
}

// A gather or scatter moves elements between the `whole` tensor and its `slices`.
typedef struct {
  MlirType whole, indices, slices;
  char *whole_text, *indices_text, *slices_text;
  MlirAttribute axes;
  bool is_scatter;
  GString *sizes, *loops, *coordinates;                  // the ops before, of and inside the loops
  GString *dynamic_sizes, *batch, *in_whole, *in_slices; // lists of operands
  intptr_t depth;
} Movement;

static void list_add(GString *list, const char *prefix, intptr_t number) {
  g_string_append_printf(list, "%s%%%s%td", list->len ? ", " : "", prefix, number);
}

// Opens the loop over the next dimension of the slices, which is as long as `tensor` is in `axis`.
static intptr_t open_loop(Movement *movement, const char *tensor, const char *type, intptr_t axis) {
  intptr_t depth = movement->depth++;
  g_string_append_printf(movement->sizes,
                         "%%axis%td = arith.constant %td : index\n"
                         "%%size%td = tensor.dim %s, %%axis%td : %s\n",
                         depth, axis, depth, tensor, depth, type);
  g_string_append_printf(movement->loops,
                         "%%after%td = scf.for %%at%td = %%zero0 to %%size%td step %%one"
                         " iter_args(%%before%td = %%before%td) -> %s {\n",
                         depth, depth, depth, depth + 1, depth,
                         movement->is_scatter ? movement->whole_text : movement->slices_text);
  list_add(movement->in_slices, "at", depth);
  return depth;
}

static void plan_loops(Movement *movement) {
  intptr_t batch = mlirShapedTypeGetRank(movement->indices) - 1, listed = 0, dimension = 0;
  intptr_t rank = mlirShapedTypeGetRank(movement->whole);
  bool keeps_units = mlirShapedTypeGetRank(movement->slices) == batch + rank;
  bool casts = !mlirTypeIsAIndex(mlirShapedTypeGetElementType(movement->indices));
  g_autofree char *number = ir_type_text(mlirShapedTypeGetElementType(movement->indices));
  for (intptr_t axis = -batch; axis < rank; axis++) {
    if (axis >= 0 && listed < mlirDenseArrayGetNumElements(movement->axes) &&
        mlirDenseI64ArrayGetElement(movement->axes, listed) == axis) {
      g_string_append_printf(movement->coordinates,
                             "%%which%td = arith.constant %td : index\n"
                             "%%%s%td = tensor.extract %%indices[%s%s%%which%td] : %s\n",
                             axis, listed++, casts ? "number" : "place", axis, movement->batch->str,
                             batch ? ", " : "", axis, movement->indices_text);
      if (casts)
        g_string_append_printf(movement->coordinates,
                               "%%place%td = arith.index_cast %%number%td : %s to index\n", axis,
                               axis, number);
      list_add(movement->in_whole, "place", axis);
      if (keeps_units)
        list_add(movement->in_slices, "zero", 0);
      dimension += keeps_units;
      continue;
    }
    intptr_t depth = axis < 0
                         ? open_loop(movement, "%indices", movement->indices_text, axis + batch)
                         : open_loop(movement, "%whole", movement->whole_text, axis);
    list_add(axis < 0 ? movement->batch : movement->in_whole, "at", depth);
    if (mlirShapedTypeIsDynamicDim(movement->slices, dimension++))
      list_add(movement->dynamic_sizes, "size", depth);
  }
}

static char *write_function(Movement *movement, const char *name) {
  plan_loops(movement);
  const char *whole = movement->whole_text, *slices = movement->slices_text;
  bool scatters = movement->is_scatter;
  const char *moved = scatters ? whole : slices;
  GString *text = g_string_new(NULL);
  g_string_printf(text, "func.func private @%s(", name);
  if (scatters)
    g_string_append_printf(text, "%%slices: %s, ", slices);
  g_string_append_printf(text,
                         "%%whole: %s, %%indices: %s) -> %s {\n%%zero0 = arith.constant 0 : index\n"
                         "%%one = arith.constant 1 : index\n%s",
                         whole, movement->indices_text, moved, movement->sizes->str);
  if (scatters)
    g_string_append_printf(text, "%%before0 = bufferization.alloc_tensor() copy(%%whole) : %s\n",
                           whole);
  else
    g_string_append_printf(text, "%%before0 = tensor.empty(%s) : %s\n",
                           movement->dynamic_sizes->str, slices);
  g_string_append_printf(text,
                         "%s%s%%element = tensor.extract %s[%s] : %s\n"
                         "%%after%td = tensor.insert %%element into %%before%td[%s] : %s\n",
                         movement->loops->str, movement->coordinates->str,
                         scatters ? "%slices" : "%whole",
                         (scatters ? movement->in_slices : movement->in_whole)->str,
                         scatters ? slices : whole, movement->depth, movement->depth,
                         (scatters ? movement->in_whole : movement->in_slices)->str, moved);
  for (intptr_t depth = movement->depth; depth > 0; depth--)
    g_string_append_printf(text, "scf.yield %%after%td : %s\n}\n", depth, moved);
  g_string_append_printf(text, "return %%after0 : %s\n}\n", moved);
  return g_string_free(text, false);
}

static char *movement_function(MlirOperation op, const char *name) {
  bool is_scatter = ir_is(op, "tensor.scatter");
  MlirType whole = mlirValueGetType(mlirOperationGetOperand(op, is_scatter));
  MlirType indices = mlirValueGetType(mlirOperationGetOperand(op, is_scatter + 1));
  MlirType slices =
      mlirValueGetType(is_scatter ? mlirOperationGetOperand(op, 0) : mlirOperationGetResult(op, 0));
  g_autofree char *whole_text = ir_type_text(whole), *indices_text = ir_type_text(indices),
                  *slices_text = ir_type_text(slices);
  g_autoptr(GString) sizes = g_string_new(NULL), loops = g_string_new(NULL),
                     coordinates = g_string_new(NULL), dynamic_sizes = g_string_new(NULL),
                     batch = g_string_new(NULL), in_whole = g_string_new(NULL),
                     in_slices = g_string_new(NULL);
  MlirAttribute axes = ir_attribute(op, is_scatter ? "scatter_dims" : "gather_dims");
  return write_function(&(Movement){whole, indices, slices, whole_text, indices_text, slices_text,
                                    axes, is_scatter, sizes, loops, coordinates, dynamic_sizes,
                                    batch, in_whole, in_slices},
                        name);
}

static MlirWalkResult collect_movement(MlirOperation op, void *ops) {
  if (ir_is(op, "tensor.gather") || ir_is(op, "tensor.scatter"))
    g_ptr_array_add(ops, op.ptr);
  return MlirWalkResultAdvance;
}

void respell_ops(MlirOperation module) {
  g_autoptr(GPtrArray) ops = g_ptr_array_new();
  mlirOperationWalk(module, collect_movement, ops, MlirWalkPreOrder);
  for (unsigned index = 0; index < ops->len; index++) {
    MlirOperation op = {ops->pdata[index]};
    g_autofree char *name = g_strdup_printf("movement.%u", index);
    g_autofree char *text = movement_function(op, name);
    if (!harness_add_function(module, text))
      continue;
    MlirValue operands[3], result = mlirOperationGetResult(op, 0);
    intptr_t count = mlirOperationGetNumOperands(op);
    for (intptr_t place = 0; place < count; place++)
      operands[place] = mlirOperationGetOperand(op, place);
    MlirOperation call = harness_add_call(op, name, count, operands, mlirValueGetType(result));
    mlirValueReplaceAllUsesOfWith(result, mlirOperationGetResult(call, 0));
    mlirOperationDestroy(op);
  }
}
