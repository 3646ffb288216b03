// What the files behind sl_builder and the other calls that make things share.
#ifndef API_BUILDER_H
#define API_BUILDER_H

#include "api/build_quick.h"
#include "api/handles.h"
#include <sluice/typed.h>

// The body of a builder's function, which returns the id that `work` gives. That may use `fn` and
// `trap.scratch`.
#define BUILD(builder, work)                                                                       \
  if (!(builder) || (builder)->status != SL_OK) return NONE;                                       \
  Function *fn = (builder)->function;                                                              \
  volatile uint32_t made = NONE;                                                                   \
  Trap trap;                                                                                       \
  if (EDIT_BEGIN(fn, &trap)) made = (work);                                                        \
  (builder)->status = edit_end(fn, &trap);                                                         \
  return made
// The same for one that returns nothing.
#define BUILD_STEP(builder, work)                                                                  \
  if (!(builder) || (builder)->status != SL_OK) return;                                            \
  Function *fn = (builder)->function;                                                              \
  Trap trap;                                                                                       \
  if (EDIT_BEGIN(fn, &trap)) work;                                                                 \
  (builder)->status = edit_end(fn, &trap)

// The body of a call that changes a module and returns a status.
#define MODULE_EDIT(module, work)                                                                  \
  if (!module_edit_allowed(module, __func__)) return SL_ERROR_ARGUMENT;                            \
  Trap trap;                                                                                       \
  if (TRAP_SET((module)->context, &trap)) work;                                                    \
  return module_edit_end(module, &trap)
// The same where `work` gives an id for `out`, which is SL_NONE after a failure.
#define MODULE_MAKE(module, out, work)                                                             \
  store_id(out, NONE);                                                                             \
  MODULE_EDIT(module, store_id(out, work))

bool module_edit_allowed(Module *module, const char *entry_point);
sl_status module_edit_end(Module *module, Trap *trap);

// `what` is a noun such as "switch".
void require_typed(const Module *module, const char *what);
// One that is still there.
Symbol *require_symbol(const Module *module, SymbolId id);
// One that is the caller's to change.
Symbol *require_built_symbol(const Module *module, SymbolId id);
// Returns the symbol that has the name already, or NONE.
SymbolId require_room_for_symbol(Module *module, Arena *scratch, const char *name);
const Type *require_signature(const Module *module, TypeId id);
// A power of two, or 0.
void require_alignment(const Module *module, uint32_t alignment);
// The builder stands where an instruction can go.
void require_position(const sl_builder *builder);

// An instruction that is yet to be made. Its operands have passed require_value.
typedef struct {
  Opcode op;
  uint32_t detail;
  TypeId type;      // of its result; TYPE_VOID for none
  const char *name; // of its result, or null
  const ValueId *operands;
  size_t count;
} Blueprint;

// Checks its types, and makes it, in no block yet.
InstId builder_make(Function *fn, Arena *scratch, Blueprint blueprint);
// Puts it at the builder's position, which has passed require_position.
InstId builder_place(const sl_builder *builder, InstId id);
// All three steps. Returns its result, or NONE.
ValueId builder_add(const sl_builder *builder, Arena *scratch, Blueprint blueprint);
ValueId builder_compare(const sl_builder *builder, Arena *scratch, Predicate outcomes, ValueId left,
                        ValueId right);
ValueId integer_operand(Function *fn, Arena *scratch, TypeId type, int64_t number);
ValueId zero_operand(Function *fn, TypeId type);

#endif
