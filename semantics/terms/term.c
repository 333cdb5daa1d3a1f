// The store of terms: an arena that is dropped at once, and the table that makes terms unique.
#include "semantics/terms/term.h"

#include <stdio.h>
#include <string.h>

#include "semantics/terms/binder.h"

enum { CHUNK_SIZE = 1 << 20, FIRST_TABLE_SIZE = 1 << 10, MEMORY_LIMIT_MEBIBYTES = 768 };

Terms *terms_new(void) {
  Terms *terms = g_new0(Terms, 1);
  terms->chunks = g_ptr_array_new_with_free_func(g_free);
  g_ptr_array_add(terms->chunks, g_malloc(CHUNK_SIZE));
  terms->index_width = 64;
  terms_reset(terms, INT64_MAX);
  return terms;
}

void terms_free(Terms *terms) {
  g_ptr_array_unref(terms->chunks);
  g_free(terms);
}

void terms_reset(Terms *terms, int64_t fuel) {
  g_ptr_array_set_size(terms->chunks, 1);
  terms->next = terms->chunks->pdata[0];
  terms->end = terms->next + CHUNK_SIZE;
  terms->allocated = 0;
  terms->table_size = FIRST_TABLE_SIZE;
  terms->table = TERMS_NEW(terms, Term, FIRST_TABLE_SIZE);
  memset(terms->small, 0, sizeof terms->small);
  terms->source = NULL;
  terms->looseness = terms->perturbation = terms->term_count = terms->last_rewrite = 0;
  terms->epoch = terms->last_epoch = 1;
  terms->tolerance_scale = 1;
  terms->fuel = INT64_MAX;
  terms->no = term_constant(terms, 1, 0);
  terms->yes = term_constant(terms, 1, 1);
  terms->zero = term_integer(terms, 0);
  terms->one = term_integer(terms, 1);
  terms->fuel = fuel;
}

static void *allocate_raw(Terms *terms, size_t size) {
  size = (size + 15) & ~(size_t)15;
  if (size > (size_t)(terms->end - terms->next)) {
    size_t chunk = MAX(size, CHUNK_SIZE);
    if ((terms->allocated += chunk) >> 20 > MEMORY_LIMIT_MEBIBYTES)
      terms_fail(terms, "the limit of %d MiB of terms was reached", MEMORY_LIMIT_MEBIBYTES);
    char *memory = g_try_malloc(chunk);
    if (!memory)
      terms_fail(terms, "there is no memory left for terms");
    terms->next = memory;
    terms->end = terms->next + chunk;
    g_ptr_array_add(terms->chunks, terms->next);
  }
  terms->next += size;
  return terms->next - size;
}

void *terms_allocate(Terms *terms, size_t size) {
  return memset(allocate_raw(terms, size), 0, size);
}

void terms_fail(Terms *terms, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(terms->failure, sizeof terms->failure, format, arguments);
  va_end(arguments);
  g_assert(terms->escape);
  _longjmp(*terms->escape, 1);
}

bool terms_attempt(Terms *terms, void (*work)(void *data), void *data) {
  jmp_buf escape;
  jmp_buf *outer = terms->escape;
  terms->escape = &escape;
  if (_setjmp(escape)) {
    terms->escape = outer;
    return false;
  }
  work(data);
  terms->escape = outer;
  return true;
}

static void grow_table(Terms *terms) {
  uint32_t size = terms->table_size * 4;
  Term *table = TERMS_NEW(terms, Term, size);
  for (uint32_t old = 0; old < terms->table_size; old++) {
    Term term = terms->table[old];
    if (!term)
      continue;
    uint32_t place = term->hash & (size - 1);
    while (table[place])
      place = (place + 1) & (size - 1);
    table[place] = term;
  }
  terms->table = table;
  terms->table_size = size;
}

// Leaves are told apart by their interval too. For other nodes it follows from the operands.
static bool has_own_interval(TermKind kind) { return kind <= TERM_INPUT; }

static void summarise_operands(Term term) {
  uint64_t weight = 1;
  unsigned depth = 0;
  for (unsigned i = 0; i < term->count; i++) {
    term->free |= term->operands[i]->free;
    weight += term->operands[i]->weight;
    depth = MAX(depth, term->operands[i]->depth + 1U);
  }
  if (term->kind == TERM_LIST && !term->free)
    weight = 1; // picking from it is one step
  if (term->kind == TERM_REDUCE || term->kind == TERM_FOLD) {
    term->free &= ~binder_slots(term);
    weight *= BINDER_WEIGHT;
  }
  term->weight = (uint32_t)MIN(weight, UINT32_MAX);
  term->depth = (uint16_t)MIN(depth, UINT16_MAX);
}

static inline Term intern(Terms *terms, TermKind kind, unsigned width, uint32_t detail, Wide low,
                          Wide high, unsigned count, const Term *operands) {
  terms_spend(terms, 1 + count);
  uint64_t state = hash_mix((uint64_t)detail << 16 | kind << 8 | width,
                            (uint64_t)low * 0x9e3779b1 + (uint64_t)(low >> 64) + (uint64_t)high);
  for (unsigned i = 0; i < count; i++)
    state = hash_mix(state, operands[i]->id);
  uint32_t hash = (uint32_t)state, mask = terms->table_size - 1, place = hash & mask;
  for (Term other; (other = terms->table[place]); place = (place + 1) & mask)
    if (other->hash == hash && other->kind == kind && other->width == width &&
        other->detail == detail && other->count == count &&
        (!has_own_interval(kind) || (other->low == low && other->high == high)) &&
        (!count || memcmp(other->operands, operands, count * sizeof(Term)) == 0))
      return other;

  Term term = allocate_raw(terms, sizeof *term + count * sizeof(Term));
  *term = (struct TermNode){.low = low,
                            .high = high,
                            .hash = hash,
                            .id = terms->term_count++,
                            .detail = detail,
                            .count = count,
                            .weight = 1,
                            .kind = kind,
                            .width = width};
  if (count) {
    memcpy(term->operands, operands, count * sizeof(Term));
    summarise_operands(term);
  }
  if (width == WIDTH_INTEGER && !has_own_interval(kind))
    term_find_interval(term);
  terms->table[place] = term;
  if (terms->term_count * 2 > terms->table_size)
    grow_table(terms);
  return term;
}

static G_GNUC_NO_INLINE Term intern_constant(Terms *terms, unsigned width, Bits bits) {
  return intern(terms, TERM_CONSTANT, width, 0, (Wide)bits, (Wide)bits, 0, NULL);
}

Term term_constant(Terms *terms, unsigned width, Bits bits) {
  if (width != WIDTH_INTEGER)
    return intern_constant(terms, width, bits & bits_ones(width));
  if (bits + 8 >= G_N_ELEMENTS(terms->small))
    return intern_constant(terms, width, bits);
  Term *small = &terms->small[(size_t)(bits + 8)];
  if (!*small)
    return *small = intern_constant(terms, width, bits);
  terms_spend(terms, 1);
  return *small;
}

Term term_variable(Terms *terms, unsigned slot, unsigned width, Wide high) {
  if (slot >= TERM_SLOT_COUNT)
    terms_fail(terms, "more than %d dimensions are nested", TERM_SLOT_COUNT);
  if (width == WIDTH_INTEGER && high <= 0)
    return terms->zero;
  Term term = intern(terms, TERM_VARIABLE, width, slot, 0, high, 0, NULL);
  term->free = (uint64_t)1 << slot;
  return term;
}

static bool constant_values(unsigned count, const Term *operands, Bits *values) {
  if (count > TERM_MOST_OPERANDS)
    return false;
  for (unsigned i = 0; i < count; i++) {
    if (!term_is_constant(operands[i]))
      return false;
    values[i] = operands[i]->bits;
  }
  return true;
}

// The format shares `detail` with the key, above it.
enum { KEY_BITS = 27 };

Term term_input(Terms *terms, const InputType *type, unsigned count, const Term *at) {
  Bits values[TERM_MOST_OPERANDS];
  if (count > TERM_MOST_OPERANDS)
    terms_fail(terms, "an uninterpreted function has over %d operands", TERM_MOST_OPERANDS);
  if (type->width == WIDTH_INTEGER && type->low == type->high)
    return term_integer(terms, type->low);
  if (terms->source && constant_values(count, at, values))
    return term_constant(terms, type->width,
                         terms->source(terms->source_data, type, count, values));
  return intern(terms, TERM_INPUT, type->width, type->key | (uint32_t)type->format << KEY_BITS,
                type->low, type->high, count, at);
}

InputType term_input_type(Term input) {
  return (InputType){.key = input->detail & (uint32_t)bits_ones(KEY_BITS),
                     .width = input->width,
                     .format = input->detail >> KEY_BITS,
                     .low = input->low,
                     .high = input->high};
}

Term term_node(Terms *terms, TermKind kind, unsigned width, uint32_t detail, unsigned count,
               const Term *operands) {
  Bits values[TERM_MOST_OPERANDS];
  bool computable = kind > TERM_PICK && kind < TERM_COMBINE;
  if (computable && constant_values(count, operands, values)) {
    unsigned earlier = terms->looseness;
    terms->looseness = 0;
    Bits value = term_compute(terms, kind, width, detail, count, operands, values);
    // A proof must cover every choice that an op has, so it may not settle on one here.
    bool settled = terms->source || !(terms->looseness & LOOSE_ARBITRARY);
    terms->looseness |= earlier;
    if (settled)
      return term_constant(terms, width, value);
  }
  Term term = intern(terms, kind, width, detail, 0, 0, count, operands);
  if (width == WIDTH_INTEGER && kind != TERM_LIST && term->low == term->high &&
      term->low > -WIDE_INFINITY && term->low < WIDE_INFINITY)
    return term_integer(terms, term->low);
  return term;
}
