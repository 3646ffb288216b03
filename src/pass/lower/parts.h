// Values that no register holds, as lists of smaller ones. This has what every way of splitting
// shares: parameters, phis, calls, returns and constants.
#ifndef PASS_LOWER_PARTS_H
#define PASS_LOWER_PARTS_H

#include "pass/lower/lowering.h"

typedef struct {
  TypeId type;
  uint64_t bit; // where it starts in memory
} Part;

typedef struct {
  Part *at;
  uint32_t count, capacity;
  bool is_whole;   // else it has been cut off at MOST_PARTS
  bool has_vector; // at any depth
} Layout;

static inline bool is_composite(const Type *type) {
  return type->kind == KIND_ARRAY || type->kind == KIND_VECTOR || type->kind == KIND_STRUCT;
}
// An integer of over 64 bits, or a float that the machine lacks.
static inline bool is_wide(const Type *type) {
  return type->bits > 64 || (type->kind == KIND_FLOAT && type->bits < 32);
}

// The scalars in any type, in order.
Layout composite_layout(const Module *module, Arena *arena, TypeId whole);
// The words of a wide type, the lowest first. The last may have spare bits, which mean nothing.
Layout wide_layout(const Module *module, Arena *arena, TypeId type);

typedef struct Splitter Splitter;

struct Splitter {
  Lowering *l;
  bool (*splits)(const Type *type);
  Layout (*lay_out)(const Module *module, Arena *arena, TypeId type);
  // Does the work of the instruction at hand, and returns the parts of its result. A result that is
  // not split is its own only part.
  ValueId *(*lower)(Splitter *s);
  ValueId **parts; // by value
};

// The caller fills in all but `parts`.
void split_values(Splitter *s);

static inline Layout layout_of(const Splitter *s, TypeId type) {
  return s->lay_out(s->l->fn->module, s->l->scratch, type);
}
// They must not be changed.
ValueId *parts_of(Splitter *s, ValueId value);
static inline ValueId *current_parts(Splitter *s, uint32_t index) {
  return parts_of(s, current_arg(s->l, index));
}
static inline ValueId *new_parts(const Splitter *s, size_t count) {
  return NEW_ARRAY(s->l->scratch, ValueId, count);
}
static inline ValueId *only_part(const Splitter *s, ValueId value) {
  ValueId *parts = new_parts(s, 1);
  *parts = value;
  return parts;
}

#endif
