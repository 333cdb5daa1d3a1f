#include "verify/proof.h"

#include "verify/decide.h"

enum {
  MOST_POSITIONS = 1024,
  NARROW_BITS = 4,
  MOST_FIXED = 32,
  MOST_FREEDOM_CHOICES = 7,
  MOST_ASSIGNMENTS = 1100,
  MOST_OPEN_ASSIGNMENTS = 64
};

typedef struct {
  Inquiry *inquiry;
  RunOptions options;
  int64_t fuel;
  Outcome outcome;
} Search;

static bool is_over(const Search *search) {
  return search->outcome.verdict != VERDICT_UNCHANGED || search->inquiry->is_refuted;
}

typedef struct {
  const Pair *pair;
  Term is_defined;   // as far as the old side was run
  Term is_compared;  // and no bound or condition leaves the input out
  Term is_revealing; // and nothing is out of bounds
} Premises;

static void find_premises(void *data) {
  Premises *premises = data;
  const Run *before = premises->pair->before;
  Terms *terms = before->terms;
  Term is_undefined = terms->no;
  for (const Hazard *hazard = before->hazards; hazard; hazard = hazard->earlier)
    is_undefined = term_or(terms, is_undefined, hazard->condition);
  premises->is_defined = term_or(terms, before->exceeded,
                                 term_and(terms, before->facts, term_not(terms, is_undefined)));
  premises->is_compared = goal_assumptions(premises->pair);
  premises->is_revealing =
      term_and(terms, premises->is_compared, term_not(terms, before->strained));
}

static Premises premises_of(Inquiry *inquiry) {
  Premises premises = {&inquiry->pair};
  inquiry->symbolic->fuel = INT64_MAX;
  terms_attempt(inquiry->symbolic, find_premises, &premises);
  return premises;
}

static void check_vacuity(Search *search) {
  Inquiry *inquiry = search->inquiry;
  if (inquiry->defined_inputs || !inquiry->has_pair || inquiry->pair.before->guessed_rank ||
      decide_input(inquiry, premises_of(inquiry).is_defined) != ANSWER_UNSATISFIABLE)
    return;
  search->outcome =
      (Outcome){VERDICT_VACUOUS,
                .assumes = inquiry->pair.before->consulted & ~readings_of(READING_POISON_INPUT) &
                           ~readings_of(READING_ALIASING),
                .message = g_strconcat("undefined on every input", inquiry->undefined ? ": " : NULL,
                                       inquiry->undefined, NULL)};
}

// A bound is worth stating only if some input within it is defined and shows something.
static void conclude(Search *search, const char *bound) {
  Inquiry *inquiry = search->inquiry;
  Terms *terms = inquiry->symbolic;
  bool is_cut = bound || inquiry->pair.before->exceeded != terms->no ||
                inquiry->pair.after->exceeded != terms->no;
  // The new side's sizes, too, can put every input out of scope.
  is_cut |= !inquiry->defined_inputs && inquiry->pair.after->facts != inquiry->pair.before->facts &&
            inquiry->pair.after->facts != terms->yes;
  if (!is_cut || decide_input(inquiry, premises_of(inquiry).is_revealing) == ANSWER_SATISFIABLE)
    search->outcome = inquiry_proof(inquiry, bound);
}

static bool has_few_positions(const Pair *pair) {
  for (const Observation *observation = pair->observations; observation;
       observation = observation->next)
    if (observation->before &&
        sizes_count(observation->before->rank, observation->before->sizes, MOST_POSITIONS) > 1)
      return true;
  return false;
}

// One unknown position serves all sizes, but known ones often make the terms equal.
static Answer decide_pair(Inquiry *inquiry, Patience patience) {
  Term no = inquiry->symbolic->no, general = decide_lower_goal(inquiry, 0);
  Term listed = general != no && has_few_positions(&inquiry->pair)
                    ? decide_lower_goal(inquiry, MOST_POSITIONS)
                    : NULL;
  if (general == no || listed == no)
    return ANSWER_UNSATISFIABLE;
  Answer answer = decide_counterexample(inquiry, general, patience);
  return answer == ANSWER_UNKNOWN && listed ? decide_counterexample(inquiry, listed, patience)
                                            : answer;
}

static void try_pair(Search *search, Patience patience, const char *bound) {
  if (search->inquiry->has_pair && !is_over(search) &&
      decide_pair(search->inquiry, patience) == ANSWER_UNSATISFIABLE)
    conclude(search, bound);
}

static bool run_unrolled(Search *search, Wide size_bound) {
  RunOptions options = search->options;
  options.size_bound = size_bound;
  for (; options.loop_bound > 1; options.loop_bound /= 2)
    if (inquiry_run_symbolic(search->inquiry, &options, search->fuel))
      return true;
  return false;
}

// Counts through every assignment of the dynamic sizes, as the runs ask for them.
typedef struct {
  Terms *terms;
  unsigned count;
  uint32_t keys[MOST_FIXED];
  Wide position[MOST_FIXED], sizes[MOST_FIXED];
  Term equations, formula;
} Odometer;

static Term fix_size(void *data, Term input) {
  Odometer *odometer = data;
  Terms *terms = odometer->terms;
  uint32_t key = input->kind == TERM_INPUT ? term_input_type(input).key : 0;
  Role role = ((InputKey){.key = key}).role;
  unsigned i = 0;
  while (i < odometer->count && odometer->keys[i] != key)
    i++;
  if ((role != ROLE_SIZE && role != ROLE_VSCALE) || i == MOST_FIXED)
    return NULL;
  odometer->count = MAX(odometer->count, i + 1);
  odometer->keys[i] = key;
  odometer->sizes[i] = input->high - input->low + 1;
  Term value = term_integer(terms, input->low + odometer->position[i]);
  odometer->equations = term_and(terms, odometer->equations ? odometer->equations : terms->yes,
                                 term_equal(terms, input, value));
  return value;
}

static void add_equations(void *data) {
  Odometer *odometer = data;
  if (odometer->equations)
    odometer->formula = term_and(odometer->terms, odometer->equations, odometer->formula);
}

// With constant sizes, reductions can be spelt out and positions are linear.
static Answer decide_each_size(Search *search, Wide bound) {
  Inquiry *inquiry = search->inquiry;
  Terms *terms = inquiry->symbolic;
  Odometer odometer = {terms};
  RunOptions options = search->options;
  options.size_bound = bound;
  options.fix = fix_size;
  options.fix_data = &odometer;
  unsigned open = 0;
  do {
    odometer.equations = NULL;
    if (!inquiry_run_symbolic(inquiry, &options, search->fuel / 4))
      return ANSWER_UNKNOWN;
    Wide total = 1;
    for (unsigned i = 0; i < odometer.count && total <= MOST_ASSIGNMENTS; i++)
      total *= odometer.sizes[i];
    if (!odometer.count || total > MOST_ASSIGNMENTS ||
        !(odometer.formula = decide_lower_goal(inquiry, MOST_POSITIONS)))
      return ANSWER_UNKNOWN;
    if (odometer.formula == terms->no)
      continue;
    if (open++ == MOST_OPEN_ASSIGNMENTS || !terms_attempt(terms, add_equations, &odometer))
      return ANSWER_UNKNOWN;
    Answer answer = decide_counterexample(inquiry, odometer.formula, PATIENCE_SHORT);
    if (answer != ANSWER_UNSATISFIABLE)
      return answer;
  } while (position_advance(odometer.count, odometer.sizes, odometer.position));
  return ANSWER_UNSATISFIABLE;
}

static bool has_sizes_to_bound(Search *search) {
  Inquiry *inquiry = search->inquiry;
  return !inquiry->has_pair || inquiry->pair.before->has_unbounded_inputs;
}

static void try_bounded(Search *search) {
  Inquiry *inquiry = search->inquiry;
  const Wide bounds[] = {4, 3, 2, 32};
  for (size_t i = 0; i < G_N_ELEMENTS(bounds) && !is_over(search); i++) {
    g_autofree char *bound =
        g_strdup_printf("dynamic sizes and index inputs of magnitude at most %d", (int)bounds[i]);
    if (!run_unrolled(search, bounds[i]) ||
        decide_input(inquiry, premises_of(inquiry).is_revealing) != ANSWER_SATISFIABLE)
      continue;
    Outcome outcome = inquiry_proof(inquiry, bound);
    Answer answer =
        bounds[i] == 4 || bounds[i] == 32 ? decide_pair(inquiry, PATIENCE_SHORT) : ANSWER_UNKNOWN;
    if (answer == ANSWER_UNKNOWN)
      answer = decide_each_size(search, bounds[i]);
    if (answer == ANSWER_UNSATISFIABLE)
      search->outcome = outcome;
    else
      outcome_clear(&outcome);
  }
}

static void try_narrow(Search *search) {
  Inquiry *inquiry = search->inquiry;
  if (is_over(search) || !run_unrolled(search, 1 << NARROW_BITS))
    return;
  Term formula = decide_narrow(inquiry, decide_lower_goal(inquiry, 0), NARROW_BITS + 1);
  if (decide_counterexample(inquiry, formula, PATIENCE_SHORT) == ANSWER_UNSATISFIABLE)
    conclude(search, "integer inputs and dynamic sizes of magnitude at most 16");
}

// Where no input showed anything so far, the solver may know one, and a small one at best.
static void find_input(Search *search) {
  Inquiry *inquiry = search->inquiry;
  const Wide bounds[] = {8, 1024, 0};
  for (size_t i = 0; i < G_N_ELEMENTS(bounds) && !inquiry->sound_inputs; i++) {
    RunOptions options = search->options;
    options.size_bound = bounds[i];
    options.summarises_loops = true;
    if ((inquiry_run_symbolic(inquiry, &options, search->fuel) ||
         run_unrolled(search, bounds[i])) &&
        decide_input(inquiry, premises_of(inquiry).is_revealing) == ANSWER_SATISFIABLE)
      return;
  }
}

// The old side uses a fast-math flag wherever the new one has it, which may be on another op.
static void try_without_freedom(Search *search) {
  Inquiry *inquiry = search->inquiry;
  uint64_t used = inquiry->has_pair ? inquiry->pair.before->free_codes : 0;
  if (is_over(search) || !used)
    return;
  RunOptions options = inquiry->pair.after->options;
  options.exact_codes = used;
  for (int i = 0; options.exact_codes && i < MOST_FREEDOM_CHOICES && !is_over(search); i++) {
    inquiry_run_symbolic(inquiry, &options, search->fuel);
    try_pair(search, PATIENCE_SHORT, NULL);
    options.exact_codes = (options.exact_codes - 1) & used;
  }
  options.exact_codes = 0;
  if (!is_over(search))
    inquiry_run_symbolic(inquiry, &options, search->fuel);
}

static void search_all(Search *search) {
  Inquiry *inquiry = search->inquiry;
  check_vacuity(search);
  try_pair(search, PATIENCE_SHORT, NULL);
  try_without_freedom(search);
  bool has_loops = !inquiry->has_pair || inquiry->pair.before->summary_count;
  if (is_over(search))
    return;
  inquiry->has_timed_out &= !has_loops;
  if (has_loops && run_unrolled(search, 0)) {
    check_vacuity(search);
    try_pair(search, PATIENCE_SHORT, NULL);
  }
  bool is_hard = inquiry->has_timed_out, has_sizes = has_sizes_to_bound(search);
  if (is_hard && !has_sizes)
    try_pair(search, PATIENCE_LONG, NULL);
  if (!is_over(search))
    find_input(search);
  if (has_sizes)
    try_bounded(search);
  if (is_hard)
    try_narrow(search);
  if (is_hard && has_sizes && !is_over(search) && run_unrolled(search, 0))
    try_pair(search, PATIENCE_LONG, NULL);
}

// A counterexample that needs no reading may be one that holds under the alternatives.
static void seek_plainer_counterexample(Search *search) {
  Inquiry *inquiry = search->inquiry;
  // These two loosen how results are compared, and change no term.
  search->options.flipped = inquiry->depends_on & ~readings_of(READING_REDUCTION_BOUNDARY) &
                            ~readings_of(READING_MATH_TOLERANCE);
  if (search->options.flipped && run_unrolled(search, 0))
    decide_counterexample(inquiry, decide_lower_goal(inquiry, 0), PATIENCE_SHORT);
}

Outcome proof_search(Inquiry *inquiry, int64_t fuel) {
  Search search = {inquiry, inquiry->options, fuel};
  if (!inquiry->is_refuted)
    search_all(&search);
  if (inquiry->is_refuted && inquiry->depends_on)
    seek_plainer_counterexample(&search);
  return search.outcome;
}
