// Checking the ids and names that a caller hands to the IR-level API, and framing an edit:
//
//   Trap trap;
//   if (EDIT_BEGIN(fn, &trap)) { require_...(); edit_touch(fn); change it }
//   return edit_end(fn, &trap);
#ifndef API_HANDLES_H
#define API_HANDLES_H

#include "format/llvm/built.h"
#include "ir/cfg.h"
#include <sluice/edit.h>

// A pass may have dropped the function, or an error broken its module.
static inline bool has_function(const Function *fn) {
  return fn && !fn->module->broken && symbol_at(fn->module, fn->symbol)->body == fn;
}
static inline bool has_block(const Function *fn, BlockId id) {
  return has_function(fn) && id < fn->blocks.count && !block_is_removed(fn, id);
}
static inline bool has_inst(const Function *fn, InstId id) {
  return has_function(fn) && id < fn->insts.count && inst_at(fn, id)->block != NONE;
}
static inline bool has_value(const Function *fn, ValueId id) {
  return has_function(fn) && id < fn->values.count;
}
static inline bool block_is_finished(const Function *fn, BlockId block) {
  return block_at(fn, block)->last != NONE &&
         inst_is(block_terminator(fn, block), TRAIT_TERMINATOR);
}

// OP_REMOVED for what names no operation.
Opcode opcode_from_public(sl_op op);

static inline bool is_typed(const Module *module) { return module->format == SL_FORMAT_LLVM; }

// Raises an error that names the API function at work, and the function and line that it edits.
_Noreturn void refuse_edit(const Module *module, sl_status status, const char *format, ...)
    PRINTF_LIKE(3, 4);
#define refuse(fn, ...) refuse_edit((fn)->module, SL_ERROR_ARGUMENT, __VA_ARGS__)
#define refuse_in(module, ...) refuse_edit(module, SL_ERROR_ARGUMENT, __VA_ARGS__)

// Each of these raises SL_ERROR_ARGUMENT, or SL_ERROR_UNSUPPORTED for what the language lacks.
void require_block(const Function *fn, BlockId id);
Inst *require_inst(const Function *fn, InstId id);
// Returns what the value stands for now, after any replacement.
ValueId require_value(Function *fn, ValueId id);
// `role` is such as "the condition".
ValueId require_value_of_type(Function *fn, ValueId id, TypeId type, const char *role);
// Not void, and one that the language can write.
void require_type(const Module *module, TypeId type);
// An instruction in front of which others may go: any but a phi.
void require_place(const Function *fn, InstId before);
void require_form(const Function *fn, bool ssa);
Str require_name(const Module *module, const char *name);
// NONE for null.
NameId new_name(Function *fn, const char *name);

// Whether the function may be edited now. If not, the trap is only given a status.
bool edit_allowed(const Function *fn, Trap *trap, const char *entry_point);
#define EDIT_BEGIN(fn, trap)                                                                       \
  edit_allowed(fn, trap, __func__) && TRAP_SET((fn)->module->context, trap)
// Call it once nothing but memory can fail.
void edit_touch(Function *fn);
sl_status edit_end(Function *fn, Trap *trap);

// The body of an edit of `function`.
#define EDIT(work)                                                                                 \
  Trap trap;                                                                                       \
  if (EDIT_BEGIN(function, &trap)) work;                                                           \
  return edit_end(function, &trap)

static inline void store_id(uint32_t *out, uint32_t id) {
  if (out) *out = id;
}

#endif
