#include "results/runner/writer.h"

#include "core/ir.h"
#include "results/json.h"

enum { MAXIMUM_BUFFER_ELEMENTS = 1 << 20 };

static const char *keep(Writer *writer, char *text) {
  const char *kept = g_string_chunk_insert(writer->strings, text);
  g_free(text);
  return kept;
}

const char *writer_format(Writer *writer, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  return keep(writer, text);
}

const char *writer_type(Writer *writer, MlirType type) { return keep(writer, ir_type_text(type)); }

const char *writer_op(Writer *writer, const char *format, ...) {
  const char *name = writer_format(writer, "%%v%u", writer->names++);
  g_string_append_printf(writer->body, "  %s = ", name);
  va_list arguments;
  va_start(arguments, format);
  g_string_append_vprintf(writer->body, format, arguments);
  va_end(arguments);
  g_string_append_c(writer->body, '\n');
  return name;
}

// MLIR spells a float itself, since infinities and NaNs must be given by their bits.
static const char *literal(Writer *writer, MlirType type, const json_t *element) {
  const char *text = json_string_value(element);
  if (!text || strcmp(text, "poison") == 0)
    text = "0";
  if (mlirTypeIsAInteger(type) && mlirIntegerTypeGetWidth(type) == 1)
    return strcmp(text, "0") == 0 || strcmp(text, "false") == 0 ? "false" : "true";
  if (!mlirTypeIsAFloat(type))
    return text;
  char *spelled = ir_attribute_text(
      mlirFloatAttrDoubleGet(mlirTypeGetContext(type), type, g_ascii_strtod(text, NULL)));
  spelled[strcspn(spelled, " ")] = '\0';
  return keep(writer, spelled);
}

static json_int_t item(const json_t *array, size_t index) {
  return json_integer_value(json_array_get(array, index));
}

static void append_nested(Writer *writer, GString *text, MlirType element, const json_t *value,
                          size_t axis, size_t *next) {
  const json_t *shape = field_value(value, "shape");
  if (axis == json_array_size(shape)) {
    g_string_append(
        text, literal(writer, element, json_array_get(field_value(value, "values"), (*next)++)));
    return;
  }
  for (json_int_t index = 0; index < item(shape, axis); index++) {
    g_string_append(text, index ? ", " : "[");
    append_nested(writer, text, element, value, axis + 1, next);
  }
  g_string_append_c(text, ']');
}

static const char *dense(Writer *writer, MlirType element, const json_t *value) {
  GString *text = g_string_new("dense<");
  if (json_array_size(field_value(value, "values")))
    append_nested(writer, text, element, value, 0, &(size_t){0});
  return keep(writer, g_string_free(g_string_append_c(text, '>'), false));
}

// The integers of an array, each followed by `after` and with `between` between them.
static const char *join(Writer *writer, const json_t *array, const char *after,
                        const char *between) {
  GString *text = g_string_new(NULL);
  for (size_t index = 0; index < json_array_size(array); index++)
    g_string_append_printf(text, "%s%lld%s", index ? between : "", item(array, index), after);
  return keep(writer, g_string_free(text, false));
}

static const char *input_tensor(Writer *writer, MlirType type, const json_t *value) {
  MlirType element = mlirShapedTypeGetElementType(type);
  const char *exact =
      writer_format(writer, "tensor<%s%s>", join(writer, field_value(value, "shape"), "x", ""),
                    writer_type(writer, element));
  const char *name =
      writer_op(writer, "arith.constant %s : %s", dense(writer, element, value), exact);
  // A constant cannot be written, and would leave it to bufferization to see that it must be
  // copied.
  name = writer_op(writer, "bufferization.alloc_tensor() copy(%s) : %s", name, exact);
  if (mlirShapedTypeHasStaticShape(type))
    return name;
  return writer_op(writer, "tensor.cast %s : %s to %s", name, exact, writer_type(writer, type));
}

// The cells of a buffer that holds a memref's elements where its strides put them; null if it would
// be too large.
static json_t *lay_out(const json_t *value, const json_t *strides) {
  const json_t *shape = field_value(value, "shape"), *values = field_value(value, "values");
  json_auto_t *cells = json_pack("[s]", "0");
  for (size_t position = 0; position < json_array_size(values); position++) {
    double place = (double)field_integer(value, "offset");
    for (size_t axis = json_array_size(shape), rest = position; axis-- > 0;) {
      place += (double)(rest % item(shape, axis)) * (double)item(strides, axis);
      rest /= item(shape, axis);
    }
    if (place < 0 || place >= MAXIMUM_BUFFER_ELEMENTS)
      return NULL;
    while ((double)json_array_size(cells) <= place)
      json_array_append_new(cells, json_string("0"));
    json_array_set(cells, (size_t)place, json_array_get(values, position));
  }
  return json_pack("{s:[I], s:O}", "shape", (json_int_t)json_array_size(cells), "values", cells);
}

static json_t *strides_of(const json_t *value) {
  if (field_value(value, "strides"))
    return json_incref(field_value(value, "strides"));
  json_t *strides = json_array();
  const json_t *shape = field_value(value, "shape");
  json_int_t stride = 1;
  for (size_t axis = json_array_size(shape); axis-- > 0; stride *= item(shape, axis))
    json_array_insert_new(strides, 0, json_integer(stride));
  return strides;
}

// The buffer is allocated, not global, as the function may free it.
static const char *input_memref(Writer *writer, MlirType type, const json_t *value) {
  json_auto_t *strides = strides_of(value), *cells = lay_out(value, strides);
  if (!cells)
    return NULL;
  MlirType element = mlirShapedTypeGetElementType(type);
  MlirAttribute space = mlirTypeIsAMemRef(type) ? mlirMemRefTypeGetMemorySpace(type)
                                                : mlirUnrankedMemrefGetMemorySpace(type);
  const char *in_space =
      space.ptr ? writer_format(writer, ", %s", keep(writer, ir_attribute_text(space))) : "";
  const char *spelled = writer_type(writer, element), *steps = join(writer, strides, "", ", ");
  const char *flat =
      writer_format(writer, "%sx%s", join(writer, field_value(cells, "shape"), "", ""), spelled);
  const char *global = writer_format(writer, "@%s.input%u", writer->label, writer->names);
  g_string_append_printf(writer->globals,
                         "memref.global \"private\" constant %s : memref<%s> = %s\n", global, flat,
                         dense(writer, element, cells));
  const char *contents = writer_op(writer, "memref.get_global %s : memref<%s>", global, flat);
  const char *buffer =
      writer_op(writer, "memref.alloc() {alignment = 1024} : memref<%s%s>", flat, in_space);
  g_string_append_printf(writer->body, "  memref.copy %s, %s : memref<%s> to memref<%s%s>\n",
                         contents, buffer, flat, flat, in_space);
  const json_t *shape = field_value(value, "shape");
  json_int_t offset = field_integer(value, "offset");
  const char *exact = writer_format(writer, "memref<%s%s, strided<[%s], offset: %lld>%s>",
                                    join(writer, shape, "x", ""), spelled, steps, offset, in_space);
  const char *view =
      writer_op(writer,
                "memref.reinterpret_cast %s to offset: [%lld], sizes: [%s], strides: [%s] : "
                "memref<%s%s> to %s",
                buffer, offset, join(writer, shape, "", ", "), steps, flat, in_space, exact);
  return writer_op(writer, "memref.cast %s : %s to %s", view, exact, writer_type(writer, type));
}

const char *writer_input(Writer *writer, MlirType type, const json_t *value) {
  const json_t *values = field_value(value, "values");
  if (!values)
    return NULL;
  if (mlirTypeIsAMemRef(type) || mlirTypeIsAUnrankedMemRef(type))
    return input_memref(writer, type, value);
  if (mlirTypeIsATensor(type))
    return input_tensor(writer, type, value);
  if (mlirTypeIsAVector(type))
    return writer_op(writer, "arith.constant %s : %s",
                     dense(writer, mlirShapedTypeGetElementType(type), value),
                     writer_type(writer, type));
  const char *text = literal(writer, type, json_array_get(values, 0));
  if (g_ascii_isalpha(*text))
    return writer_op(writer, "arith.constant %s", text);
  return writer_op(writer, "arith.constant %s : %s", text, writer_type(writer, type));
}
