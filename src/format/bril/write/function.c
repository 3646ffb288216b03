#include "format/bril/write/function.h"
#include "format/bril/read/lower.h"
#include "format/bril/write/spelling.h"
#include "ir/naming.h"

typedef struct {
  const Function *fn;
  const Name *symbol_names;
  const Notation *notation;
  Printer printer;
  Arena *scratch;
  Naming naming;
  VEC(Word) words;
  Word unset; // a variable that nothing assigns; named when first needed
  bool has_return;
} Writer;

static _Noreturn void refuse(const Writer *writer, const Inst *inst, const char *what) {
  const Function *fn = writer->fn;
  fail_at(fn->module->context, SL_ERROR_UNSUPPORTED,
          inst_location(fn, (InstId)(inst - fn->insts.at)), "Bril cannot express this %s%s",
          opcode_name(inst->op), what);
}

static inline Word name_word(const Function *fn, NameId name, Str otherwise, uint32_t suffix) {
  Word word = word_of(name != NONE ? name_text(fn, name) : otherwise);
  word.suffix = suffix;
  return word;
}

static inline Word variable_word(const Writer *writer, ValueId id) {
  return name_word(writer->fn, value_at(writer->fn, id)->name, UNNAMED_VALUE,
                   writer->naming.value_suffix[id]);
}

static inline Word label_word(const Writer *writer, BlockId id) {
  return name_word(writer->fn, block_at(writer->fn, id)->name, UNNAMED_BLOCK,
                   writer->naming.block_suffix[id]);
}

static Str symbol_name(const Writer *writer, SymbolId id) {
  const Name *respelled = writer->symbol_names;
  return respelled ? (Str){respelled[id].text, respelled[id].length}
                   : symbol_at(writer->fn->module, id)->name;
}

static inline Word operand_word(const Writer *writer, const Inst *inst, ValueId id) {
  if (LIKELY(value_is_local(writer->fn, id))) return variable_word(writer, id);
  if (inst->op == OP_PHI && value_is_undefined(writer->fn, id)) return word_of(STR("__undefined"));
  refuse(writer, inst, " with an operand that is no variable");
}

static inline Statement statement_of(BrilOp op, const Word *words, uint32_t args, uint32_t labels) {
  return (Statement){operation_name(op), .type = NONE, .arg_count = args, .label_count = labels,
                     .words = words};
}

static inline void emit(Writer *writer, const Statement *statement) {
  writer->notation->instruction(&writer->printer, statement);
}

static void emit_plain(Writer *writer, BrilOp op, const Word *words, uint32_t args,
                       uint32_t labels) {
  Statement statement = statement_of(op, words, args, labels);
  emit(writer, &statement);
}

static void write_jump(Writer *writer, BlockId target) {
  Word label = label_word(writer, target);
  emit_plain(writer, BRIL_JMP, &label, 0, 1);
}

// It has more leading underscores than any name in use.
static Word unused_word(Writer *writer) {
  size_t most = 0;
  FOR_EACH(const Name, name, writer->fn->names) {
    size_t count = 0;
    while (count < name->length && name->text[count] == '_') count++;
    most = MAX(most, count);
  }
  Out text = out_to_memory(writer->scratch);
  out_repeat(&text, '_', most + 1);
  out_cstr(&text, "unset");
  return word_of(out_text(&text));
}

// Where a function has no value to return, it is a fault to get there. Returning a variable that
// is never given a value is one too, and satisfies the type checker.
static void write_return_without_value(Writer *writer) {
  writer->has_return = true;
  bool is_void = writer->fn->return_type == TYPE_VOID;
  if (!is_void) {
    if (!writer->unset.stem) writer->unset = unused_word(writer);
    Statement copy = statement_of(BRIL_ID, &writer->unset, 1, 0);
    copy.dest = writer->unset;
    copy.type = writer->fn->return_type;
    emit(writer, &copy);
  }
  emit_plain(writer, BRIL_RET, &writer->unset, !is_void, 0);
}

// Returns how many it has added.
static inline uint32_t spell_operands(Writer *writer, const Inst *inst, uint32_t first,
                                      Word *words) {
  const ValueId *args = inst_args(inst);
  for (uint32_t i = first; i < inst->arg_count; i++) *words++ = operand_word(writer, inst, args[i]);
  return inst->arg_count - first;
}

static void spell_call(Writer *writer, const Inst *inst, Statement *statement, Word *words) {
  const Value *callee = value_at(writer->fn, inst_arg(inst, 0));
  if (callee->kind != VALUE_SYMBOL) refuse(writer, inst, " of an unknown function");
  statement->arg_count = spell_operands(writer, inst, 1, words);
  words[statement->arg_count] = word_of(symbol_name(writer, callee->symbol));
  statement->func_count = 1;
}

static void spell_phi(Writer *writer, const Inst *inst, Statement *statement, Word *words) {
  if (writer->fn->flags & FUNCTION_SSA) {
    statement->op = operation_name(BRIL_GET);
    return;
  }
  statement->arg_count = statement->label_count = spell_operands(writer, inst, 0, words);
  for (uint32_t i = 0; i < inst->arg_count; i++)
    words[inst->arg_count + i] = label_word(writer, block_pred(writer->fn, inst->block, i));
}

static inline void write_instruction(Writer *writer, const Inst *inst) {
  const Function *fn = writer->fn;
  BrilOp op = operation_for(inst->op, inst->detail);
  vec_reserve(writer->scratch, &writer->words, 2 * (size_t)inst->arg_count + 2);
  Word *words = writer->words.at;
  Statement statement = statement_of(op, words, 0, 0);
  statement.position = inst->syntax;
  if (inst->dest != NONE && op != BRIL_SET) {
    statement.dest = variable_word(writer, inst->dest);
    statement.type = value_at(fn, inst->dest)->type;
  }
  switch (op) {
  case BRIL_UNKNOWN: refuse(writer, inst, "");
  case BRIL_CONST: {
    const Value *constant = value_at(fn, inst_arg(inst, 0));
    statement.literal = literal_from_constant(constant->type, constant->bits);
    break;
  }
  case BRIL_CALL: spell_call(writer, inst, &statement, words); break;
  case BRIL_PHI: spell_phi(writer, inst, &statement, words); break;
  case BRIL_GET: break;
  case BRIL_SET:
    words[0] = variable_word(writer, inst->dest);
    statement.arg_count = 1 + spell_operands(writer, inst, 0, words + 1);
    break;
  default:
    statement.arg_count = spell_operands(writer, inst, 0, words);
    statement.label_count = bril_operations[op].label_count;
    for (uint32_t i = 0; i < statement.label_count; i++)
      words[statement.arg_count + i] =
          label_word(writer, block_succ(fn, inst->block, op == BRIL_GUARD ? 1 : i));
  }
  emit(writer, &statement);
}

// What the phis at the end of an edge will `get`.
static void write_sets(Writer *writer, Edge edge) {
  const Function *fn = writer->fn;
  FOR_PHIS(id, fn, edge.block) {
    const Inst *phi = inst_at(fn, id);
    if (!value_is_local(fn, inst_arg(phi, edge.index)))
      refuse(writer, phi, " with an operand that is no variable");
    Word words[] = {variable_word(writer, phi->dest),
                    variable_word(writer, inst_arg(phi, edge.index))};
    emit_plain(writer, BRIL_SET, words, 2, 0);
  }
}

static inline void write_terminator(Writer *writer, const Block *block) {
  const Function *fn = writer->fn;
  const Inst *inst = inst_at(fn, block->last);
  if (fn->flags & FUNCTION_SSA)
    FOR_EACH(const Edge, edge, block->succs) write_sets(writer, *edge);
  if (inst_falls_through(fn, inst)) return;
  bool lacks_value = inst->op == OP_RET && !inst->arg_count && fn->return_type != TYPE_VOID;
  if (lacks_value || inst->op == OP_UNREACHABLE) {
    write_return_without_value(writer);
    return;
  }
  write_instruction(writer, inst);
  writer->has_return |= inst->op == OP_RET;
  if (inst->op == OP_GUARD && block->succs.at[0].block != block->next)
    write_jump(writer, block->succs.at[0].block);
}

// Whether a jump or a phi will name the block.
static bool is_mentioned(const Function *fn, const Block *block) {
  FOR_EACH(const Edge, edge, block->preds) {
    const Inst *jump = block_terminator(fn, edge->block);
    bool falls = jump->op == OP_GUARD ? edge->index == 0 && edge->block == block->prev
                                      : inst_falls_through(fn, jump);
    if (!falls) return true;
  }
  if (fn->flags & FUNCTION_SSA) return false;
  FOR_EACH(const Edge, edge, block->succs)
    if (is_phi(fn, block_at(fn, edge->block)->first)) return true;
  return is_phi(fn, block->first);
}

static const Position *label_position(const Function *fn, uint32_t origin) {
  const FunctionPositions *positions = fn->syntax;
  if (!positions) return NULL;
  for (uint32_t low = 0, high = positions->labels.count; low < high;) {
    uint32_t middle = low + (high - low) / 2;
    const LabelPosition *label = &positions->labels.at[middle];
    if (label->origin == origin) return label->position;
    if (label->origin < origin)
      low = middle + 1;
    else
      high = middle;
  }
  return NULL;
}

static void write_blocks(Writer *writer) {
  const Function *fn = writer->fn;
  FOR_BLOCKS(id, fn) {
    const Block *block = block_at(fn, id);
    if (block->name != NONE || is_mentioned(fn, block))
      writer->notation->label(&writer->printer, label_word(writer, id),
                              label_position(fn, block->origin));
    for (InstId inst = block->first; inst != block->last; inst = inst_at(fn, inst)->next)
      write_instruction(writer, inst_at(fn, inst));
    write_terminator(writer, block);
  }
  if (!writer->has_return && fn->return_type != TYPE_VOID) write_return_without_value(writer);
}

static Signature signature_of(Writer *writer) {
  const Function *fn = writer->fn;
  const FunctionPositions *positions = fn->syntax;
  Signature signature = {symbol_name(writer, fn->symbol), .result = fn->return_type,
                         .position = positions ? positions->own : NULL};
  FOR_EACH(const ValueId, param, fn->params)
    vec_push(writer->scratch, &signature.params,
             (Field){variable_word(writer, *param), value_at(fn, *param)->type});
  return signature;
}

void write_function(const Function *fn, const Name *symbol_names, sl_format format, bool is_first,
                    Worker *worker) {
  if (fn->flags & FUNCTION_UNREAD)
    fail(fn->module->context, SL_ERROR_UNSUPPORTED, "the body of @%.*s was not read",
         STR_ARGS(function_name(fn)));
  Function spelled = *fn; // shares all its tables but that of names
  if (format == SL_FORMAT_BRIL)
    spelled.names.at =
        (Name *)names_make_spellable(worker->spare, fn->module, fn->names.at, fn->names.count);
  Writer writer = {&spelled,
                   symbol_names,
                   notation_for(format),
                   printer_for(fn->module, worker->out),
                   worker->scratch,
                   .naming = naming_build(worker->spare, worker->scratch, &spelled)};
  Signature signature = signature_of(&writer);
  writer.notation->begin_function(&writer.printer, &signature, is_first);
  write_blocks(&writer);
  writer.notation->end_function(&writer.printer, &signature);
}
