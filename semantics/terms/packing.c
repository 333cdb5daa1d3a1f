// Each distinct node is written once, after its operands, which it names by their places.
#include "semantics/terms/packing.h"

#include <string.h>

typedef struct {
  InputType type; // its interval holds a constant's bits too
  uint32_t kind, detail, count;
} PackedNode;

// Returns the node's place, counting from 1.
static uint32_t pack(GByteArray *bytes, GHashTable *places, Term term) {
  uint32_t place = GPOINTER_TO_UINT(g_hash_table_lookup(places, term));
  if (place)
    return place;
  g_autofree uint32_t *operands = g_new(uint32_t, term->count);
  for (unsigned i = 0; i < term->count; i++)
    operands[i] = pack(bytes, places, term->operands[i]);
  PackedNode node = {term_input_type(term), term->kind, term->detail, term->count};
  g_byte_array_append(bytes, (const guint8 *)&node, sizeof node);
  if (term->count)
    g_byte_array_append(bytes, (const guint8 *)operands, term->count * sizeof *operands);
  place = g_hash_table_size(places) + 1;
  g_hash_table_insert(places, term, GUINT_TO_POINTER(place));
  return place;
}

void term_pack(GByteArray *bytes, Term term) {
  g_autoptr(GHashTable) places = g_hash_table_new(NULL, NULL);
  pack(bytes, places, term);
}

static Term make_node(Terms *terms, const PackedNode *node, const Term *operands) {
  switch (node->kind) {
  case TERM_CONSTANT:
    return term_constant(terms, node->type.width, (Bits)node->type.low);
  case TERM_VARIABLE:
    return term_variable(terms, node->detail, node->type.width, node->type.high);
  case TERM_INPUT:
    return term_input(terms, &node->type, node->count, operands);
  default:
    return term_node(terms, node->kind, node->type.width, node->detail, node->count, operands);
  }
}

Term term_unpack(Terms *terms, const GByteArray *bytes) {
  Term *made = TERMS_NEW(terms, Term, bytes->len / sizeof(PackedNode) + 1);
  size_t count = 0;
  for (const guint8 *next = bytes->data; next < bytes->data + bytes->len;) {
    PackedNode node;
    memcpy(&node, next, sizeof node);
    next += sizeof node;
    Term *operands = TERMS_NEW(terms, Term, node.count);
    for (uint32_t i = 0, place; i < node.count; i++, next += sizeof place) {
      memcpy(&place, next, sizeof place);
      operands[i] = made[place];
    }
    made[++count] = make_node(terms, &node, operands);
  }
  return made[count];
}
