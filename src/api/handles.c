#include "api/handles.h"
#include "api/attachments.h"
#include "pass/pass.h"

void require_block(const Function *fn, BlockId id) {
  if (!has_block(fn, id)) refuse(fn, "@%.*s has no block %u", STR_ARGS(function_name(fn)), id);
}

Inst *require_inst(const Function *fn, InstId id) {
  if (!has_inst(fn, id)) refuse(fn, "@%.*s has no instruction %u", STR_ARGS(function_name(fn)), id);
  return inst_at(fn, id);
}

ValueId require_value(Function *fn, ValueId id) {
  if (!has_value(fn, id)) refuse(fn, "@%.*s has no value %u", STR_ARGS(function_name(fn)), id);
  return value_resolve(fn, id);
}

ValueId require_value_of_type(Function *fn, ValueId id, TypeId type) {
  id = require_value(fn, id);
  if (value_at(fn, id)->type != type && type != TYPE_ANY)
    refuse(fn, "value %u has type %.*s, not %.*s", id, STR_ARGS(value_type(fn, id)->spelling),
           STR_ARGS(function_type_at(fn, type)->spelling));
  return id;
}

void require_type(const Module *module, TypeId type) {
  if (type == TYPE_VOID || type >= module->types.spellings.strings.count)
    fail(module->context, SL_ERROR_ARGUMENT, "%u is not the type of any value", type);
  bool only_bril = type == TYPE_CHAR || type == TYPE_ANY;
  bool only_llvm = type < BUILTIN_TYPE_COUNT && !only_bril && type != TYPE_BOOL &&
                   type != TYPE_I64 && type != TYPE_F64;
  if (module->format == SL_FORMAT_LLVM ? only_bril : only_llvm)
    fail(module->context, SL_ERROR_UNSUPPORTED, "%s has no type %.*s", module->language->name,
         STR_ARGS(type_at(&module->types, type)->spelling));
}

void require_place(const Function *fn, InstId before) {
  if (require_inst(fn, before)->op == OP_PHI) refuse(fn, "nothing can go in front of a phi");
}

void require_form(const Function *fn, bool ssa) {
  if (!(fn->flags & FUNCTION_SSA) == ssa)
    refuse(fn, "@%.*s must %sbe in SSA form for this", STR_ARGS(function_name(fn)),
           ssa ? "" : "not ");
}

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_"

Str require_name(const Module *module, const char *name) {
  if (!name || !strspn(name, LETTERS) || name[strspn(name, LETTERS "0123456789.")])
    fail(module->context, SL_ERROR_ARGUMENT,
         "`%s` is not a name: letters, digits, `_` and `.`, starting with a letter or `_`",
         name ? name : "");
  return str_of(name);
}

NameId new_name(Function *fn, const char *name) {
  return name ? name_intern(fn, require_name(fn->module, name), 0) : NONE;
}

bool edit_allowed(const Function *fn, Trap *trap) {
  trap->scratch.context = NULL;
  trap->status = SL_ERROR_ARGUMENT;
  return has_function(fn) && !(fn->flags & FUNCTION_UNREAD) && callback_may_edit(fn->module, fn);
}

void edit_touch(Function *fn) {
  fn->flags |= FUNCTION_MODIFIED | FUNCTION_UNVERIFIED;
  fn->version++;
  if (callback_of(fn->module) == CALLBACK_MODULE_PASS) pass_touch(fn);
}

sl_status edit_end(Function *fn, Trap *trap) {
  sl_status status = trap->scratch.context ? trap_clear(trap) : trap->status;
  if (status == SL_ERROR_MEMORY || status == SL_ERROR_LIMIT) fn->module->broken = true;
  return status;
}
