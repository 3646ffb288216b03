#include "api/handles.h"
#include "api/attachments.h"
#include "pass/pass.h"

void refuse_edit(const Module *module, sl_status status, const char *format, ...) {
  const Function *fn = module->entry_function;
  Out message = out_to_memory(&trap_current(module->context)->scratch);
  out_cstr(&message, module->entry_point);
  if (fn) out_printf(&message, " in @%.*s", STR_ARGS(function_name(fn)));
  out_cstr(&message, ": ");
  va_list arguments;
  va_start(arguments, format);
  out_vprintf(&message, format, arguments);
  va_end(arguments);
  uint32_t origin = fn ? function_current_place(fn) : NONE;
  fail_at(module->context, status, origin != NONE ? module_locate(module, origin) : NOWHERE, "%.*s",
          STR_ARGS(out_text(&message)));
}

static _Noreturn void refuse_id(const Function *fn, const char *noun, uint32_t id) {
  if (id == NONE) refuse(fn, "it was given SL_NONE as a%s %s", *noun == 'i' ? "n" : "", noun);
  refuse(fn, "there is no %s %u in this function", noun, id);
}

// The function itself has passed edit_allowed.
void require_block(const Function *fn, BlockId id) {
  if (id >= fn->blocks.count || block_is_removed(fn, id)) refuse_id(fn, "block", id);
}

Inst *require_inst(const Function *fn, InstId id) {
  if (!has_inst(fn, id)) refuse_id(fn, "instruction", id);
  return inst_at(fn, id);
}

ValueId require_value(Function *fn, ValueId id) {
  if (id >= fn->values.count) refuse_id(fn, "value", id);
  return value_resolve(fn, id);
}

ValueId require_value_of_type(Function *fn, ValueId id, TypeId type, const char *role) {
  id = require_value(fn, id);
  if (value_at(fn, id)->type != type && type != TYPE_ANY)
    refuse(fn, "%s has type %.*s, but must have type %.*s", role,
           STR_ARGS(value_type(fn, id)->spelling), STR_ARGS(function_type_at(fn, type)->spelling));
  return id;
}

static bool language_has_type(const Module *module, TypeId type) {
  if (type == TYPE_BOOL || type == TYPE_I64 || type == TYPE_F64 || type >= BUILTIN_TYPE_COUNT)
    return true;
  if (type == TYPE_CHAR || type == TYPE_ANY) return !is_typed(module);
  return is_typed(module) && (type != TYPE_PTR || !llvm_has_typed_pointers(module));
}

void require_type(const Module *module, TypeId type) {
  if (type >= module->types.spellings.strings.count)
    refuse_in(module, type == NONE ? "it was given SL_NONE as a type" : "there is no type %u",
              type);
  const Type *found = type_at(&module->types, type);
  if (type == TYPE_VOID || is_function_type(found))
    refuse_in(module, "no value has the type %.*s", STR_ARGS(found->spelling));
  if (language_has_type(module, type)) return;
  const char *advice = !is_typed(module) ? "; a module from sl_module_new_typed has"
                       : type == TYPE_PTR
                           ? " here; this module's pointers come from sl_type_pointer"
                           : "";
  refuse_edit(module, SL_ERROR_UNSUPPORTED, "%s has no type %.*s%s", module->language->name,
              STR_ARGS(found->spelling), advice);
}

void require_place(const Function *fn, InstId before) {
  if (require_inst(fn, before)->op == OP_PHI) refuse(fn, "nothing can go in front of a phi");
}

void require_form(const Function *fn, bool ssa) {
  if (!(fn->flags & FUNCTION_SSA) == ssa)
    refuse(fn, "the function must %sbe in SSA form for this", ssa ? "" : "not ");
}

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_"

Str require_name(const Module *module, const char *name) {
  if (!name || !*name) refuse_in(module, "a name is missing or empty");
  if (!is_typed(module) && (!strspn(name, LETTERS) || name[strspn(name, LETTERS "0123456789.")]))
    refuse_in(module,
              "`%s` is not a name: letters, digits, `_` and `.`, starting with a letter or `_`",
              name);
  return str_of(name);
}

NameId new_name(Function *fn, const char *name) {
  if (!name) return NONE;
  Str text = require_name(fn->module, name);
  return is_typed(fn->module) ? llvm_local_name(fn, &fn->arena, text) : name_intern(fn, text, 0);
}

bool edit_allowed(const Function *fn, Trap *trap, const char *entry_point) {
  trap->scratch.context = NULL;
  trap->status = SL_ERROR_ARGUMENT;
  if (!has_function(fn) || fn->flags & FUNCTION_UNREAD || !callback_may_edit(fn->module, fn))
    return false;
  fn->module->entry_point = entry_point;
  fn->module->entry_function = fn;
  return true;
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
