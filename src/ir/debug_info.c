#include "ir/debug_info.h"
#include "ir/value.h"

static const DebugReader *reader_of(const Function *fn) {
  return fn->module->language->debug_reader;
}

// For code that was built. The origin serves as the scope.
static SourcePosition built_position(const Function *fn, uint32_t origin) {
  const SourcePlace *place = module_place(fn->module, origin);
  if (!place) return (SourcePosition){0};
  return (SourcePosition){place->line, place->column, origin, place->function != fn->symbol};
}

SourcePosition function_position(const Function *fn) {
  if (!fn->syntax) return built_position(fn, fn->origin);
  return reader_of(fn) ? reader_of(fn)->of_function(fn) : (SourcePosition){0};
}

SourcePosition inst_position(const Function *fn, InstId id) {
  const Inst *inst = inst_at(fn, id);
  if (!fn->syntax) return built_position(fn, inst->origin);
  return reader_of(fn) && inst->syntax ? reader_of(fn)->of_inst(fn, inst) : (SourcePosition){0};
}

static SourcePosition first_position(const Function *fn, InstId id, uint32_t reach) {
  for (; id != NONE && reach--; id = inst_at(fn, id)->next) {
    if (inst_is(inst_at(fn, id), TRAIT_DEBUG)) continue;
    SourcePosition position = inst_position(fn, id);
    if (position.line) return position;
  }
  return (SourcePosition){0};
}

SourcePosition block_position(const Function *fn, BlockId block) {
  return first_position(fn, block_at(fn, block)->first, reader_of(fn) ? UINT32_MAX : 0);
}

SourcePosition loop_position(const Function *fn, BlockId latch) {
  const Inst *inst = block_terminator(fn, latch);
  return reader_of(fn) && inst->syntax ? reader_of(fn)->of_loop(fn, inst) : (SourcePosition){0};
}

uint32_t position_file_key(const Module *module, SourcePosition position) {
  if (module_place(module, position.scope)) return position.scope;
  return module->language->debug_reader->file_key(module, position.scope);
}

SourceFile position_file(Arena *arena, const Module *module, SourcePosition position) {
  const SourcePlace *place = module_place(module, position.scope);
  if (place) return (SourceFile){.name = str_of(place->file), .directory = STR("")};
  return module->language->debug_reader->file(arena, module, position_file_key(module, position));
}

void position_write(Out *out, Arena *scratch, const Module *module, SourcePosition position) {
  if (!position.line) return;
  out_str(out, position_file(scratch, module, position).name);
  out_char(out, ':');
  out_u64(out, position.line);
}

Location position_location(Arena *arena, const Module *module, SourcePosition position) {
  Str file = arena_copy_str(arena, position_file(arena, module, position).name);
  return (Location){.file = file.at, .line = position.line, .column = position.column};
}

Location source_location(Arena *arena, const Function *fn, InstId id) {
  enum { NEARBY = 16 }; // a phi or a new instruction borrows the place of what follows it
  SourcePosition position = id == NONE ? (SourcePosition){0} : inst_position(fn, id);
  const Inst *inst = id != NONE && !position.line ? inst_at(fn, id) : NULL;
  if (inst && inst->op == OP_ALLOCA && has_debug_info(fn))
    position = source_variable_of(arena, fn, inst->dest).position;
  else if (inst && inst->block != NONE)
    position = first_position(fn, id, NEARBY);
  if (!position.line) position = function_position(fn);
  if (position.line) return position_location(arena, fn->module, position);
  return id != NONE ? inst_location(fn, id) : module_locate(fn->module, fn->origin);
}

const SourceVariable *source_variables(Arena *arena, const Function *fn) {
  if (!has_debug_info(fn)) return NULL;
  SourceVariable *variables = NULL;
  FOR_BLOCKS(block, fn)
    FOR_INSTS(id, fn, block) {
      const Inst *record = inst_at(fn, id);
      if (record->op != OP_DEBUG_DECLARE && record->op != OP_DEBUG_VALUE) continue;
      if (record->arg_count != 1 || !value_is_local(fn, inst_arg(record, 0))) continue;
      if (!variables) variables = NEW_ZEROED(arena, SourceVariable, fn->values.count);
      SourceVariable *variable = &variables[inst_arg(record, 0)];
      if (!variable->name.length) *variable = reader_of(fn)->variable(arena, fn, record);
    }
  return variables;
}

SourceVariable source_variable_of(Arena *arena, const Function *fn, ValueId value) {
  enum { MOST_SEARCHED = 1 << 15 };
  for (InstId id = 0; reader_of(fn) && id < MIN(fn->insts.count, MOST_SEARCHED); id++) {
    const Inst *record = inst_at(fn, id);
    if ((record->op != OP_REMOVED && !inst_is(record, TRAIT_DEBUG)) || record->arg_count != 1 ||
        inst_arg(record, 0) != value)
      continue;
    SourceVariable variable = reader_of(fn)->variable(arena, fn, record);
    if (variable.name.length) return variable;
  }
  return (SourceVariable){0};
}

const Function *function_with_source_names(Arena *arena, const Function *fn,
                                           const SourceVariable *variables) {
  if (!variables) return fn;
  Function *shown = NEW(arena, Function);
  *shown = *fn;
  shown->values.at = NEW_ARRAY(arena, Value, fn->values.count);
  shown->names.at = NEW_ARRAY(arena, Name, (size_t)fn->names.count + fn->values.count);
  memcpy(shown->values.at, fn->values.at, fn->values.count * sizeof(Value));
  if (fn->names.count) memcpy(shown->names.at, fn->names.at, fn->names.count * sizeof(Name));
  Interner taken = {0};
  for (ValueId id = 0; id < fn->values.count; id++)
    if (variables[id].name.length)
      shown->values.at[id].name = fn->names.count + intern(arena, &taken, variables[id].name);
  FOR_EACH(const Str, name, taken.strings)
    shown->names.at[shown->names.count++] = (Name){name->at, (uint32_t)name->length, 0};

  // Clang calls a parameter `n` and the slot of that variable `n.addr`. The variable has the say.
  for (ValueId id = 0; id < fn->values.count; id++) {
    NameId name = value_at(fn, id)->name;
    if (name == NONE || variables[id].name.length || !value_is_local(fn, id) ||
        fn->names.at[name].flags & NAME_NUMBERED ||
        interner_find(&taken, name_text(fn, name)) == NONE)
      continue;
    Out text = out_to_memory(arena);
    out_str(&text, name_text(fn, name));
    out_cstr(&text, ".value");
    shown->values.at[id].name = shown->names.count;
    shown->names.at[shown->names.count++] =
        (Name){text.begin, (uint32_t)out_text(&text).length, fn->names.at[name].flags};
  }
  return shown;
}
