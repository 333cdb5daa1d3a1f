// Values are printed exactly, element by element, with printf: the runner's own functions round.
#include "results/runner/harness.h"
#include "results/runner/writer.h"

#include "core/ir.h"

#define SIZES ", sizes:"
#define ELEMENTS ", elements:"

const char harness_declarations[] = "func.func private @put_text(!llvm.ptr)\n"
                                    "func.func private @put_elements()\n"
                                    "func.func private @put_line()\n"
                                    "func.func private @put_integer(i64)\n"
                                    "func.func private @put_wide(i64, i64)\n"
                                    "func.func private @put_float(f64)\n";

#define PUT(name, parameters, format, operands, types)                                             \
  "llvm.mlir.global private constant @" name "_format(\"" format "\\00\")\n"                       \
  "func.func private @" name "(" parameters ") {\n"                                                \
  "  %format = llvm.mlir.addressof @" name "_format : !llvm.ptr\n"                                 \
  "  %0 = llvm.call @printf(%format" operands ") vararg(!llvm.func<i32 (ptr, ...)>)"               \
  " : (!llvm.ptr" types ") -> i32\n  return\n}\n"

// clang-format off
const char harness_definitions[] =
    "llvm.func @printf(!llvm.ptr, ...) -> i32\n"
    PUT("put_text", "%text: !llvm.ptr", "%s" SIZES, ", %text", ", !llvm.ptr")
    PUT("put_elements", "", ELEMENTS, "", "")
    PUT("put_line", "", "\\0A", "", "")
    PUT("put_integer", "%value: i64", " %lld", ", %value", ", i64")
    PUT("put_wide", "%high: i64, %low: i64", " 0x%llx%016llx", ", %high, %low", ", i64, i64")
    PUT("put_float", "%value: f64", " %.17g", ", %value", ", f64");
// clang-format on

static const char *convert(Writer *writer, const char *op, const char *name, const char *from,
                           const char *to) {
  return strcmp(from, to) ? writer_op(writer, "%s %s : %s to %s", op, name, from, to) : name;
}

static void print_index(Writer *writer, const char *name) {
  name = convert(writer, "arith.index_cast", name, "index", "i64");
  g_string_append_printf(writer->body, "  func.call @put_integer(%s) : (i64) -> ()\n", name);
}

static void print_wide(Writer *writer, const char *name) {
  const char *low = convert(writer, "arith.trunci", name, "i128", "i64");
  const char *shift = writer_op(writer, "arith.constant 64 : i128");
  const char *high =
      convert(writer, "arith.trunci", writer_op(writer, "arith.shrui %s, %s : i128", name, shift),
              "i128", "i64");
  g_string_append_printf(writer->body, "  func.call @put_wide(%s, %s) : (i64, i64) -> ()\n", high,
                         low);
}

static bool print_scalar(Writer *writer, MlirType type, const char *name) {
  const char *spelled = writer_type(writer, type);
  unsigned width = mlirTypeIsAInteger(type) ? mlirIntegerTypeGetWidth(type) : 0;
  if (mlirTypeIsAIndex(type)) {
    print_index(writer, name);
  } else if (mlirTypeIsAFloat(type)) {
    if (!mlirTypeIsAF64(type)) // MLIR's emulation of the small floats cannot produce an f64
      name = convert(writer, "llvm.fpext", convert(writer, "arith.extf", name, spelled, "f32"),
                     "f32", "f64");
    g_string_append_printf(writer->body, "  func.call @put_float(%s) : (f64) -> ()\n", name);
  } else if (width > 64) {
    print_wide(writer, convert(writer, "arith.extsi", name, spelled, "i128"));
  } else if (width > 0) {
    name = convert(writer, width == 1 ? "arith.extui" : "arith.extsi", name, spelled, "i64");
    g_string_append_printf(writer->body, "  func.call @put_integer(%s) : (i64) -> ()\n", name);
  } else {
    return false;
  }
  return true;
}

static const char *size_of(Writer *writer, MlirType type, const char *name, intptr_t axis) {
  if (!mlirShapedTypeIsDynamicDim(type, axis))
    return writer_op(writer, "arith.constant %" G_GINT64_FORMAT " : index",
                     mlirShapedTypeGetDimSize(type, axis));
  const char *which = writer_op(writer, "arith.constant %td : index", axis);
  return writer_op(writer, "%s.dim %s, %s : %s", mlirTypeIsATensor(type) ? "tensor" : "memref",
                   name, which, writer_type(writer, type));
}

// Only the last position in a vector may be computed, so it is flattened first.
static MlirType flatten(Writer *writer, MlirType type, const char **name) {
  int64_t count = 1;
  for (intptr_t axis = 0; axis < mlirShapedTypeGetRank(type); axis++)
    count *= mlirShapedTypeGetDimSize(type, axis);
  MlirType flat = mlirVectorTypeGet(1, &count, mlirShapedTypeGetElementType(type));
  *name = convert(writer, "vector.shape_cast", *name, writer_type(writer, type),
                  writer_type(writer, flat));
  return flat;
}

static bool print_elements(Writer *writer, MlirType type, const char *name) {
  if (mlirTypeIsAVector(type) && mlirShapedTypeGetRank(type) > 1)
    type = flatten(writer, type, &name);
  const char *indices = "", *spelled = writer_type(writer, type);
  for (intptr_t axis = 0; axis < mlirShapedTypeGetRank(type); axis++) {
    const char *size = size_of(writer, type, name, axis);
    g_string_append_printf(writer->body, "  scf.for %%i%td = %%zero to %s step %%one {\n", axis,
                           size);
    indices = writer_format(writer, "%s%s%%i%td", indices, axis ? ", " : "", axis);
  }
  MlirType element = mlirShapedTypeGetElementType(type);
  if (mlirTypeIsAVector(type))
    name = writer_op(writer, "vector.extract %s[%s] : %s from %s", name, indices,
                     writer_type(writer, element), spelled);
  else
    name = writer_op(writer, "%s %s[%s] : %s",
                     mlirTypeIsATensor(type) ? "tensor.extract" : "memref.load", name, indices,
                     spelled);
  bool printed = print_scalar(writer, element, name);
  for (intptr_t axis = 0; axis < mlirShapedTypeGetRank(type); axis++)
    g_string_append(writer->body, "  }\n");
  return printed;
}

bool writer_print(Writer *writer, MlirType type, const char *name, const char *title) {
  bool shaped = mlirTypeIsAShaped(type);
  if (shaped && !mlirShapedTypeHasRank(type))
    return false;
  g_autofree char *plain = g_strdelimit(g_strdup(title), "\\\"\n", '_');
  const char *global = writer_format(writer, "@%s.title%u", writer->label, writer->names);
  g_string_append_printf(writer->globals, "llvm.mlir.global private constant %s(\"%s %s\\00\")\n",
                         global, writer->label, plain);
  const char *text = writer_op(writer, "llvm.mlir.addressof %s : !llvm.ptr", global);
  g_string_append_printf(writer->body, "  func.call @put_text(%s) : (!llvm.ptr) -> ()\n", text);
  for (intptr_t axis = 0; shaped && axis < mlirShapedTypeGetRank(type); axis++)
    print_index(writer, size_of(writer, type, name, axis));
  g_string_append(writer->body, "  func.call @put_elements() : () -> ()\n");
  bool printed = (shaped ? print_elements : print_scalar)(writer, type, name);
  g_string_append(writer->body, "  func.call @put_line() : () -> ()\n");
  return printed;
}

static json_t *read_words(const char *start, const char *end, bool as_integers) {
  g_autofree char *text = g_strstrip(g_strndup(start, end - start));
  g_auto(GStrv) words = g_strsplit(text, " ", -1);
  json_t *array = json_array();
  for (char **word = words; *word; word++)
    json_array_append_new(array, as_integers ? json_integer(g_ascii_strtoll(*word, NULL, 10))
                                             : json_string(*word));
  return array;
}

json_t *harness_read_output(const char *output) {
  json_t *values = json_array();
  g_auto(GStrv) lines = g_strsplit(output, "\n", -1);
  for (char **line = lines; *line; line++) {
    const char *sizes = strstr(*line, SIZES), *elements = sizes ? strstr(sizes, ELEMENTS) : NULL;
    if (elements)
      json_array_append_new(
          values,
          json_pack("{s:o, s:o}", "shape", read_words(sizes + strlen(SIZES), elements, true),
                    "values",
                    read_words(elements + strlen(ELEMENTS), strchr(elements, '\0'), false)));
  }
  return values;
}
