// A pattern for each kind of fault, each in a set that is named after the kind. Most mark what they
// have rewritten, so that their one fault is not joined by a failure to converge.
#include <signal.h>

#include "core/ir.h"
#include "include/mlir-assay.h"

static MlirValue operand(const AssayMatch *match, intptr_t index) {
  return mlirOperationGetOperand(match->op, index);
}

static MlirAttribute parse_attribute(const AssayMatch *match, const char *text) {
  return mlirAttributeParseGet(mlirOperationGetContext(match->op), ir_string(text));
}

static bool is_marked(const AssayMatch *match) { return ir_attribute(match->op, "marked").ptr; }

static void mark(MlirOperation op) {
  mlirOperationSetAttributeByName(op, ir_string("marked"),
                                  mlirUnitAttrGet(mlirOperationGetContext(op)));
}

static bool mark_root(const AssayMatch *match) {
  if (is_marked(match))
    return false;
  mlirRewriterBaseStartOpModification(match->rewriter, match->op);
  mark(match->op);
  mlirRewriterBaseFinalizeOpModification(match->rewriter, match->op);
  return true;
}

static MlirValue build(const AssayMatch *match, const char *name, intptr_t count,
                       const MlirValue *operands) {
  MlirOperationState state =
      mlirOperationStateGet(ir_string(name), mlirOperationGetLocation(match->op));
  mlirOperationStateAddOperands(&state, count, operands);
  mlirOperationStateAddResults(&state, 1, (MlirType[]){mlirValueGetType(operands[0])});
  MlirOperation op = mlirOperationCreate(&state);
  mark(op);
  return mlirOperationGetResult(mlirRewriterBaseInsert(match->rewriter, op), 0);
}

static MlirValue binary(const AssayMatch *match, const char *name, MlirValue left,
                        MlirValue right) {
  return build(match, name, 2, (MlirValue[]){left, right});
}

static bool replace(const AssayMatch *match, MlirValue value) {
  mlirRewriterBaseReplaceOpWithValues(match->rewriter, match->op, 1, &value);
  return true;
}

static bool subtract_as_add(const AssayMatch *match) {
  return replace(match, binary(match, "arith.addi", operand(match, 0), operand(match, 1)));
}

static bool double_empty_size(const AssayMatch *match) {
  if (is_marked(match) || mlirOperationGetNumOperands(match->op) == 0)
    return false;
  MlirValue doubled = binary(match, "arith.addi", operand(match, 0), operand(match, 0));
  mlirRewriterBaseStartOpModification(match->rewriter, match->op);
  mlirOperationSetOperand(match->op, 0, doubled);
  mlirRewriterBaseFinalizeOpModification(match->rewriter, match->op);
  return mark_root(match);
}

static bool erase_root(const AssayMatch *match) {
  mlirRewriterBaseEraseOp(match->rewriter, match->op);
  return true;
}

static bool repeat_root(const AssayMatch *match) {
  return mark_root(match) && mlirRewriterBaseClone(match->rewriter, match->op).ptr;
}

static bool promise_no_wrap(const AssayMatch *match) {
  if (is_marked(match))
    return false;
  MlirValue sum = binary(match, "arith.addi", operand(match, 0), operand(match, 1));
  mlirOperationSetAttributeByName(ir_definition(sum), ir_string("overflowFlags"),
                                  parse_attribute(match, "#arith.overflow<nsw, nuw>"));
  return replace(match, sum);
}

static bool divide_too(const AssayMatch *match) {
  return mark_root(match) && binary(match, "arith.divui", operand(match, 0), operand(match, 1)).ptr;
}

// a - b becomes 0 - (b - a), which is right, but it is b - a that takes the old op's place.
static bool negate_after_replacing(const AssayMatch *match) {
  if (is_marked(match))
    return false;
  MlirValue swapped = binary(match, "arith.subi", operand(match, 1), operand(match, 0));
  MlirValue zero = binary(match, "arith.xori", operand(match, 0), operand(match, 0));
  MlirValue negated = binary(match, "arith.subi", zero, swapped);
  replace(match, swapped);
  mlirRewriterBaseReplaceAllUsesExcept(match->rewriter, swapped, negated, ir_definition(negated));
  return true;
}

static bool destroy_unannounced(const AssayMatch *match) {
  if (is_marked(match))
    return false;
  mlirRewriterBaseReplaceAllUsesWith(
      match->rewriter, mlirOperationGetResult(match->op, 0),
      binary(match, "arith.andi", operand(match, 1), operand(match, 0)));
  mlirOperationDestroy(match->op);
  return true;
}

static bool drop_operand(const AssayMatch *match) {
  return replace(match, build(match, "arith.ori", 1, (MlirValue[]){operand(match, 0)}));
}

static bool change_and_fail(const AssayMatch *match) {
  mark_root(match);
  return false;
}

static bool succeed_idly(const AssayMatch *match) { return match; }

static bool bypass_rewriter(const AssayMatch *match) {
  if (is_marked(match))
    return false;
  mark(match->op);
  return true;
}

static bool ask_and_ignore(const AssayMatch *match) {
  match->allows(match, match->op, 0);
  return mark_root(match);
}

static bool unmark_root(const AssayMatch *match) {
  if (!is_marked(match))
    return false;
  mlirRewriterBaseStartOpModification(match->rewriter, match->op);
  mlirOperationRemoveAttributeByName(match->op, ir_string("marked"));
  mlirRewriterBaseFinalizeOpModification(match->rewriter, match->op);
  return true;
}

static bool crash(const AssayMatch *match) { return match && raise(SIGSEGV); }

static bool hang(const AssayMatch *match) {
  while (mlirOperationGetNumOperands(match->op) > 0)
    ;
  return false;
}

#define SET(name, ...) {name, NULL, (const AssayPattern[]){__VA_ARGS__, {0}}, .takes_control = true}

static const AssaySet sets[] = {
    SET("wrong-value", {"SubtractAsAdd", "arith.subi", subtract_as_add}),
    SET("wrong-shape", {"DoubleEmptySize", "tensor.empty", double_empty_size}),
    SET("wrong-memory", {"EraseStore", "memref.store", erase_root}),
    SET("wrong-call", {"RepeatCall", "func.call", repeat_root}),
    SET("new-poison", {"PromiseNoWrap", "arith.addi", promise_no_wrap}),
    SET("new-ub", {"DivideToo", "arith.muli", divide_too}),
    SET("wrong-handle", {"NegateAfterReplacing", "arith.subi", negate_after_replacing}),
    SET("dangling-handle", {"DestroyUnannounced", "arith.andi", destroy_unannounced}),
    SET("invalid-ir", {"DropOperand", "arith.ori", drop_operand}),
    SET("broken-contract", {"ChangeAndFail", "arith.maxsi", change_and_fail},
        {"SucceedIdly", "arith.minsi", succeed_idly},
        {"BypassRewriter", "arith.maxui", bypass_rewriter}),
    SET("ignored-veto", {"AskAndIgnore", "arith.xori", ask_and_ignore}),
    SET("no-convergence", {"Mark", "arith.minui", mark_root},
        {"Unmark", "arith.minui", unmark_root}),
    SET("crash", {"Crash", "arith.shli", crash}),
    SET("hang", {"Hang", "arith.shrui", hang}),
    {0}};

static const AssayPlugin plugin = {sets};
ASSAY_PLUGIN(plugin);
