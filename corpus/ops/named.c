// Linalg's named ops. Each is a row with its signature (see nest.h).
#include "corpus/ops/nest.h"

#include <string.h>

enum {
  ARITY = 3,      // of an elementwise op
  CASTS = 4,      // the inputs may have another element type
  SIGNEDNESS = 8, // and a `cast` attribute says how they are converted
  MAPS = 16,      // the indexing maps may be given
  STRIDED = 32,   // it has strides and dilations
  FREE_MAPS = 64, // the indexing maps must be given
};

Value *end_named(Builder *b, Value *result) {
  if (result->type.kind == KIND_TENSOR)
    emit(b, " -> $t", result);
  return end_update(b, result);
}

static Value *finish_named(Builder *b, Value *result, const Values *inputs, const Values *outputs) {
  emit(b, " ins($U) outs($U)", inputs, outputs);
  return end_named(b, result);
}

// Transposes and broadcasts inputs; returns whether the maps are then to be written.
static bool vary_maps(Builder *b, Nest *nest, bool keep_batch) {
  if (!chance(b, EVEN))
    return false;
  for (int i = 0; i < nest->inputs; i++) {
    Access *access = &nest->accesses[i], old = *access;
    if (keep_batch && chance(b, EVEN)) {
      access->subscripts[old.rank - 1] = old.subscripts[old.rank - 2];
      access->subscripts[old.rank - 2] = old.subscripts[old.rank - 1];
    } else if (keep_batch && (i == 0 || nest->accesses[0].rank > 1) && chance(b, CORNER)) {
      *access = (Access){.rank = 1, .subscripts = {plain_subscript(nest->loops - 1)}};
    } else if (!keep_batch && chance(b, EVEN)) {
      nest_permute_access(b, access);
    }
  }
  return true;
}

static void draw_named_elements(Builder *b, const Request *request, const Nest *nest,
                                Element *elements) {
  const Recipe *recipe = request->recipe;
  Element own = request->type.element;
  Element other = recipe->variant & CASTS && chance(b, CORNER)
                      ? draw_element(b, recipe->gives & OF_NUMBER)
                      : own;
  // Linalg knows no conversion between floats of one width.
  if (other > INDEX && own > INDEX && element_width(other) == element_width(own))
    other = own;
  bool anchored_input = nest->anchor >= 0 && nest->anchor < nest->inputs;
  for (int i = 0; i < nest->count; i++)
    elements[i] = (i < nest->inputs) == anchored_input ? own : other;
}

static Value *write_signature(Builder *b, const Request *request) {
  unsigned variant = request->recipe->variant;
  const char *signature =
      request->recipe->text ? request->recipe->text : draw_contraction_signature(b);
  Nest nest = signature[0] == ',' ? elementwise_nest(request->type.rank, 1)
                                  : nest_parse(b, signature, variant & STRIDED);
  bool maps = variant & (MAPS | FREE_MAPS) && vary_maps(b, &nest, variant & MAPS);
  if (!nest_bind(b, &nest, request))
    return NULL;
  Element elements[MAXIMUM_OPERANDS];
  Values inputs, outputs;
  draw_named_elements(b, request, &nest, elements);
  nest_operands(b, &nest, request->type.kind, elements, &inputs, &outputs);
  Value *result = begin_update(b, outputs.at[0]);
  emit(b, "$s ", request->name);
  if (maps || variant & FREE_MAPS)
    emit_indexing_maps(b, &nest);
  if (variant & SIGNEDNESS && chance(b, CORNER))
    emit(b, " {cast = #linalg.type_fn<cast_unsigned>}");
  if (variant & STRIDED)
    emit(b, "{strides = dense<$L> : tensor<$dxi64>, dilations = dense<$L> : tensor<$dxi64>}",
         nest.windows, nest.strides, nest.windows, nest.windows, nest.dilations, nest.windows);
  return finish_named(b, result, &inputs, &outputs);
}

static Value *emit_elementwise(Builder *b, const Request *request, Nest *nest, const char *kind,
                               bool maps) {
  if (!nest_bind(b, nest, request))
    return NULL;
  Element element = request->type.element,
          elements[] = {nest->inputs == 3 ? I1 : element, element, element, element};
  Values inputs, outputs;
  nest_operands(b, nest, request->type.kind, elements, &inputs, &outputs);
  Value *result = begin_update(b, outputs.at[0]);
  emit(b, kind ? "$s kind=#linalg.elementwise_kind<$s> " : "$s", request->name, kind);
  if (maps)
    emit_indexing_maps(b, nest);
  return finish_named(b, result, &inputs, &outputs);
}

static Value *write_elementwise(Builder *b, const Request *request) {
  Nest nest = elementwise_nest(request->type.rank, (int)(request->recipe->variant & ARITY));
  return emit_elementwise(b, request, &nest, NULL, false);
}

static Value *write_elementwise_kind(Builder *b, const Request *request) {
  // Floats take all but the last three; integers all but the unary ones and powf.
  static const char *const kinds[] = {
      "exp",        "log",        "abs",        "ceil",         "floor",        "negf",
      "reciprocal", "round",      "sqrt",       "rsqrt",        "square",       "tanh",
      "erf",        "powf",       "select",     "add",          "sub",          "mul",
      "div",        "max_signed", "min_signed", "div_unsigned", "max_unsigned", "min_unsigned"};
  enum { POWER = 13, SELECT = 14, COUNT = G_N_ELEMENTS(kinds) };
  int kind = element_class(request->type.element) == CLASS_FLOAT
                 ? pick(b, COUNT - 3)
                 : pick_between(b, SELECT, COUNT - 1);
  Nest nest = elementwise_nest(request->type.rank, kind < POWER ? 1 : kind == SELECT ? 3 : 2);
  bool maps = vary_maps(b, &nest, false);
  if (maps && chance(b, EVEN))
    nest_project_access(b, &nest.accesses[pick(b, nest.inputs)]);
  return emit_elementwise(b, request, &nest, kinds[kind], maps);
}

static Value *write_softmax(Builder *b, const Request *request) {
  Value *source = operand(b, &request->type);
  Type type = type_as(request->type.kind, &source->type);
  Values inputs = {1, {source}}, outputs = {1, {updated_operand(b, &type, source)}};
  Value *result = begin_update(b, outputs.at[0]);
  emit(b, "linalg.softmax dimension($d)", pick(b, type.rank));
  return finish_named(b, result, &inputs, &outputs);
}

static Value *write_random_fill(Builder *b, const Request *request) {
  Values inputs = {0};
  for (int i = 0; i < 3; i++)
    values_add(&inputs, scalar_operand(b, i < 2 ? F64 : I32));
  Values outputs = {1, {destination_operand(b, &request->type)}};
  Value *result = begin_update(b, outputs.at[0]);
  emit(b, "linalg.fill_rng_2d");
  return finish_named(b, result, &inputs, &outputs);
}

#define NUMBERS SHAPED | OF_NUMBER, SHAPED | OF_NUMBER
#define INTEGERS SHAPED | OF_INTEGER, SHAPED | OF_INTEGER
#define REALS SHAPED | OF_FLOAT, SHAPED | OF_FLOAT
#define CONTRACTION(name, variant, signature)                                                      \
  {"linalg." name, write_signature, NUMBERS, CASTS | (variant), signature}

// The rows with a signature come first.
enum { CONTRACTIONS = 8 };
const Recipe named_recipes[] = {
    CONTRACTION("matmul", SIGNEDNESS | MAPS, "ik,kj,ij"),
    CONTRACTION("batch_matmul", SIGNEDNESS | MAPS, "bik,bkj,bij"),
    CONTRACTION("matvec", 0, "ik,k,i"),
    CONTRACTION("vecmat", 0, "k,kj,j"),
    CONTRACTION("dot", 0, "k,k,"),
    CONTRACTION("batch_matvec", 0, "bik,bk,bi"),
    CONTRACTION("batch_vecmat", 0, "bk,bkj,bj"),
    CONTRACTION("batch_reduce_matmul", SIGNEDNESS | MAPS, "bijk:bik,bkj,ij"),
    CONTRACTION("mmt4d", 0, "ikpr,jkqr,ijpq"),
    CONTRACTION("batch_mmt4d", 0, "bikpr,bjkqr,bijpq"),
    CONTRACTION("contract", SIGNEDNESS | FREE_MAPS, NULL),
    CONTRACTION("copy", SIGNEDNESS, ","),
    {"linalg.quantized_matmul", write_signature, INTEGERS, CASTS, "ik,kj,.,.,ij"},
    {"linalg.quantized_batch_matmul", write_signature, INTEGERS, CASTS, "bik,bkj,.,.,bij"},
    {"linalg.abs linalg.ceil linalg.erf linalg.exp linalg.floor linalg.log linalg.negf "
     "linalg.reciprocal linalg.round linalg.rsqrt linalg.sqrt linalg.square linalg.tanh",
     write_elementwise, REALS, 1},
    {"linalg.add linalg.sub linalg.mul linalg.div linalg.max linalg.min", write_elementwise,
     NUMBERS, 2},
    {"linalg.div_unsigned", write_elementwise, INTEGERS, 2},
    {"linalg.powf", write_elementwise, REALS, 2},
    {"linalg.select", write_elementwise, NUMBERS, 3},
    {"linalg.elementwise", write_elementwise_kind, NUMBERS},
    {"linalg.softmax", write_softmax, REALS, .minimum_rank = 1},
    {"linalg.fill_rng_2d", write_random_fill, NUMBERS, .minimum_rank = 2, .maximum_rank = 2},
    {0}};

#define WINDOWED(names, signature) {names, write_signature, NUMBERS, CASTS | STRIDED, signature}
#define INTEGRAL(names, signature) {names, write_signature, INTEGERS, CASTS | STRIDED, signature}

const Recipe convolution_recipes[] = {
    CONTRACTION("conv_1d", 0, "W,z,w"),
    CONTRACTION("conv_2d", 0, "HW,yz,hw"),
    CONTRACTION("conv_3d", 0, "DHW,xyz,dhw"),
    WINDOWED("linalg.conv_1d_nwc_wcf", "nWc,zcf,nwf"),
    WINDOWED("linalg.conv_1d_ncw_fcw", "ncW,fcz,nfw"),
    WINDOWED("linalg.conv_2d_nhwc_hwcf", "nHWc,yzcf,nhwf"),
    INTEGRAL("linalg.conv_2d_nhwc_hwcf_q", "nHWc,yzcf,.,.,nhwf"),
    WINDOWED("linalg.conv_2d_nhwc_fhwc", "nHWc,fyzc,nhwf"),
    INTEGRAL("linalg.conv_2d_nhwc_fhwc_q", "nHWc,fyzc,.,.,nhwf"),
    WINDOWED("linalg.conv_2d_nchw_fchw", "ncHW,fcyz,nfhw"),
    INTEGRAL("linalg.conv_2d_nchw_fchw_q", "ncHW,fcyz,.,.,nfhw"),
    WINDOWED("linalg.conv_2d_ngchw_fgchw", "ngcHW,fgcyz,ngfhw"),
    WINDOWED("linalg.conv_2d_ngchw_gfchw", "ngcHW,gfcyz,ngfhw"),
    INTEGRAL("linalg.conv_2d_ngchw_gfchw_q", "ngcHW,gfcyz,.,.,ngfhw"),
    WINDOWED("linalg.conv_2d_nhwgc_gfhwc", "nHWgc,gfyzc,nhwgf"),
    INTEGRAL("linalg.conv_2d_nhwgc_gfhwc_q", "nHWgc,gfyzc,.,.,nhwgf"),
    WINDOWED("linalg.conv_3d_ndhwc_dhwcf", "nDHWc,xyzcf,ndhwf"),
    INTEGRAL("linalg.conv_3d_ndhwc_dhwcf_q", "nDHWc,xyzcf,.,.,ndhwf"),
    WINDOWED("linalg.conv_3d_ncdhw_fcdhw", "ncDHW,fcxyz,nfdhw"),
    WINDOWED("linalg.depthwise_conv_1d_nwc_wc", "nWc,zc,nwc"),
    WINDOWED("linalg.depthwise_conv_1d_ncw_cw", "ncW,cz,ncw"),
    WINDOWED("linalg.depthwise_conv_1d_nwc_wcm", "nWc,zcm,nwcm"),
    WINDOWED("linalg.depthwise_conv_2d_nhwc_hwc", "nHWc,yzc,nhwc"),
    INTEGRAL("linalg.depthwise_conv_2d_nhwc_hwc_q", "nHWc,yzc,.,.,nhwc"),
    WINDOWED("linalg.depthwise_conv_2d_nchw_chw", "ncHW,cyz,nchw"),
    WINDOWED("linalg.depthwise_conv_2d_nhwc_hwcm", "nHWc,yzcm,nhwcm"),
    INTEGRAL("linalg.depthwise_conv_2d_nhwc_hwcm_q", "nHWc,yzcm,.,.,nhwcm"),
    WINDOWED("linalg.depthwise_conv_3d_ndhwc_dhwc", "nDHWc,xyzc,ndhwc"),
    WINDOWED("linalg.depthwise_conv_3d_ncdhw_cdhw", "ncDHW,cxyz,ncdhw"),
    WINDOWED("linalg.depthwise_conv_3d_ndhwc_dhwcm", "nDHWc,xyzcm,ndhwcm"),
    WINDOWED("linalg.pooling_nwc_sum linalg.pooling_nwc_max linalg.pooling_nwc_min", "nWc,z,nwc"),
    INTEGRAL("linalg.pooling_nwc_max_unsigned linalg.pooling_nwc_min_unsigned", "nWc,z,nwc"),
    WINDOWED("linalg.pooling_ncw_sum linalg.pooling_ncw_max", "ncW,z,ncw"),
    WINDOWED("linalg.pooling_nhwc_sum linalg.pooling_nhwc_max linalg.pooling_nhwc_min",
             "nHWc,yz,nhwc"),
    INTEGRAL("linalg.pooling_nhwc_max_unsigned linalg.pooling_nhwc_min_unsigned", "nHWc,yz,nhwc"),
    WINDOWED("linalg.pooling_nchw_sum linalg.pooling_nchw_max", "ncHW,yz,nchw"),
    WINDOWED("linalg.pooling_ndhwc_sum linalg.pooling_ndhwc_max linalg.pooling_ndhwc_min",
             "nDHWc,xyz,ndhwc"),
    {0}};

const char *draw_contraction_signature(Builder *b) {
  // Matrix products have by far the most patterns.
  return named_recipes[chance(b, EVEN) ? pick(b, CONTRACTIONS) : 0].text;
}

const char *draw_signature(Builder *b, bool *strided) {
  if (!(*strided = chance(b, OFTEN)))
    return draw_contraction_signature(b);
  return convolution_recipes[pick(b, G_N_ELEMENTS(convolution_recipes) - 1)].text;
}
