#include "verify/decide.h"

#include "verify/exhaustion.h"
#include "verify/lowering.h"

enum {
  EXPANSION_LIMIT = 256,
  SMALL_EXPANSION_LIMIT = 8,
  LOWERING_WORK = 3 * 1000 * 1000,
  STYLED_REPLAYS = 6
};

typedef struct {
  Inquiry *inquiry;
  unsigned position_limit, expansion_limit;
  bool has_goal;
  GPtrArray *after;
  Term formula;
} Lowering;

static void lower(void *data) {
  Lowering *lowering = data;
  Terms *terms = lowering->inquiry->symbolic;
  Goal goal = {terms, terms->yes, lowering->formula, lowering->after};
  if (lowering->has_goal)
    goal_build(&goal, &lowering->inquiry->pair, lowering->position_limit);
  // The last two roots are the goal's parts, and all before them the new side's values.
  g_ptr_array_add(goal.after, goal.violation);
  g_ptr_array_add(goal.after, goal.violation == terms->no ? terms->no : goal.assumptions);
  if (goal.violation != terms->no)
    lower_small_binders(terms, goal.after->len, (Term *)goal.after->pdata,
                        lowering->expansion_limit);
  goal.assumptions = g_ptr_array_steal_index(goal.after, goal.after->len - 1);
  goal.violation = g_ptr_array_steal_index(goal.after, goal.after->len - 1);
  Term formula = term_and(terms, goal.assumptions, goal.violation);
  if (formula != terms->no)
    formula = goal_simplify(terms, lower_regroupings(terms, formula, goal.after));
  lowering->formula = formula == terms->no ? formula : lower_large_binders(terms, formula);
}

static Term lower_within_limits(Lowering lowering) {
  const unsigned limits[] = {EXPANSION_LIMIT, SMALL_EXPANSION_LIMIT};
  for (size_t i = 0; i < G_N_ELEMENTS(limits); i++) {
    g_autoptr(GPtrArray) after = lowering.after = g_ptr_array_new();
    lowering.expansion_limit = limits[i];
    lowering.inquiry->symbolic->fuel = LOWERING_WORK;
    if (terms_attempt(lowering.inquiry->symbolic, lower, &lowering))
      return lowering.formula;
  }
  return NULL;
}

Term decide_lower_goal(Inquiry *inquiry, unsigned position_limit) {
  return lower_within_limits((Lowering){inquiry, position_limit, .has_goal = true});
}

Term decide_lower(Inquiry *inquiry, Term formula) {
  return lower_within_limits((Lowering){inquiry, .formula = formula});
}

typedef struct {
  Terms *terms;
  Term formula;
  bool has_integers, has_floats, has_conversions, has_products;
} Features;

static void note_feature(void *data, Term term) {
  Features *features = data;
  features->has_integers |= term->width == WIDTH_INTEGER;
  features->has_floats |=
      term->kind == TERM_FLOAT && float_operation(term).code < FLOAT_INTEGER_POWER;
  features->has_conversions |= term->kind == TERM_TO_BITS || term->kind == TERM_FROM_BITS;
  features->has_products |= encode_is_dear(term);
}

static void find_features(void *data) {
  Features *features = data;
  term_visit_all(features->terms, 1, &features->formula, note_feature, features);
}

typedef struct {
  unsigned count;
  Encoding encodings[4];
  bool is_first_exact; // but for floats
} Plan;

// Arithmetic that both sides share stays uninterpreted first, and is made exact only if that fails.
static Plan plan_for(Terms *terms, Term formula) {
  Features features = {terms, formula};
  Plan plan = {0};
  terms->fuel = LOWERING_WORK;
  if (!terms_attempt(terms, find_features, &features))
    return plan;
  bool needs_bits = features.has_conversions || !features.has_integers;
  plan.is_first_exact = !features.has_conversions && !features.has_products;
  if (features.has_integers || features.has_products)
    plan.encodings[plan.count++] = (Encoding){false};
  if (needs_bits || features.has_products)
    plan.encodings[plan.count++] = (Encoding){needs_bits, .exact_bits = true};
  if (features.has_floats)
    plan.encodings[plan.count++] = (Encoding){needs_bits, .exact_floats = true, .exact_bits = true};
  if (features.has_integers)
    plan.encodings[plan.count++] = (Encoding){!needs_bits, .exact_bits = true};
  return plan;
}

static Answer ask(Inquiry *inquiry, Term formula, Encoding encoding, Patience patience,
                  const char *name, World *model) {
  int64_t total = inquiry->comparison->solver_milliseconds;
  int64_t share = MIN(patience == PATIENCE_SHORT ? MAX(total / 40, MIN(total, 50)) : total / 4,
                      total - inquiry->solver_milliseconds);
  if (share <= 0)
    return ANSWER_UNKNOWN;
  int64_t start = g_get_monotonic_time();
  Answer answer = solver_check(inquiry->solver, inquiry->symbolic, formula, encoding,
                               (unsigned)share, name, model);
  inquiry->solver_milliseconds += MIN((g_get_monotonic_time() - start) / 1000, share);
  return answer;
}

// A model with spurious values often has the sizes and positions of a true counterexample.
static Trial replay_in_styles(Inquiry *inquiry, World *model, unsigned count) {
  Trial trial = inquiry_replay(inquiry, model);
  for (unsigned attempt = 0; attempt < count && trial.end != TRIAL_DIFFERS; attempt++) {
    g_auto(World) world = world_for_attempt(inquiry->comparison->seed, attempt, NULL);
    world_take_sizes(&world, model);
    world.constants = inquiry->constants;
    Trial other = inquiry_replay(inquiry, &world);
    trial = other.end == TRIAL_DIFFERS ? other : trial;
    if (other.end == TRIAL_INCONCLUSIVE)
      break;
  }
  return trial;
}

static bool is_as_exact(Encoding one, Encoding other) {
  return one.exact_floats >= other.exact_floats && one.exact_bits >= other.exact_bits;
}

static Answer try_every_input(Inquiry *inquiry, Term formula) {
  if (inquiry->solver_milliseconds >= inquiry->comparison->solver_milliseconds)
    return ANSWER_UNKNOWN;
  g_auto(World) model = {inquiry->comparison->seed >> 12};
  int64_t start = g_get_monotonic_time();
  Answer answer = exhaustion_check(inquiry->symbolic, formula, &model);
  inquiry->solver_milliseconds += (g_get_monotonic_time() - start) / 1000;
  bool is_spurious =
      answer == ANSWER_SATISFIABLE && inquiry_replay(inquiry, &model).end != TRIAL_DIFFERS;
  return is_spurious ? ANSWER_UNKNOWN : answer;
}

Answer decide_counterexample(Inquiry *inquiry, Term formula, Patience patience) {
  if (!formula || formula == inquiry->symbolic->no)
    return formula ? ANSWER_UNSATISFIABLE : ANSWER_UNKNOWN;
  Plan plan = plan_for(inquiry->symbolic, formula);
  const Encoding *spurious = NULL;
  for (const Encoding *encoding = plan.encodings; encoding < plan.encodings + plan.count;
       encoding++) {
    if (spurious &&
        (is_as_exact(*spurious, *encoding) || (plan.is_first_exact && !encoding->exact_floats)))
      continue;
    g_auto(World) model = {inquiry->comparison->seed >> 12};
    Answer answer = ask(inquiry, formula, *encoding, patience, "counterexample", &model);
    inquiry->has_timed_out |= answer == ANSWER_UNKNOWN;
    if (answer == ANSWER_UNSATISFIABLE ||
        (answer == ANSWER_SATISFIABLE && replay_in_styles(inquiry, &model, 2).end == TRIAL_DIFFERS))
      return answer;
    spurious = answer == ANSWER_SATISFIABLE ? encoding : spurious;
  }
  return try_every_input(inquiry, formula);
}

Answer decide_input(Inquiry *inquiry, Term formula) {
  formula = decide_lower(inquiry, formula);
  if (!formula || term_is_constant(formula))
    return !formula ? ANSWER_UNKNOWN : formula->bits ? ANSWER_SATISFIABLE : ANSWER_UNSATISFIABLE;
  Plan plan = plan_for(inquiry->symbolic, formula);
  for (unsigned i = 0; i < plan.count; i++) {
    g_auto(World) model = {inquiry->comparison->seed >> 12};
    Answer answer =
        ask(inquiry, formula, plan.encodings[i], PATIENCE_SHORT, "defined-input", &model);
    if (answer == ANSWER_UNSATISFIABLE)
      return answer;
    if (answer == ANSWER_SATISFIABLE &&
        replay_in_styles(inquiry, &model, STYLED_REPLAYS).end != TRIAL_UNDEFINED)
      return answer;
  }
  return ANSWER_UNKNOWN;
}

typedef struct {
  Terms *terms;
  unsigned bits;
  Term formula, limits;
} Narrowing;

static Term narrow_input(void *data, Term term) {
  Narrowing *narrowing = data;
  Terms *terms = narrowing->terms;
  InputType type = term_input_type(term);
  Role role = ((InputKey){.key = type.key}).role;
  if (term->kind != TERM_INPUT || type.format != FORMAT_INTEGER ||
      term->width <= narrowing->bits + 1 || (role != ROLE_VALUE && role != ROLE_MEMORY))
    return term;
  Term narrow =
      term_resize(terms, term_resize(terms, term, narrowing->bits + 1, false), term->width, true);
  narrowing->limits = term_and(terms, narrowing->limits, term_equal(terms, term, narrow));
  return narrow;
}

static void narrow(void *data) {
  Narrowing *narrowing = data;
  Term formula =
      term_map(&(TermMap){narrowing->terms, narrow_input, narrowing}, narrowing->formula);
  narrowing->formula = term_and(narrowing->terms, formula, narrowing->limits);
}

Term decide_narrow(Inquiry *inquiry, Term formula, unsigned bits) {
  Terms *terms = inquiry->symbolic;
  Narrowing narrowing = {terms, bits, formula, terms->yes};
  terms->fuel = LOWERING_WORK;
  return formula && terms_attempt(terms, narrow, &narrowing) && narrowing.limits != terms->yes
             ? narrowing.formula
             : NULL;
}
