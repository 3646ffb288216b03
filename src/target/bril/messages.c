// The table of what a native program says when it fails. Its strings end in zeros. A site is two of
// them: a place, and a format for any fault there that has none of its own.
#include "format/bril/faults.h"
#include "ir/bril_limits.h"
#include "target/bril/lowering.h"

static const char *const formats[FAULT_COUNT] = {
    [FAULT_DIVISION] = SAYS_DIVISION "\n", [FAULT_CHARACTER] = SAYS_CHARACTER "\n",
    [FAULT_SIZE] = SAYS_SIZE "\n",         [FAULT_NO_MEMORY] = SAYS_NO_MEMORY ": out of memory\n",
    [FAULT_ADDRESS] = SAYS_ADDRESS "\n",   [FAULT_FREE] = SAYS_FREE "\n",
    [FAULT_LEAK] = SAYS_LEAK "\n",         [FAULT_STACK] = SAYS_STACK "\n"};

typedef struct {
  Arena *arena;
  Out table, message, type;
} Messages;

// `ending` is part of the format. The message before it is plain text.
static Site add_site(Messages *messages, Location where, const char *ending) {
  Out *table = &messages->table;
  size_t site = out_text(table).length;
  if (site > INT32_MAX)
    fail(messages->arena->context, SL_ERROR_LIMIT, "the program's messages would take over 2 GiB");
  out_cstr(table, where.file ? where.file : "sluice");
  if (where.line) out_printf(table, ":%u:%u", where.line, where.column);
  out_char(table, '\0');
  Str message = out_text(&messages->message);
  for (size_t i = 0; i < message.length; i++)
    out_repeat(table, message.at[i], message.at[i] == '%' ? 2 : message.at[i] != '\0');
  out_cstr(table, ending);
  out_char(table, '\0');
  out_clear(&messages->message);
  return (Site)site;
}

// Returns whether it can fail.
static bool word_fault(Messages *messages, const Function *fn, const Inst *inst) {
  Out *message = &messages->message;
  switch (inst->op) {
  case OP_LOAD:
    out_printf(message, SAYS_UNSET_CELL, STR_ARGS(fault_name(fn, inst_arg(inst, 0))));
    return true;
  case OP_FAULT:
    out_str(message, name_text(fn, value_at(fn, inst_arg(inst, 0))->literal));
    return true;
  case OP_RET:
  case OP_UNREACHABLE:
    if (!lacks_result(fn, inst) || failed_check(fn, inst)) return false;
    out_clear(&messages->type);
    fn->module->language->show_type(&messages->type, fn->module, fn->return_type);
    out_char(&messages->type, '\0');
    out_printf(message, SAYS_NO_RESULT, messages->type.begin);
    return true;
  default: return inst->op != OP_CALL && opcode_table[inst->op].effects & EFFECT_MAY_FAULT;
  }
}

static FunctionSites add_function(Messages *messages, const Function *fn) {
  FunctionSites sites = {add_site(messages, module_locate(fn->module, fn->origin), ""),
                         NEW_ZEROED(messages->arena, Site, fn->insts.count)};
  FOR_BLOCKS(block, fn)
    FOR_INSTS(id, fn, block) {
      if (!word_fault(messages, fn, inst_at(fn, id))) continue;
      bool has_message = out_text(&messages->message).length;
      sites.of_inst[id] = add_site(messages, inst_location(fn, id), has_message ? "\n" : "");
    }
  return sites;
}

static void add_main(Messages *messages, Sites *sites, const Function *main) {
  Location where = module_locate(main->module, main->origin);
  sites->arity = add_site(messages, where, SAYS_ARITY "\n");
  sites->arguments = NEW_ARRAY(messages->arena, Site, main->params.count);
  for (uint32_t i = 0; i < main->params.count; i++) {
    out_cstr(&messages->message, fault_of_argument(value_at(main, main->params.at[i])->type));
    sites->arguments[i] = add_site(messages, where, "; got %s\n");
  }
}

static void write_formats(Out *out, Out *table) {
  out_printf(out, "@sluice.formats = private constant [%d x i32] [", FAULT_COUNT);
  for (int fault = 0; fault < FAULT_COUNT; fault++) {
    out_printf(out, "%si32 %zu", fault ? ", " : "", formats[fault] ? out_text(table).length : 0);
    if (formats[fault]) out_str(table, (Str){formats[fault], strlen(formats[fault]) + 1});
  }
  out_printf(out,
             "]\n\ndefine internal i32 @sluice.format(i32 %%fault) {\n"
             "  %%at = getelementptr [%d x i32], [%d x i32]* @sluice.formats, i32 0, i32 %%fault\n"
             "  %%offset = load i32, i32* %%at\n  ret i32 %%offset\n}\n\n",
             FAULT_COUNT, FAULT_COUNT);
}

static void write_table(Out *out, Str table) {
  static const char digits[] = "0123456789ABCDEF";
  out_printf(out, "@sluice.messages = private constant [%zu x i8] c\"", table.length);
  for (size_t i = 0; i < table.length; i++) {
    unsigned char byte = (unsigned char)table.at[i];
    if (byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\')
      out_char(out, (char)byte);
    else
      out_str(out, (Str){(char[]){'\\', digits[byte >> 4], digits[byte & 15]}, 3});
  }
  out_printf(
      out,
      "\"\n\ndefine internal i8* @sluice.text(i32 %%offset) {\n"
      "  %%at = getelementptr [%zu x i8], [%zu x i8]* @sluice.messages, i32 0, i32 %%offset\n"
      "  ret i8* %%at\n}\n",
      table.length, table.length);
}

void write_messages(Out *out, BrilLowering *lowering, Arena *arena) {
  const Module *module = lowering->program->module;
  Messages messages = {arena, out_to_memory(arena), out_to_memory(arena), out_to_memory(arena)};
  add_main(&messages, &lowering->sites, target_main(module));
  FOR_EACH(Function *, fn, module->functions)
    lowering->sites.of_function[(*fn)->symbol] =
        add_function(&messages, lowering->program->bodies[(*fn)->symbol]);
  out_printf(out, "\n@sluice.heap_limit = private constant i64 %zu\n", DEFAULT_HEAP_LIMIT);
  write_formats(out, &messages.table);
  write_table(out, out_text(&messages.table));
}
