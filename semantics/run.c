// The start and end of a run, and what it records on the way.
#include "semantics/run.h"

#include "core/ir.h"

Run *run_new(Terms *terms, const RunOptions *options, Subject subject) {
  Run *run = TERMS_NEW(terms, Run, 1);
  run->terms = terms;
  run->options = *options;
  run->subject = subject;
  run->op = subject.function;
  run->guard = run->facts = terms->yes;
  run->exceeded = run->strained = terms->no;
  run->turn = run->memory.epoch = terms->zero;
  return run;
}

void run_undefined(Run *run, Term condition, const char *reason) {
  Terms *terms = run->terms;
  condition = term_and(terms, run->guard, condition);
  if (condition == terms->no || (run->hazards && run->hazards->condition == condition &&
                                 run->hazards->op.ptr == run->op.ptr && !run->domain_count))
    return;
  Hazard *hazard = TERMS_NEW(terms, Hazard, 1);
  *hazard = (Hazard){condition, run->op, reason, run->hazards};
  run->hazards = hazard;
  if (condition == terms->yes && !run->domain_count && !run->options.keeps_going) {
    run->halted = true;
    terms_fail(terms, "%s", reason);
  }
}

void run_assume(Run *run, Term fact) {
  Terms *terms = run->terms;
  if (fact->free || run->guard->free)
    return;
  run->facts = term_and(terms, run->facts, term_or(terms, term_not(terms, run->guard), fact));
  if (run->facts == terms->no) {
    run->halted = true;
    terms_fail(terms, "the input is out of scope");
  }
}

void run_unsupported(Run *run, const char *what) {
  terms_fail(run->terms, "%s: %s is not supported", ir_name(run->op), what);
}

Term run_integer(Run *run, InputKey key, Wide low, Wide high, Wide usual) {
  InputType type = {key.key, WIDTH_INTEGER, FORMAT_INTEGER, low, high, usual};
  Term input = term_input(run->terms, &type, 0, NULL);
  run->has_unbounded_inputs |=
      key.role == ROLE_SIZE || key.role == ROLE_STRIDE || key.role == ROLE_VSCALE;
  Term fixed = run->options.fix ? run->options.fix(run->options.fix_data, input) : NULL;
  if (fixed)
    return fixed;
  if (key.role == ROLE_STRIDE && !run_is_concrete(run))
    run->has_unknown_strides = true;
  return input;
}

static void execute(void *data) {
  Run *run = data;
  Terms *terms = run->terms;
  MlirOperation function = run->subject.function;
  MlirBlock entry = ir_block(function, 0);
  run->unordered_calls = scalar_defined(terms, term_constant(terms, 64, 0));
  run->argument_count = mlirBlockGetNumArguments(entry);
  run->arguments = TERMS_NEW(terms, const Value *, run->argument_count);
  for (unsigned i = 0; i < run->argument_count; i++)
    run->arguments[i] = run_argument(run, i, mlirBlockGetArgument(entry, i));
  const Value **results = run_call(run, function, run->arguments);

  MlirType type = mlirTypeAttrGetValue(ir_attribute(function, "function_type"));
  run->op = function;
  run->result_count = mlirFunctionTypeGetNumResults(type);
  run->results = results;
}

bool run_execute(Run *run) {
  run->terms->looseness = 0;
  bool finished = terms_attempt(run->terms, execute, run);
  run->looseness = run->terms->looseness;
  run->guard = run->terms->yes;
  run->slot_count = run->domain_count = 0;
  return finished || run->halted;
}
