#include "verify/solver.h"

#include <glib/gstdio.h>
#include <unistd.h>

#include "core/isolate.h"
#include "semantics/text.h"

enum { SOLVER_MEGABYTES = 4096 };

struct Solver {
  Z3_context z3; // made once and inherited by each child, since making one takes milliseconds
  char *dump_directory;
  unsigned query_count;
};

Solver *solver_new(const char *dump_directory) {
  Solver *solver = g_new0(Solver, 1);
  solver->dump_directory = g_strdup(dump_directory);
  return solver;
}

void solver_free(Solver *solver) {
  if (solver->z3)
    Z3_del_context(solver->z3);
  g_free(solver->dump_directory);
  g_free(solver);
}

typedef struct {
  Solver *solver;
  Encoder encoder;
  Term formula;
  const char *name;
  Channel *channel;
} Query;

// The child sends its answer as one byte, and then one of these for each input of a model.
typedef struct {
  InputType type;
  unsigned count;
  Bits value, at[TERM_MOST_OPERANDS];
} Assignment;

static size_t assignment_size(unsigned count) {
  return offsetof(Assignment, at) + count * sizeof(Bits);
}

static bool value_in(Encoder *encoder, Z3_model model, Term term, Bits *bits) {
  Z3_context z3 = encoder->z3;
  Z3_ast expression = encode_bits(encoder, term), value;
  if (!term->width && encoder->encoding.integers_as_bits)
    expression = Z3_mk_bv2int(z3, expression, true);
  return Z3_model_eval(z3, model, expression, true, &value) && Z3_is_numeral_ast(z3, value) &&
         text_read_scalar(Z3_get_numeral_string(z3, value), (Element){128}, bits);
}

static void send_model(Query *query, Z3_model model) {
  Encoder *encoder = &query->encoder;
  for (unsigned i = 0; i < encoder->inputs->len; i++) {
    Term input = encoder->inputs->pdata[i];
    Assignment assignment = {term_input_type(input), input->count};
    bool is_known = value_in(encoder, model, input, &assignment.value);
    for (unsigned k = 0; k < input->count; k++)
      is_known &= value_in(encoder, model, input->operands[k], &assignment.at[k]);
    if (is_known)
      channel_send(query->channel, &assignment, assignment_size(input->count));
  }
}

static void dump(const Query *query, Z3_ast formula) {
  const Encoder *encoder = &query->encoder;
  const char *directory = query->solver->dump_directory;
  g_autofree char *file =
      g_strdup_printf("%d-%04u-%s.smt2", (int)getppid(), query->solver->query_count, query->name);
  g_autofree char *path = g_build_filename(directory, file, NULL);
  g_mkdir_with_parents(directory, 0777);
  g_file_set_contents(path,
                      Z3_benchmark_to_smtlib_string(encoder->z3, query->name, "", "unknown", "",
                                                    encoder->axioms->len,
                                                    (Z3_ast *)encoder->axioms->pdata, formula),
                      -1, NULL);
}

static Z3_solver make_solver(Z3_context z3, Encoding encoding) {
  if (!encoding.integers_as_bits && !encoding.exact_floats)
    return Z3_mk_simple_solver(z3);
  const char *const steps[] = {"simplify", "propagate-values",
                               encoding.exact_floats ? "fpa2bv" : "skip", "simplify",
                               encoding.integers_as_bits ? "qfufbv" : "smt"};
  Z3_tactic tactic = NULL;
  for (size_t i = 0; i < G_N_ELEMENTS(steps); i++) {
    Z3_tactic step = Z3_mk_tactic(z3, steps[i]);
    Z3_tactic_inc_ref(z3, step);
    Z3_tactic_inc_ref(z3, tactic = tactic ? Z3_tactic_and_then(z3, tactic, step) : step);
  }
  return Z3_mk_solver_from_tactic(z3, tactic);
}

static void solve(void *data) {
  Query *query = data;
  Encoder *encoder = &query->encoder;
  Z3_context z3 = encoder->z3;
  Z3_ast formula = encode(encoder, query->formula);
  if (query->solver->dump_directory)
    dump(query, formula);
  Z3_solver solver = make_solver(z3, encoder->encoding);
  Z3_solver_inc_ref(z3, solver);
  for (unsigned i = 0; i < encoder->axioms->len; i++)
    Z3_solver_assert(z3, solver, encoder->axioms->pdata[i]);
  Z3_solver_assert(z3, solver, formula);
  Z3_lbool result = Z3_solver_check(z3, solver);
  char answer = result == Z3_L_FALSE  ? ANSWER_UNSATISFIABLE
                : result == Z3_L_TRUE ? ANSWER_SATISFIABLE
                                      : ANSWER_UNKNOWN;
  channel_send(query->channel, &answer, 1);
  if (result == Z3_L_TRUE) {
    Z3_model model = Z3_solver_get_model(z3, solver);
    Z3_model_inc_ref(z3, model);
    send_model(query, model);
  }
}

// The child ends right after this, so it frees nothing.
static void solve_in_child(Channel *channel, void *data) {
  Query *query = data;
  query->channel = channel;
  query->encoder.axioms = g_ptr_array_new();
  query->encoder.inputs = g_ptr_array_new();
  query->encoder.terms->fuel = INT64_MAX;
  terms_attempt(query->encoder.terms, solve, query);
}

// Going on with a half-made formula could prove anything.
static void give_up(Z3_context z3, Z3_error_code code) {
  (void)z3;
  _exit((int)code);
}

Answer solver_check(Solver *solver, Terms *terms, Term formula, Encoding encoding,
                    unsigned milliseconds, const char *name, World *model) {
  if (!solver->z3) {
    Z3_config configuration = Z3_mk_config();
    solver->z3 = Z3_mk_context(configuration);
    Z3_del_config(configuration);
    Z3_set_error_handler(solver->z3, give_up);
  }
  solver->query_count++;
  Query query = {solver, {solver->z3, terms, encoding}, formula, name};
  IsolateLimits limits = {MAX(milliseconds, 1), .counts_cpu_time = true,
                          .megabytes = SOLVER_MEGABYTES, .silent = true};
  g_auto(Isolated) child = isolate_run(solve_in_child, &query, limits);
  const GString *bytes = child.bytes;
  for (size_t next = 1; next + assignment_size(0) <= bytes->len;) {
    Assignment assignment;
    memcpy(&assignment, bytes->str + next, MIN(sizeof assignment, bytes->len - next));
    if ((next += assignment_size(assignment.count)) <= bytes->len)
      world_set(model, &assignment.type, assignment.count, assignment.at, assignment.value);
  }
  return bytes->len ? (Answer)bytes->str[0] : ANSWER_UNKNOWN;
}
