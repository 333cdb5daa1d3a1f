// Which programs are worth sending to a tool. One built on another version of MLIR refuses some
// ops, types and keywords, and each refusal costs another start; a fault that is hit again and
// again costs a reduction. So a program is sent about as often as its least welcome word has gone
// well.
#pragma once

#include "fuzz/census.h"

// What earlier shifts have learnt, and what this one has.
typedef struct {
  const Census *census;
  Tally *tally;
} Welcome;

// The chance with which to send the program.
double welcome_chance(const Welcome *welcome, const char *program);

// `trouble` is what went wrong, or null. A word that it quotes is the chief suspect.
void welcome_learn(const Welcome *welcome, const char *program, const char *trouble);
