// Calls, and the ops of unstructured control flow. region.c follows the branches.
#include "semantics/ops/loop.h"

static void call_function(Op *op, MlirOperation callee) {
  const char *name = ir_symbol_name(callee);
  if (!ir_is(callee, "func.func"))
    run_unsupported(op->run, "a callee that is no func.func");
  if (ir_block(callee, 0).ptr)
    op_set_results(op, run_call(op->run, callee, op->in));
  else if (!op->run->options.is_program || !call_runner_function(op, name))
    call_external(op, name);
}

static void call(Op *op) { call_function(op, run_symbol(op->run, ir_attribute(op->op, "callee"))); }

static void call_indirect(Op *op) {
  const Value *callee = op->in[0];
  if (callee->kind != VALUE_FUNCTION) {
    call_external(op, "");
    return;
  }
  run_undefined(op->run, callee->spoiled, "the callee is poison");
  op->in++;
  op->count--;
  call_function(op, callee->callee);
}

static void function_constant(Op *op) {
  MlirOperation callee = run_symbol(op->run, ir_attribute(op->op, "value"));
  Term identity = term_constant(op->terms, 64, hash_text(ir_symbol_name(callee)));
  Value *value = value_scalar(op->run, (Element){64}, scalar_defined(op->terms, identity));
  value->kind = VALUE_FUNCTION;
  value->callee = callee;
  op->out[0] = value;
}

// A failed assertion ends the program, after which nothing is promised.
static void assertion(Op *op) {
  Run *run = op->run;
  Term fails = term_not(op->terms, op_condition(op, op->in[0]));
  if (run->options.is_program && term_and(op->terms, run->guard, fails) == op->terms->yes &&
      !run->domain_count)
    g_string_append_printf(run->options.output, "%s\n",
                           mlirStringAttrGetValue(ir_attribute(op->op, "msg")).data);
  run_undefined(run, fails, "the assertion fails");
}

const OpRow function_ops[] = {
    {"func.func"},
    {"func.return"},
    {"func.call", call, OP_FORWARDS | OP_STRICT},
    {"func.call_indirect", call_indirect, OP_FORWARDS | OP_STRICT},
    {"func.constant", function_constant, OP_FORWARDS},
    {"cf.assert", assertion},
    {"cf.br"},
    {"cf.cond_br"},
    {"cf.switch"},
    {NULL},
};
