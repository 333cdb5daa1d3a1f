// A feature is a hash of names and small numbers, never of an address, so that a seed repeats.
// libFuzzer walks its corpus for each new feature, so their number stays small.
#include "fuzz/feedback.h"

#include "core/ir.h"
#include "fuzz/counters.h"
#include "fuzz/probes.h"

enum { SEEN_BITS = 18, MOST_FEATURES = 256, MOST_TRAITS = 32, MOST_OPERANDS = 4, MOST_ERASED = 5 };

typedef enum {
  FEATURE_FIRED = 1,
  FEATURE_CREATED,
  FEATURE_REFUSED,
  FEATURE_TYPE,
  FEATURE_PRODUCER,
  FEATURE_ARITY,
  FEATURE_REACHED,
  FEATURE_FOLDER_REACHED,
  FEATURE_FOLDED,
} FeatureKind;

struct Feedback {
  uint32_t target;
  const char *root;
  bool fired, is_spoilt, is_probing;
  Probes probes, folder_probes;
  uint32_t features[MOST_FEATURES], traits[MOST_TRAITS]; // traits describe the ops in focus
  unsigned feature_count, trait_count;
  uint8_t smallest[1 << SEEN_BITS]; // by feature: one more than the size of its best case
};

Feedback *feedback_new(void) { return g_new0(Feedback, 1); }

void feedback_free(Feedback *feedback) {
  probes_record_folds(NULL, NULL);
  g_free(feedback);
}

static uint32_t mix(uint32_t hash, uint32_t number) {
  uint64_t product = ((uint64_t)hash << 32 | number) * 0x9E3779B97F4A7C15U;
  return (product ^ product >> 29) * 0xBF58476D1CE4E5B9U >> 32;
}

static void add_feature(Feedback *feedback, uint32_t subject, uint32_t detail) {
  if (feedback->feature_count < MOST_FEATURES)
    feedback->features[feedback->feature_count++] = mix(mix(feedback->target, subject), detail);
}

static void add_trait(Feedback *feedback, FeatureKind kind, uint32_t place, uint32_t detail) {
  if (feedback->trait_count < MOST_TRAITS)
    feedback->traits[feedback->trait_count++] = mix(mix(kind, place), detail);
}

static uint32_t element_class(MlirType type) {
  if (mlirTypeIsAInteger(type))
    return mlirIntegerTypeGetWidth(type) == 1 ? 1 : 2;
  return mlirTypeIsAIndex(type) ? 3 : 4;
}

static uint32_t shape_class(MlirType type) {
  if (!mlirShapedTypeHasRank(type))
    return 1;
  int64_t rank = mlirShapedTypeGetRank(type);
  bool is_vector = mlirTypeIsAVector(type);
  uint32_t class = MIN(rank, 3) << 5 | is_vector << 4 | mlirTypeIsAMemRef(type) << 3 | 1;
  for (int64_t dimension = 0; dimension < rank; dimension++) {
    int64_t size = mlirShapedTypeGetDimSize(type, dimension);
    class |= size < 0 ? 2 : size == 1 ? 4 : 0;
  }
  return class | (is_vector && mlirVectorTypeIsScalable(type) ? 2 : 0);
}

static void describe_type(Feedback *feedback, MlirType type) {
  bool is_shaped = mlirTypeIsAShaped(type);
  add_trait(feedback, FEATURE_TYPE, 0, is_shaped ? shape_class(type) : 0);
  add_trait(feedback, FEATURE_TYPE, 1,
            element_class(is_shaped ? mlirShapedTypeGetElementType(type) : type));
}

static MlirWalkResult describe_op(MlirOperation op, void *data) {
  Feedback *feedback = data;
  if (!ir_is(op, feedback->root))
    return MlirWalkResultAdvance;
  intptr_t operands = mlirOperationGetNumOperands(op), results = mlirOperationGetNumResults(op);
  add_trait(feedback, FEATURE_ARITY, MIN(results, 3), MIN(operands, 6));
  if (operands || results)
    describe_type(feedback, mlirValueGetType(results ? mlirOperationGetResult(op, 0)
                                                     : mlirOperationGetOperand(op, 0)));
  for (intptr_t index = 0; index < MIN(operands, MOST_OPERANDS); index++) {
    MlirOperation producer = ir_definition(mlirOperationGetOperand(op, index));
    add_trait(feedback, FEATURE_PRODUCER, index > 0,
              producer.ptr ? g_str_hash(ir_name(producer)) : 0);
  }
  return MlirWalkResultAdvance;
}

void feedback_begin(Feedback *feedback, const Target *target, const char *root,
                    MlirOperation module) {
  feedback->target = target->index;
  feedback->is_probing = target->is_alone && probes_are_linked();
  feedback->root = root;
  feedback->fired = feedback->is_spoilt = false;
  feedback->folder_probes.count = feedback->folder_probes.branch = 0;
  probes_record_folds(target->has_folder && root ? &feedback->folder_probes : NULL, root);
  feedback->feature_count = feedback->trait_count = 0;
  if (root)
    mlirOperationWalk(module, describe_op, feedback, MlirWalkPreOrder);
}

// A pass, a script or a tool is applied to no op in particular.
static bool is_in_focus(const Feedback *feedback, StepKind kind, const char *root) {
  return !feedback->root || (kind != STEP_PATTERN && kind != STEP_FOLD) ||
         strcmp(root, feedback->root) == 0;
}

// Reasons go on to quote the IR, which would make every case new.
static uint32_t reason_hash(const char *reason) {
  uint32_t hash = 0;
  for (; *reason && !strchr("<[(%:'\"", *reason); reason++)
    hash = g_ascii_isalpha(*reason) ? hash * 33 + *reason : hash;
  return hash;
}

uint32_t feedback_signature(const Attempt *attempt) {
  uint32_t signature = 0;
  for (size_t i = 0; i < attempt->created_count; i++)
    if (strcmp(attempt->created[i], "arith.constant") != 0)
      signature |= 1U << mix(0, g_str_hash(attempt->created[i])) % 32;
  return mix(signature, MIN(attempt->erased_count, MOST_ERASED));
}

void feedback_watch(Feedback *feedback) {
  probes_record(feedback->is_probing ? &feedback->probes : NULL);
}

// A second visit may be for a second operand.
static void add_probes(Feedback *feedback) {
  const Probes *probes = &feedback->probes;
  for (unsigned i = 0; i < probes->count; i++)
    add_feature(feedback, mix(FEATURE_REACHED, probes->places[i]), MIN(probes->visits[i], 3));
}

void feedback_attempt(Feedback *feedback, const Attempt *attempt, const Entry *pattern) {
  probes_record(NULL);
  if (feedback->is_probing && attempt->state == ATTEMPT_FAILED)
    add_probes(feedback);
  if (attempt->state == ATTEMPT_BEGAN || (attempt->state == ATTEMPT_FAILED && !attempt->reason) ||
      !is_in_focus(feedback, attempt->kind, attempt->root))
    return;
  if (attempt->state == ATTEMPT_FAILED)
    add_feature(feedback, pattern->key_hash, mix(FEATURE_REFUSED, reason_hash(attempt->reason)));
  else
    add_feature(feedback, pattern->key_hash, mix(FEATURE_CREATED, feedback_signature(attempt)));
}

void feedback_step(Feedback *feedback, const FiredStep *step, const Entry *pattern) {
  if (!is_in_focus(feedback, step->kind, step->root))
    return;
  // What is refuted would be refuted again, and what cannot be checked teaches nothing.
  if (step->verdict == VERDICT_REFUTED || step->verdict == VERDICT_UNSUPPORTED ||
      step->verdict == VERDICT_VACUOUS) {
    feedback->is_spoilt = true;
    return;
  }
  feedback->fired = true;
  add_feature(feedback, pattern->key_hash, mix(FEATURE_FIRED, step->verdict));
  for (unsigned i = 0; i < feedback->trait_count; i++)
    add_feature(feedback, pattern->key_hash, feedback->traits[i]);
}

// A folder is many rewrites under one name, so that it has fired says nothing of those that have
// not.
static void add_folder_probes(Feedback *feedback) {
  const Probes *probes = &feedback->folder_probes;
  for (unsigned i = 0; i < probes->count; i++)
    add_feature(feedback, FEATURE_FOLDER_REACHED, probes->places[i]);
  for (unsigned i = 0; probes->branch && i < feedback->trait_count; i++)
    add_feature(feedback, mix(FEATURE_FOLDED, probes->branch), feedback->traits[i]);
}

Features feedback_end(Feedback *feedback) {
  probes_record_folds(NULL, NULL);
  unsigned earlier = feedback->feature_count, count = feedback->fired ? earlier : 0;
  if (!feedback->is_spoilt)
    add_folder_probes(feedback);
  // The folder's features always count, so they move ahead of the near misses.
  for (uint32_t *list = feedback->features; earlier < feedback->feature_count; earlier++, count++) {
    uint32_t feature = list[earlier];
    list[earlier] = list[count];
    list[count] = feature;
  }
  // Without probes, any new sort of root may be a step closer.
  for (unsigned i = 0; !feedback->is_probing && i < feedback->trait_count; i++)
    add_feature(feedback, 0, feedback->traits[i]);
  return (Features){feedback->features, count, feedback->feature_count};
}

Merit feedback_rate(Feedback *feedback, Features features, unsigned size, bool wants_near_misses) {
  Merit merit = MERIT_NONE;
  unsigned count = wants_near_misses ? features.count_with_near_misses : features.count;
  for (unsigned i = 0; i < count; i++) {
    counters_note(features.list[i]);
    uint8_t *smallest = &feedback->smallest[features.list[i] % (1 << SEEN_BITS)];
    if (!*smallest || size + 1 < *smallest) {
      merit = MAX(merit, *smallest ? MERIT_SMALLER : MERIT_NOVEL);
      *smallest = size + 1;
    }
  }
  return merit;
}
