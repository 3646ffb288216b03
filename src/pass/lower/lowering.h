// What the steps of lowering share: their state, and short ways to write new code.
#ifndef PASS_LOWER_LOWERING_H
#define PASS_LOWER_LOWERING_H

#include "ir/cfg.h"
#include "pass/lower/lower.h"

// Bounds the code that one instruction can become.
enum { MOST_PARTS = 1024, WIDEST_INTEGER = 4096 };

typedef struct {
  Function *fn;
  const LowerTarget *target;
  Analyses *analyses;
  Arena *scratch;
  InstId before;       // where new instructions go, and what an error is about
  uint32_t *last_edge; // by block, for twin_edge; null until then
} Lowering;

// The steps, in their order. Each file says what its own does.
void refuse_unsupported(Lowering *l);
void lower_constants(Lowering *l);
void lower_computed_gotos(Lowering *l);
void lower_operations(Lowering *l);
void lower_calls(Lowering *l);
void lower_switches(Lowering *l);
void split_composites(Lowering *l);
void split_wide_numbers(Lowering *l);
void match_calls(Lowering *l);
void lay_out_frame(Lowering *l);
void lower_addresses(Lowering *l);
void merge_accesses(Lowering *l);
void split_conditions(Lowering *l);
void copy_returns(Lowering *l);

// Says that what `format` names is not supported.
_Noreturn void lowering_refuse(const Lowering *l, const char *format, ...) PRINTF_LIKE(2, 3);

static inline TypeId type_id(const Lowering *l, ValueId value) {
  return value_at(l->fn, value)->type;
}
static inline const Type *described(const Lowering *l, TypeId type) {
  return function_type_at(l->fn, type);
}
static inline uint32_t type_width(const Type *type) {
  return type->kind == KIND_POINTER ? 32 : type->bits;
}
static inline uint32_t value_width(const Lowering *l, ValueId value) {
  return type_width(value_type(l->fn, value));
}
static inline ValueId current_arg(const Lowering *l, uint32_t index) {
  return value_resolve(l->fn, inst_arg(inst_at(l->fn, l->before), index));
}
static inline TypeId current_type(const Lowering *l) {
  ValueId dest = inst_at(l->fn, l->before)->dest;
  return dest != NONE ? type_id(l, dest) : TYPE_VOID;
}
// Removes the instruction at hand. Its uses read `value`, unless it has no result.
void replace_current(Lowering *l, ValueId value);

// Edges from one block must give a phi the same operand. While a phi's edges are asked about in
// their order, this gives an earlier one from the same block, or NONE.
uint32_t twin_edge(Lowering *l, BlockId block, uint32_t index);

TypeId integer_type(const Lowering *l, uint32_t width);

// Those below fold what they can, and make no promises.

// Of any integer type, or a pointer; `number` is taken as signed.
ValueId make_int(Lowering *l, TypeId type, int64_t number);
ValueId make_value(Lowering *l, Opcode op, TypeId type, const ValueId *args, uint32_t count);
ValueId make_binary(Lowering *l, Opcode op, ValueId a, ValueId b);
ValueId make_with(Lowering *l, Opcode op, ValueId a, int64_t b);
ValueId make_compare(Lowering *l, Predicate predicate, ValueId a, ValueId b);
ValueId make_compare_with(Lowering *l, Predicate predicate, ValueId a, int64_t b);
ValueId make_select(Lowering *l, ValueId condition, ValueId if_true, ValueId if_false);
ValueId make_cast(Lowering *l, Opcode op, ValueId value, TypeId type);
// Truncates, or extends by OP_ZEXT or OP_SEXT.
ValueId make_resize(Lowering *l, Opcode extension, ValueId value, TypeId type);
// A scalar's bits as an integer, and back.
ValueId make_bits(Lowering *l, ValueId value);
ValueId make_from_bits(Lowering *l, ValueId bits, TypeId type);
// A pointer that is `offset` bytes on. With FLAG_NUW the unsigned sum does not wrap.
ValueId make_address(Lowering *l, ValueId pointer, ValueId offset, uint16_t flags);
// A struct of two.
ValueId make_pair(Lowering *l, TypeId type, ValueId first, ValueId second);

// Some memory, all of which lies in one object.
typedef struct {
  ValueId pointer;
  uint32_t alignment;
  bool is_volatile;
} Place;

// What the load or store at hand touches.
Place current_place(const Lowering *l);
ValueId place_address(Lowering *l, Place place, uint64_t offset);
ValueId make_load(Lowering *l, Place place, uint64_t offset, TypeId type);
void make_store(Lowering *l, Place place, uint64_t offset, ValueId value);
// A slot in the function's frame.
Place make_slot(Lowering *l, uint64_t size, uint32_t alignment);

// A call of a function of the C library or of compiler-rt, or of an intrinsic.
ValueId make_library_call(Lowering *l, Str name, Intrinsic intrinsic, Effects effects,
                          TypeId result, const ValueId *args, uint32_t count);
// Of a pure intrinsic whose result has the type of its first argument.
ValueId make_intrinsic(Lowering *l, Intrinsic intrinsic, const ValueId *args, uint32_t count);

// assembly.c: removes the call of inline assembly at hand, or refuses it.
void remove_assembly(Lowering *l);
// constants.c: the scalar that starts at this bit of a constant.
ValueId make_from_data(Lowering *l, const Data *data, uint64_t bit, TypeId id);
// memory.c: a memcpy.
void make_copy(Lowering *l, Place to, Place from, uint64_t size);

#endif
