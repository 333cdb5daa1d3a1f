#include "verify/solver_child.h"

#include <glib/gstdio.h>
#include <sys/socket.h>
#include <unistd.h>

#include "semantics/terms/packing.h"
#include "semantics/text.h"

typedef struct {
  SolverRequest request;
  const GByteArray *formula;
  const char *dump_directory;
  Encoder encoder;
  Answer answer;
  GByteArray *model;
} Query;

static bool value_in(Encoder *encoder, Z3_model model, Term term, Bits *bits) {
  Z3_context z3 = encoder->z3;
  Z3_ast expression = encode_bits(encoder, term), value;
  if (!term->width && encoder->encoding.integers_as_bits)
    expression = Z3_mk_bv2int(z3, expression, true);
  return Z3_model_eval(z3, model, expression, true, &value) && Z3_is_numeral_ast(z3, value) &&
         text_read_scalar(Z3_get_numeral_string(z3, value), (Element){128}, bits);
}

static void read_model(Query *query, Z3_model model) {
  Encoder *encoder = &query->encoder;
  for (unsigned i = 0; i < encoder->inputs->len; i++) {
    Term input = encoder->inputs->pdata[i];
    SolverAssignment assignment = {term_input_type(input), input->count};
    bool is_known = value_in(encoder, model, input, &assignment.value);
    for (unsigned k = 0; k < input->count; k++)
      is_known &= value_in(encoder, model, input->operands[k], &assignment.at[k]);
    if (is_known)
      g_byte_array_append(query->model, (const guint8 *)&assignment,
                          solver_assignment_size(input->count));
  }
}

static void dump(const Query *query, Z3_ast formula) {
  const Encoder *encoder = &query->encoder;
  const char *directory = query->dump_directory;
  g_autofree char *file = g_strdup_printf("%d-%04u-%s.smt2", (int)getppid(), query->request.number,
                                          query->request.name);
  g_autofree char *path = g_build_filename(directory, file, NULL);
  g_mkdir_with_parents(directory, 0777);
  g_file_set_contents(path,
                      Z3_benchmark_to_smtlib_string(encoder->z3, query->request.name, "", "unknown",
                                                    "", encoder->axioms->len,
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
  Z3_ast formula = encode(encoder, term_unpack(encoder->terms, query->formula));
  if (query->dump_directory)
    dump(query, formula);
  Z3_solver solver = make_solver(z3, encoder->encoding);
  Z3_solver_inc_ref(z3, solver);
  for (unsigned i = 0; i < encoder->axioms->len; i++)
    Z3_solver_assert(z3, solver, encoder->axioms->pdata[i]);
  Z3_solver_assert(z3, solver, formula);
  Z3_lbool result = Z3_solver_check(z3, solver);
  query->answer = result == Z3_L_FALSE  ? ANSWER_UNSATISFIABLE
                  : result == Z3_L_TRUE ? ANSWER_SATISFIABLE
                                        : ANSWER_UNKNOWN;
  if (result == Z3_L_TRUE) {
    Z3_model model = Z3_solver_get_model(z3, solver);
    Z3_model_inc_ref(z3, model);
    read_model(query, model);
    Z3_model_dec_ref(z3, model);
  }
  Z3_solver_dec_ref(z3, solver);
}

// Going on with a half-made formula could prove anything.
static void give_up(Z3_context z3, Z3_error_code code) {
  (void)z3;
  _exit((int)code);
}

static bool receive(int socket, void *bytes, size_t length) {
  return TEMP_FAILURE_RETRY(recv(socket, bytes, length, MSG_WAITALL)) == (ssize_t)length;
}

// The child is killed in the end, so what lasts from one query to the next is never freed.
void solver_serve(Channel *channel, int socket, const char *dump_directory) {
  Z3_context z3 = Z3_mk_context(Z3_mk_config());
  Z3_set_error_handler(z3, give_up);
  Terms *terms = terms_new();
  for (SolverRequest request; receive(socket, &request, sizeof request);) {
    g_autoptr(GByteArray) formula = g_byte_array_set_size(g_byte_array_new(), request.formula_size);
    if (!receive(socket, formula->data, formula->len))
      return;
    terms_reset(terms, INT64_MAX);
    terms->index_width = request.index_width;
    g_autoptr(GPtrArray) axioms = g_ptr_array_new(), inputs = g_ptr_array_new();
    g_autoptr(GByteArray) model = g_byte_array_new();
    Query query = {request,
                   formula,
                   dump_directory,
                   {z3, terms, request.encoding, .axioms = axioms, .inputs = inputs},
                   .model = model};
    terms_attempt(terms, solve, &query);
    channel_send(channel, &(SolverReply){query.answer, model->len}, sizeof(SolverReply));
    channel_send(channel, model->data, model->len);
  }
}
