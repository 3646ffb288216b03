// What a reader would have made of a declaration or a call that is built.
#include "format/llvm/built.h"
#include "format/llvm/read/reader.h"
#include "ir/call.h"
#include "ir/debug_info.h"

// LLVM knows some functions by their names. This may also make the symbol an intrinsic.
static Attributes attributes_by_name(Module *module, Symbol *symbol) {
  Entity entity = {.signature = symbol->signature};
  if (str_starts_with(symbol->name, STR("llvm.")))
    ll_recognise_intrinsic(&(Reader){.types = &module->types}, symbol, &entity);
  if (ll_returns_twice_by_name(symbol->name)) entity.attributes.flags |= ATTR_RETURNS_TWICE;
  return entity.attributes;
}

void llvm_settle_declaration(Module *module, SymbolId id) {
  Attributes attributes = attributes_by_name(module, symbol_at(module, id));
  symbol_at(module, id)->effects = ll_call_effects(&attributes);
}

const char *llvm_objection_to_calling(const Module *module, SymbolId id) {
  const Function *body = symbol_at(module, id)->body;
  if (body && body->dropped_params) return "the optimiser has taken away some of its parameters";
  if (llvm_symbol_was_read(module, id) &&
      outline_of(module)->entities.at[id].attributes.flags & (ATTR_SPECIAL | ATTR_BY_VALUE))
    return "it takes an argument in a way that a builder cannot give, such as byval";
  return NULL;
}

// Code can be inlined only at a call that has a location.
static void borrow_location(Function *fn, InstId call) {
  enum { NEARBY = 16 };
  Inst *inst = inst_at(fn, call);
  InstId lender = inst->next != NONE ? inst->next : inst->prev;
  for (unsigned steps = 0; lender != NONE && steps < NEARBY; steps++) {
    const Inst *other = inst_at(fn, lender);
    if (!inst_is(other, TRAIT_DEBUG) && inst_position(fn, lender).line) {
      inst->syntax = other->syntax;
      inst->flags |= FLAG_MOVED;
      return;
    }
    lender = inst->next != NONE ? other->next : other->prev;
  }
  inst->detail |= CALL_NO_INLINE;
}

void llvm_settle_call(Function *fn, InstId id) {
  Module *module = fn->module;
  Inst *call = inst_at(fn, id);
  call_settle(fn, call);
  if (fn->syntax && entity_of(fn)->has_locations) borrow_location(fn, id);
  Symbol *callee = inst_callee(fn, call);
  if (!callee || !(callee->flags & SYMBOL_FUNCTION) || callee->flags & SYMBOL_PROVIDED) return;
  SymbolId symbol = value_at(fn, inst_arg(call, 0))->symbol;
  Attributes attributes = llvm_symbol_was_read(module, symbol)
                              ? outline_of(module)->entities.at[symbol].attributes
                              : attributes_by_name(module, callee);
  if (!callee->intrinsic || callee->intrinsic == INTRINSIC_OTHER)
    call->detail |= ll_call_traits(&attributes) & ~(CallTraits)CALL_MUST_TAIL;
  fn->flags |= ll_caller_flags(fn, attributes.flags, call->detail);
}

TypeId llvm_address_type(Module *module, Arena *scratch, SymbolId id) {
  const Outline *outline = outline_of(module);
  if (llvm_symbol_was_read(module, id) && outline->entities.at[id].address != NONE)
    return outline->entities.at[id].address;
  if (!outline->typed_pointers) return TYPE_PTR;
  const Symbol *symbol = symbol_at(module, id);
  TypeId pointee = symbol->flags & SYMBOL_FUNCTION ? symbol->signature : symbol->type;
  return module_pointer_type(module, scratch, pointee != NONE ? pointee : TYPE_I8);
}
