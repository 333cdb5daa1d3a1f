// A plugin in C with an op of its own, `toy.distance`: how far apart two unsigned bytes are. It has
// one right lowering of the op and one faulty one.
//
//   mlir-assay check input.mlir --load ./toy.so --patterns toy_right
//   mlir-assay fuzz --load ./toy.so --patterns toy_faulty --time 5s
//   mlir-assay prove --load ./toy.so toy_right --time 5s
#include <mlir-assay.h>

static MlirValue binary(const AssayMatch *match, const char *name, MlirValue left,
                        MlirValue right) {
  MlirOperationState state = mlirOperationStateGet(mlirStringRefCreateFromCString(name),
                                                   mlirOperationGetLocation(match->op));
  mlirOperationStateAddOperands(&state, 2, (MlirValue[]){left, right});
  mlirOperationStateAddResults(&state, 1, (MlirType[]){mlirValueGetType(left)});
  MlirOperation op = mlirRewriterBaseInsert(match->rewriter, mlirOperationCreate(&state));
  return mlirOperationGetResult(op, 0);
}

static bool replace(const AssayMatch *match, const char *name, MlirValue left, MlirValue right) {
  MlirValue result = binary(match, name, left, right);
  mlirRewriterBaseReplaceOpWithValues(match->rewriter, match->op, 1, &result);
  return true;
}

// What the op means: the larger less the smaller.
static bool expand_distance(const AssayMatch *match) {
  MlirValue a = mlirOperationGetOperand(match->op, 0), b = mlirOperationGetOperand(match->op, 1);
  MlirValue larger = binary(match, "arith.maxui", a, b);
  return replace(match, "arith.subi", larger, binary(match, "arith.minui", a, b));
}

// Right: one of the two differences is zero.
static bool lower_by_or(const AssayMatch *match) {
  if (!match->allows(match, match->op, 0))
    return match->fail(match, "the control function says no");
  MlirValue a = mlirOperationGetOperand(match->op, 0), b = mlirOperationGetOperand(match->op, 1);
  MlirValue smaller = binary(match, "arith.minui", a, b);
  MlirValue excess = binary(match, "arith.subi", a, smaller);
  return replace(match, "arith.ori", excess, binary(match, "arith.subi", b, smaller));
}

// Faulty: beyond 128, the difference that wraps is the smaller.
static bool lower_by_minimum(const AssayMatch *match) {
  MlirValue a = mlirOperationGetOperand(match->op, 0), b = mlirOperationGetOperand(match->op, 1);
  MlirValue difference = binary(match, "arith.subi", a, b);
  return replace(match, "arith.minui", difference, binary(match, "arith.subi", b, a));
}

static bool is_computed(MlirOperation consumer, intptr_t operand) {
  return mlirValueIsAOpResult(mlirOperationGetOperand(consumer, operand));
}

// MLIR keeps a handle only on an op of the same name. This lets it follow a lowering.
static MlirOperation follow_lowering(MlirOperation op, const MlirValue *values, size_t count) {
  bool is_ours = mlirStringRefEqual(mlirIdentifierStr(mlirOperationGetName(op)),
                                    mlirStringRefCreateFromCString("toy.distance"));
  return is_ours && count == 1 && mlirValueIsAOpResult(values[0]) ? mlirOpResultGetOwner(values[0])
                                                                  : (MlirOperation){NULL};
}

static const AssayPattern right[] = {{"LowerByOr", "toy.distance", lower_by_or}, {0}};
static const AssayPattern faulty[] = {{"LowerByMinimum", "toy.distance", lower_by_minimum}, {0}};

static const AssaySet sets[] = {
    {"toy_right", "A right lowering of toy.distance", right, .takes_control = true},
    {"toy_faulty", "A faulty lowering of toy.distance", faulty},
    {0}};
static const AssayControl controls[] = {{"computed-only", is_computed}, {0}};
static const AssayMeaning meanings[] = {{"toy.distance", expand_distance}, {0}};

static const char *const samples[] = {"func.func @sample(%a: i8, %b: i8) -> i8 {\n"
                                      "  %sum = arith.addi %a, %b : i8\n"
                                      "  %r = \"toy.distance\"(%sum, %b) : (i8, i8) -> i8\n"
                                      "  return %r : i8\n"
                                      "}\n",
                                      NULL};

static const AssayPlugin plugin = {
    .sets = sets,
    .controls = controls,
    .find_replacement = follow_lowering,
    .meanings = meanings,
    .samples = samples,
    .dialect_definitions = "irdl.dialect @toy {\n"
                           "  irdl.operation @distance {\n"
                           "    %byte = irdl.is i8\n"
                           "    irdl.operands(a: %byte, b: %byte)\n"
                           "    irdl.results(distance: %byte)\n"
                           "  }\n"
                           "}\n",
};

ASSAY_PLUGIN(plugin);
