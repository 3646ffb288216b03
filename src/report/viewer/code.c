// Which lines each block has, and where instructions came from and went. web/snapshot.js reads the
// first, and web/history.js all of it.
#include "ir/value.h"
#include "report/json.h"
#include "report/viewer/history.h"

enum { MOST_COLUMNS = 72 }; // the page cuts a longer line short, and shows it whole on request

static uint64_t mix_edges(uint64_t digest, EdgeList edges) {
  FOR_EACH(Edge, edge, edges) digest = hash_mix(digest, edge->block);
  return digest;
}

// Showing an instruction takes many times as long as finding that it is as it was.
static uint64_t digest_of(const Moment *moment, const Inst *inst) {
  const Function *fn = moment->fn;
  const uint8_t *role = moment->variables.role;
  uint64_t digest = hash_mix((uintptr_t)inst->syntax, (uint64_t)inst->detail << 32 | inst->origin);
  digest =
      hash_mix(digest, (uint64_t)fn->trail->epoch << 32 | (uint32_t)inst->flags << 8 | inst->op);
  if (inst->dest != NONE) {
    const Value *dest = value_at(fn, inst->dest);
    digest = hash_mix(digest, (uint64_t)role[inst->dest] << 32 | inst->dest);
    digest = hash_mix(digest, (uint64_t)dest->name << 32 | dest->type);
  }
  FOR_ARGS(arg, inst) digest = hash_mix(digest, (uint64_t)role[*arg] << 32 | *arg);
  if (inst->op == OP_PHI) digest = mix_edges(digest, block_at(fn, inst->block)->preds);
  if (inst_is(inst, TRAIT_TERMINATOR)) digest = mix_edges(digest, block_at(fn, inst->block)->succs);
  return digest | 1;
}

static void note_symbol(Moment *moment, const Value *value) {
  if (value->kind != VALUE_SYMBOL) return;
  out_str(&moment->shown, symbol_at(moment->fn->module, value->symbol)->name);
  history_keep(moment->history, &moment->history->symbols, &moment->shown);
}

static const InstRecord *record_of(Moment *moment, InstId id) {
  const Function *fn = moment->fn;
  const Inst *inst = inst_at(fn, id);
  history_inst_key(moment->history, id);
  InstRecord *record = &moment->history->insts.at[id];
  uint64_t digest = digest_of(moment, inst);
  if (record->digest == digest) return record;
  FOR_ARGS(arg, inst) note_symbol(moment, value_at(fn, *arg));
  Place place = moment_place(moment, id);
  fn->module->language->show_inst(&moment->shown, fn, &moment->naming, id, false);
  Str text = out_text(&moment->shown);
  record->columns = text_take_columns(&text, MOST_COLUMNS);
  record->line = moment_keep_line(moment, inst, place);
  record->digest = digest;
  return record;
}

typedef struct {
  Moment *moment;
  Out code, replacements;
  int64_t last_block, last_inst, last_line;
  VEC(CodeRow) rows;
} CodeWriter;

// What the uses of a removed instruction's result read now.
static void put_replacement(CodeWriter *writer, CodeRow row) {
  Moment *moment = writer->moment;
  const Function *fn = moment->fn;
  const Inst *inst = row.id == NONE ? NULL : inst_at(fn, row.id);
  if (!inst || inst->block != NONE || inst->dest == NONE) return;
  ValueId heir = inst->dest;
  while (value_at(fn, heir)->replacement != NONE) heir = value_at(fn, heir)->replacement;
  const Inst *def = value_def(fn, heir);
  bool is_gone = value_at(fn, heir)->kind == VALUE_VARIABLE && (!def || def->block == NONE);
  if (heir == inst->dest || is_gone) return;
  fn->module->language->show_value(&moment->shown, fn, &moment->naming, heir);
  put_number(&writer->replacements, row.key);
  put_number(&writer->replacements, moment_keep_line(moment, NULL, (Place){0}));
}

static bool has_rows(const Named *block, const CodeRow *rows, uint32_t count) {
  return block->rows.count == count &&
         (!count || memcmp(block->rows.at, rows, count * sizeof *rows) == 0);
}

// The block's instructions become `writer->rows`.
static void put_block(CodeWriter *writer, Key key) {
  History *history = writer->moment->history;
  if (has_rows(&history->named.at[key], writer->rows.at, writer->rows.count)) return;
  for (uint32_t i = 0; i < history->named.at[key].rows.count; i++)
    put_replacement(writer, history->named.at[key].rows.at[i]);
  Named *block = &history->named.at[key];
  block->rows.count = 0;
  vec_reserve(&history->arena, &block->rows, writer->rows.count);
  put_change(&writer->code, &writer->last_block, key);
  put_number(&writer->code, writer->rows.count);
  FOR_EACH(const CodeRow, row, writer->rows) {
    vec_push(&history->arena, &block->rows, *row);
    put_change(&writer->code, &writer->last_inst, row->key);
    put_change(&writer->code, &writer->last_line, row->line);
  }
}

static Key record_block(CodeWriter *writer, BlockId block) {
  Moment *moment = writer->moment;
  Key key = moment_key(moment, MENTION_BLOCK, block);
  uint32_t widest = 0;
  writer->rows.count = 0;
  FOR_INSTS(id, moment->fn, block) {
    if (!inst_is_shown(moment->fn, id)) continue;
    const InstRecord *record = record_of(moment, id);
    vec_push(moment->arena, &writer->rows, (CodeRow){record->key, record->line, id});
    widest = MAX(widest, record->columns);
  }
  put_block(writer, key);
  Named *named = &moment->history->named.at[key];
  // The lines that a pass removed are shown beside the new ones.
  named->needed_columns = MAX(widest, named->columns);
  named->columns = widest;
  named->state = moment->history->states;
  return key;
}

void moment_write_code(Moment *moment, Out *out) {
  History *history = moment->history;
  const Function *fn = moment->fn;
  CodeWriter writer = {moment, out_to_memory(moment->arena),
                       .replacements = out_to_memory(moment->arena)};
  function_show_heading(&moment->shown, fn, &moment->naming);
  history->signature = moment_keep_line(moment, NULL, (Place){0});
  IdVec order = {0};
  history->size = 0;
  FOR_BLOCKS(block, fn) {
    vec_push(moment->arena, &order, record_block(&writer, block));
    history->size += writer.rows.count;
  }
  writer.rows.count = 0;
  FOR_EACH(const Key, key, history->order)
    if (history->named.at[*key].state != history->states) put_block(&writer, *key);
  history->order.count = 0;
  FOR_EACH(const Key, key, order) vec_push(&history->arena, &history->order, *key);

  write_number(out, "\"signature\":", history->signature);
  write_number(out, ",\"size\":", history->size);
  write_list(out, ",\"code\":", &writer.code);
  write_list(out, ",\"replacements\":", &writer.replacements);
}

// NONE if the page has never been shown it.
static Key shown_key(const History *history, InstId id) {
  return id < history->insts.count && history->insts.at[id].digest ? history->insts.at[id].key
                                                                   : NONE;
}

static History *history_of_callee(const Function *fn, SymbolId callee) {
  const Function *body = symbol_at(fn->module, callee)->body;
  return body && body->trail ? body->trail->user : NULL;
}

static void begin_inlining(Moment *moment, Out *out, InstCopy copy) {
  History *history = moment->history, *callee = history_of_callee(moment->fn, copy.callee);
  begin_item(out);
  out_char(out, '[');
  json_string(out, symbol_at(moment->fn->module, copy.callee)->name);
  put_optional(out, callee ? callee->step_count - 1 : NONE);
  put_optional(out, shown_key(history, copy.call));
  if (callee) vec_push(&history->arena, &history->inlined, callee);
}

// Pairs of a copy and its original: those within the function, and those of each inlined call.
void moment_write_copies(Moment *moment, Out *out, Key first_new) {
  const Function *fn = moment->fn;
  const History *history = moment->history;
  if (!fn->trail->copies.count) return;
  Out copies = out_to_memory(moment->arena), inlinings = out_to_memory(moment->arena);
  InstId *original_of = NEW_IDS(moment->arena, fn->insts.count), call = NONE;
  int64_t last[2] = {0}, last_inlined[2] = {0};
  FOR_EACH(const InstCopy, copy, fn->trail->copies) {
    Key key = shown_key(history, copy->copy);
    if (copy->callee == NONE) {
      // A copy of a copy that the same pass made leads to what was there before.
      InstId earlier = original_of[copy->original];
      original_of[copy->copy] = earlier != NONE ? earlier : copy->original;
      Key original = shown_key(history, original_of[copy->copy]);
      if (key == NONE || original >= first_new) continue;
      put_change(&copies, &last[0], key);
      put_change(&copies, &last[1], original);
      continue;
    }
    if (copy->call != call) {
      if (call != NONE) out_char(&inlinings, ']');
      begin_inlining(moment, &inlinings, *copy);
      call = copy->call;
      last_inlined[0] = last_inlined[1] = 0;
    }
    if (key == NONE) continue;
    const History *callee = history_of_callee(fn, copy->callee);
    put_change(&inlinings, &last_inlined[0], key);
    put_change(&inlinings, &last_inlined[1],
               callee ? (int32_t)shown_key(callee, copy->original) : -1);
  }
  if (call != NONE) out_char(&inlinings, ']');
  write_list(out, ",\"copies\":", &copies);
  write_list(out, ",\"inlinings\":", &inlinings);
}
