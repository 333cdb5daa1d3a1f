// The search runs in one child process, which reports each program that it takes. What it has tried
// is kept in memory that the parent shares, so after a crash or hang a new child goes on from the
// best program, and the candidate at fault is not tried again.
#include "corpus/reduce.h"

#include <math.h>
#include <sys/mman.h>
#include <sys/resource.h>

#include "core/ir.h"
#include "core/isolate.h"
#include "corpus/reduce_passes.h"

enum { TRIED_SLOTS = 1 << 18, CHILD_MEGABYTES = 4096 };

typedef struct {
  size_t count;
  uint64_t hashes[TRIED_SLOTS]; // open addressing; 0 is a free slot
} Tried;

// Compared in this order.
enum { ESSENTIAL_OPS, ALL_OPS, SIGNATURE, SHAPES, MAGNITUDE, LENGTH, MEASURE_COUNT };
typedef struct {
  double of[MEASURE_COUNT];
} Size;

struct Reduction {
  Session *session;
  const ReduceOptions *options;
  Reduced *best;
  Tried *tried;
  double milliseconds_left; // when the child was started

  // In the child only.
  Channel *channel;
  MlirOperation module;
  Size size;
  uint64_t hash;
  unsigned taken;
};

void reduced_clear(Reduced *reduced) {
  g_free(reduced->text);
  json_decref(reduced->evidence);
  *reduced = (Reduced){0};
}

static MlirWalkResult collect_op(MlirOperation op, void *ops) {
  g_array_append_val(ops, op);
  return MlirWalkResultAdvance;
}

GArray *reduce_nested_ops(MlirOperation root) {
  GArray *ops = g_array_new(false, false, sizeof(MlirOperation));
  mlirOperationWalk(root, collect_op, ops, MlirWalkPreOrder);
  return g_array_remove_index(ops, 0);
}

bool reduce_is_terminator(MlirOperation op) {
  return mlirBlockGetTerminator(mlirOperationGetBlock(op)).ptr == op.ptr;
}

// A named linalg op has a body that nobody wrote, and that is never printed.
static bool is_implied(MlirOperation op) {
  MlirOperation parent = mlirOperationGetParentOperation(op);
  return g_str_has_prefix(ir_name(parent), "linalg.") && !ir_is(parent, "linalg.generic") &&
         !ir_is(parent, "linalg.map") && !ir_is(parent, "linalg.reduce");
}

GPtrArray *reduce_essential_ops(MlirOperation module) {
  g_autoptr(GArray) ops = reduce_nested_ops(module);
  GPtrArray *names = g_ptr_array_new();
  for (unsigned index = 0; index < ops->len; index++) {
    MlirOperation op = g_array_index(ops, MlirOperation, index);
    if (!reduce_is_terminator(op) && !is_implied(op) && !ir_symbol_name(op) &&
        !ir_is(op, "builtin.module") && !g_str_has_suffix(ir_name(op), ".constant"))
      g_ptr_array_add(names, (void *)ir_name(op));
  }
  return names;
}

static Size measure(MlirOperation module, const char *text) {
  g_autoptr(GPtrArray) essential = reduce_essential_ops(module);
  g_autoptr(GArray) ops = reduce_nested_ops(module);
  Size size = {{[ESSENTIAL_OPS] = essential->len, [ALL_OPS] = ops->len, [LENGTH] = strlen(text)}};
  for (unsigned index = 0; index < ops->len; index++) {
    MlirOperation op = g_array_index(ops, MlirOperation, index);
    if (!ir_is(op, "func.func"))
      continue;
    MlirType type = mlirTypeAttrGetValue(ir_attribute(op, "function_type"));
    size.of[SIGNATURE] += mlirFunctionTypeGetNumInputs(type) + mlirFunctionTypeGetNumResults(type);
  }
  g_autoptr(GArray) tokens = reduce_tokens(text);
  for (unsigned index = 0; index < tokens->len; index++) {
    const Token *token = &g_array_index(tokens, Token, index);
    if (token->kind == TOKEN_TYPE)
      size.of[SHAPES] += 1 + token->rank;
    else if (token->kind == TOKEN_FLOAT)
      size.of[MAGNITUDE] += (token->value != 0) + (token->value != 0 && token->value != 1);
    else // whole numbers, so that the sum does not depend on the order
      size.of[MAGNITUDE] += round(1024 * log2(1 + fabs(token->value))) + (token->value < 0);
  }
  return size;
}

static bool is_smaller(const Size *one, const Size *other) {
  for (int which = 0; which < MEASURE_COUNT; which++)
    if (one->of[which] != other->of[which])
      return one->of[which] < other->of[which];
  return false;
}

// FNV-1a, as GLib has no hash of 64 bits.
static uint64_t hash_bytes(const void *bytes, size_t length) {
  uint64_t hash = 0xcbf29ce484222325;
  for (size_t index = 0; index < length; index++)
    hash = (hash ^ ((const uint8_t *)bytes)[index]) * 0x100000001b3;
  return hash;
}

static double cpu_milliseconds(int whose) {
  struct rusage usage;
  getrusage(whose, &usage);
  return 1e3 * (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
         1e-3 * (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
}

// Counting CPU time gives a busy machine the same result. A child's own counts start from zero.
bool reduction_is_spent(const Reduction *reduction) {
  return reduction->tried->count > TRIED_SLOTS / 2 ||
         cpu_milliseconds(RUSAGE_SELF) + cpu_milliseconds(RUSAGE_CHILDREN) >
             reduction->milliseconds_left;
}

static bool try_first_time(Reduction *reduction, uint64_t hash) {
  if (reduction_is_spent(reduction))
    return false;
  Tried *tried = reduction->tried;
  size_t slot = (hash >> 20) % TRIED_SLOTS;
  for (hash |= 1; tried->hashes[slot]; slot = (slot + 1) % TRIED_SLOTS)
    if (tried->hashes[slot] == hash)
      return false;
  tried->hashes[slot] = hash;
  tried->count++;
  channel_restart_clock(reduction->channel, reduction->options->candidate_milliseconds);
  return true;
}

const char *reduction_text(const Reduction *reduction) { return reduction->best->text; }
MlirOperation reduction_module(const Reduction *reduction) { return reduction->module; }

bool reduction_begin_edit(Reduction *reduction, unsigned kind, unsigned place) {
  const uint64_t key[] = {reduction->hash, kind, place};
  return try_first_time(reduction, hash_bytes(key, sizeof key));
}

static MlirOperation parse(const Reduction *reduction, const char *text) {
  return session_parse(reduction->session, text, strlen(text), "reduced.mlir", NULL);
}

static bool load_best(Reduction *reduction) {
  const char *text = reduction->best->text;
  reduction->module = parse(reduction, text);
  if (!reduction->module.ptr)
    return false;
  reduction->size = measure(reduction->module, text);
  reduction->hash = hash_bytes(text, strlen(text));
  return true;
}

static void take(Reduction *reduction, const char *text, json_t *evidence) {
  json_auto_t *report = json_pack("[s O]", text, evidence);
  g_autofree char *line = json_dumps(report, JSON_COMPACT);
  channel_send(reduction->channel, line, strlen(line));
  channel_send(reduction->channel, "\n", 1);
  reduced_clear(reduction->best);
  *reduction->best = (Reduced){g_strdup(text), evidence};
  mlirOperationDestroy(reduction->module);
  load_best(reduction);
  reduction->taken++;
}

bool reduction_offer(Reduction *reduction, const char *text) {
  if (!try_first_time(reduction, hash_bytes(text, strlen(text))))
    return false;
  MlirOperation module = parse(reduction, text);
  if (!module.ptr)
    return false;
  g_autofree char *printed = ir_op_text(module);
  mlirOperationDestroy(module);
  // The fault must show in the very text that is kept, with its order of uses and its locations.
  if (!(module = parse(reduction, printed)).ptr)
    return false;
  Size size = measure(module, printed);
  const ReduceOptions *options = reduction->options;
  json_t *evidence = is_smaller(&size, &reduction->size)
                         ? options->shows_fault(module, reduction->best->evidence, options->data)
                         : NULL;
  mlirOperationDestroy(module);
  if (evidence)
    take(reduction, printed, evidence);
  return evidence != NULL;
}

static void search(Channel *channel, void *data) {
  Reduction *reduction = data;
  reduction->channel = channel;
  if (!load_best(reduction))
    return;
  unsigned taken;
  do {
    taken = reduction->taken;
    reduce_ops(reduction);
    reduce_signatures(reduction);
    reduce_ranks(reduction);
    reduce_numbers(reduction);
  } while (taken != reduction->taken);
}

// The last whole line that the child sent is its best program.
static void receive(Reduced *best, const GString *bytes) {
  const char *end = memrchr(bytes->str, '\n', bytes->len);
  if (!end)
    return;
  const char *previous = memrchr(bytes->str, '\n', end - bytes->str);
  const char *start = previous ? previous + 1 : bytes->str;
  json_auto_t *report = json_loadb(start, end - start, 0, NULL);
  if (!report)
    return;
  reduced_clear(best);
  *best = (Reduced){g_strdup(json_string_value(json_array_get(report, 0))),
                    json_incref(json_array_get(report, 1))};
}

void reduce_program(Session *session, Reduced *program, const ReduceOptions *options) {
  Tried *tried =
      mmap(NULL, sizeof *tried, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (tried == MAP_FAILED)
    return;
  Reduction reduction = {session, options, program, tried, options->total_milliseconds};
  IsolateLimits limits = {.milliseconds = options->candidate_milliseconds,
                          .counts_cpu_time = true,
                          .megabytes = options->megabytes ? options->megabytes : CHILD_MEGABYTES,
                          .silent = true,
                          .stays_within = true};
  for (bool goes_on = true; goes_on;) {
    size_t count = tried->count;
    double start = cpu_milliseconds(RUSAGE_CHILDREN);
    g_auto(Isolated) child = isolate_run(search, &reduction, limits);
    // A child that was killed for waiting has used its time too.
    reduction.milliseconds_left -=
        child.end == ISOLATE_TIMED_OUT ? options->candidate_milliseconds : 0;
    reduction.milliseconds_left -= cpu_milliseconds(RUSAGE_CHILDREN) - start;
    receive(program, child.bytes);
    goes_on = child.end != ISOLATE_RETURNED && tried->count > count;
  }
  munmap(tried, sizeof *tried);
}
