// Making, asking about and replacing values and names.
#ifndef IR_VALUE_H
#define IR_VALUE_H

#include "ir/module.h"

// For readers: `text` must be new to the function and live as long as the module.
static inline NameId name_add(Function *fn, Str text, uint8_t flags) {
  vec_push(&fn->arena, &fn->names, (Name){text.at, (uint32_t)text.length, flags});
  return fn->names.count - 1;
}
// For everyone else: finds the name, or adds a copy of it.
NameId name_intern(Function *fn, Str text, uint8_t flags);
// Such as "loop.preheader" from "loop" and "preheader". NONE if `base` is none or a number.
NameId name_derive(Function *fn, NameId base, const char *ending);

static inline ValueId value_new_variable(Function *fn, TypeId type, NameId name) {
  vec_push(&fn->arena, &fn->values, (Value){VALUE_VARIABLE, 0, type, name, NONE, {.bits = NONE}});
  return fn->values.count - 1;
}
ValueId value_new_parameter(Function *fn, TypeId type, NameId name);
// Removes parameter i for each bit i, from its symbol's signature and facts too. What still reads
// one reads poison. The calls are for Language.drop_arguments.
void function_drop_params(Function *fn, Arena *scratch, uint64_t dropped);
// A new variable with the type and name of `original`.
ValueId value_new_version(Function *fn, ValueId original);

// `bits` as in Value. For an integer, what lies beyond the type's width is dropped.
ValueId value_constant(Function *fn, TypeId type, uint64_t bits);
ValueId value_symbol(Function *fn, TypeId type, SymbolId symbol);
// `text` is copied, unless it lies in the source.
ValueId value_literal(Function *fn, TypeId type, Str text);
// VALUE_UNDEF, VALUE_POISON or VALUE_UNSET.
ValueId value_undefined(Function *fn, TypeId type, ValueKind kind);
// What a variable of this type holds before it is assigned.
ValueId value_missing(Function *fn, TypeId type);
// The same thing in `fn` as a value of `from` that is neither a variable nor a parameter.
ValueId value_import(Function *fn, const Function *from, ValueId value);

// Each value that is neither a variable nor a parameter, in no particular order.
#define FOR_CONSTANTS(id, fn)                                                                      \
  for (uint32_t id##_slot = 0, id; id##_slot < (fn)->constants.capacity; id##_slot++)              \
    if ((id = (fn)->constants.slots[id##_slot].id) != NONE)

// A variable or a parameter: something that has a place where it comes to exist.
static inline bool value_is_local(const Function *fn, ValueId id) {
  return value_at(fn, id)->kind <= VALUE_PARAMETER;
}
static inline bool value_is_constant(const Function *fn, ValueId id) {
  return value_at(fn, id)->kind == VALUE_CONSTANT;
}
static inline bool value_is_undefined(const Function *fn, ValueId id) {
  return value_at(fn, id)->kind >= VALUE_UNDEF;
}
static inline bool value_equals(const Function *fn, ValueId id, uint64_t bits) {
  return value_is_constant(fn, id) && value_at(fn, id)->bits == bits;
}
// In SSA form, the instruction that defines a variable; null for any other value.
static inline Inst *value_def(const Function *fn, ValueId id) {
  const Value *value = value_at(fn, id);
  return value->kind == VALUE_VARIABLE && value->def != NONE ? inst_at(fn, value->def) : NULL;
}
// In SSA form, the block that defines a variable; NONE for any other value, or once it is removed.
static inline BlockId value_block(const Function *fn, ValueId id) {
  const Inst *def = value_def(fn, id);
  return def ? def->block : NONE;
}

// In SSA form, the constant that a `const` instruction gave the variable; else the value itself.
static inline ValueId value_behind_const(const Function *fn, ValueId id) {
  const Inst *def = fn->flags & FUNCTION_SSA ? value_def(fn, id) : NULL;
  return def && def->op == OP_CONST ? inst_arg(def, 0) : id;
}

static inline uint64_t low_bits(uint64_t bits, uint32_t width) {
  return width >= 64 ? bits : bits & (((uint64_t)1 << width) - 1);
}
static inline int64_t sign_extend(uint64_t bits, uint32_t width) {
  return width >= 64 ? (int64_t)bits : (int64_t)(bits << (64 - width)) >> (64 - width);
}
// The signed value of an integer constant.
static inline int64_t value_signed(const Function *fn, ValueId id) {
  return sign_extend(value_at(fn, id)->bits, value_type(fn, id)->bits);
}
static inline double double_from_bits(uint64_t bits) {
  double number;
  memcpy(&number, &bits, sizeof number);
  return number;
}
static inline uint64_t double_to_bits(double number) {
  uint64_t bits;
  memcpy(&bits, &number, sizeof bits);
  return bits;
}

// There are no lists of uses. A replacement is noted on the old value; code that meets an operand
// in the meantime resolves it, and one sweep rewrites all operands at the end.
static inline void value_replace(Function *fn, ValueId old, ValueId replacement) {
  assert(old != replacement);
  value_at(fn, old)->replacement = replacement;
  fn->has_replacements = true;
}
ValueId value_resolve_chain(Function *fn, ValueId id);
static inline ValueId value_resolve(Function *fn, ValueId id) {
  return LIKELY(value_at(fn, id)->replacement == NONE) ? id : value_resolve_chain(fn, id);
}
// Returns whether any had been replaced.
static inline bool inst_resolve_args(Function *fn, Inst *inst) {
  bool changed = false;
  FOR_ARGS(arg, inst) {
    if (LIKELY(value_at(fn, *arg)->replacement == NONE)) continue;
    *arg = value_resolve_chain(fn, *arg);
    changed = true;
  }
  return changed;
}
// The sweep. The pass manager runs it after each pass.
void function_apply_replacements(Function *fn);

#endif
