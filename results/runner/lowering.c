// The pipeline leaves out canonicalization on purpose: the less that is
// optimised, the more a result says about what the ops mean.
#include "results/runner/lowering.h"

#include <mlir-c/Pass.h>

#include "core/error.h"
#include "core/ir.h"

#define FOR_EACH(name, action)                                                                     \
  "    %" name " = transform.structured.match ops{[\"linalg." name "\"]} in %root"                 \
  " : (!transform.any_op) -> !transform.op<\"linalg." name "\">\n"                                 \
  "    transform.foreach %" name " : !transform.op<\"linalg." name "\"> {\n"                       \
  "    ^bb0(%op: !transform.op<\"linalg." name "\">):\n      " action "\n    }\n"

// clang-format off
const char lowering_script[] =
    "module @lowering attributes {sym_visibility = \"private\", transform.with_named_sequence} {\n"
    "  transform.named_sequence @lower(%root: !transform.any_op {transform.readonly}) {\n"
    FOR_EACH("pack", "%0:3 = transform.structured.lower_pack %op {lowerPadLikeWithInsertSlice = false}"
        " : (!transform.op<\"linalg.pack\">) -> (!transform.op<\"tensor.pad\">,"
        " !transform.op<\"tensor.expand_shape\">, !transform.op<\"linalg.transpose\">)")
    FOR_EACH("unpack", "%0:4 = transform.structured.lower_unpack %op {lowerUnpadLikeWithExtractSlice = false}"
        " : (!transform.op<\"linalg.unpack\">) -> (!transform.op<\"tensor.empty\">,"
        " !transform.op<\"linalg.transpose\">, !transform.op<\"tensor.collapse_shape\">,"
        " !transform.op<\"tensor.extract_slice\">)")
    FOR_EACH("softmax", "%0 = transform.structured.decompose_interface %op"
        " : (!transform.op<\"linalg.softmax\">) -> !transform.any_op")
    "    %functions = transform.structured.match ops{[\"func.func\"]} in %root"
        " : (!transform.any_op) -> !transform.any_op\n"
    "    transform.apply_patterns to %functions {\n"
    "      transform.apply_patterns.vector.lower_scan\n"
    "      transform.apply_patterns.vector.lower_masked_transfers\n"
    "    } : !transform.any_op\n"
    "    transform.yield\n"
    "  }\n"
    "}\n";
// clang-format on

#define SMALL_FLOAT "f[468]E[0-9]M|tf32"

static const struct {
  const char *pass;
  const char *wanted; // a regular expression that the program must match, or null
} passes[] = {
    {"transform-interpreter{entry-point=lower}",
     "linalg\\.(pack|unpack|softmax)|vector\\.(scan|mask)"},
    {"symbol-dce"},
    {"convert-elementwise-to-linalg", "tensor<"},
    {"one-shot-bufferize{bufferize-function-boundaries"
     " allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map}",
     "tensor<"},
    {"convert-bufferization-to-memref", "tensor<|bufferization\\."},
    {"expand-realloc", "memref\\.realloc"},
    {"func.func(scf-forall-to-for)", "scf\\.forall"},
    {"convert-linalg-to-loops", "tensor<|linalg\\."},
    {"func.func(lower-vector-multi-reduction)", "vector\\.multi_reduction"},
    {"convert-vector-to-scf{full-unroll}", "vector\\.transfer"},
    {"memref-expand", "reshape|atomic"},
    {"expand-strided-metadata", "tensor<|memref<"},
    {"affine-expand-index-ops", "linearize"},
    {"lower-affine"},

    {"math-expand-ops{ops=clampf,rsqrt}", "math\\.(clampf|rsqrt)"},
    {"convert-math-to-apfloat", "math\\.is(inf|normal)|math\\..*(" SMALL_FLOAT ")"},
    {"math-extend-to-supported-types", "math\\..*(" SMALL_FLOAT ")"},
    {"convert-math-to-funcs", "math\\.[if]powi"},
    {"arith-expand", "ceildiv|floordiv|scaling_"},
    {"convert-arith-to-apfloat", SMALL_FLOAT "|scaling_"},
    {"convert-math-to-libm", "math\\.(a(sin|cos|tan)h|cbrt|expm1|log1p)|erf"},
    {"convert-vector-to-llvm{force-32bit-vector-indices=false}"},
    {"convert-scf-to-cf"},
    {"convert-to-llvm"},
    {"reconcile-unrealized-casts"},
};

char *lowering_pipeline(const char *program) {
  g_autoptr(GString) own = g_string_new(program);
  g_string_replace(own, lowering_script, "", 1);
  GString *pipeline = g_string_new("builtin.module(");
  for (size_t index = 0; index < G_N_ELEMENTS(passes); index++)
    if (!passes[index].wanted || g_regex_match_simple(passes[index].wanted, own->str, 0, 0))
      g_string_append_printf(pipeline, "%s,", passes[index].pass);
  pipeline->str[pipeline->len - 1] = ')';
  return g_string_free(pipeline, false);
}

static MlirWalkResult find_leftover(MlirOperation op, void *leftover) {
  if (g_str_has_prefix(ir_name(op), "llvm.") || ir_is(op, "builtin.module"))
    return MlirWalkResultAdvance;
  *(const char **)leftover = ir_name(op);
  // A cast is only the sign of some other op that was left.
  return ir_is(op, "builtin.unrealized_conversion_cast") ? MlirWalkResultAdvance
                                                         : MlirWalkResultInterrupt;
}

static bool run_passes(Session *session, MlirOperation module, const char *pipeline,
                       GError **error) {
  session_register_passes();
  MlirPassManager manager = mlirPassManagerCreate(session_context(session));
  g_autoptr(GString) complaint = g_string_new(NULL);
  bool lowered =
      mlirLogicalResultIsSuccess(mlirParsePassPipeline(
          mlirPassManagerGetAsOpPassManager(manager), ir_string(pipeline), ir_append, complaint)) &&
      mlirLogicalResultIsSuccess(mlirPassManagerRunOnOp(manager, module));
  mlirPassManagerDestroy(manager);
  if (!lowered)
    return session_fail(session, complaint->len ? complaint->str : "a pass failed", error);
  session_drop_diagnostics(session);
  const char *leftover = NULL;
  mlirOperationWalk(module, find_leftover, (void *)&leftover, MlirWalkPreOrder);
  if (leftover)
    g_set_error(error, ASSAY_ERROR, ASSAY_ERROR_ENVIRONMENT, "no pass lowers this %s", leftover);
  return !leftover;
}

MlirOperation lowering_run(Session *session, const char *program, GError **error) {
  g_autofree char *pipeline = lowering_pipeline(program);
  MlirOperation module = session_parse(session, program, strlen(program), "harness.mlir", error);
  if (!module.ptr || run_passes(session, module, pipeline, error))
    return module;
  mlirOperationDestroy(module);
  return (MlirOperation){NULL};
}
