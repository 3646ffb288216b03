// web/snapshot.js reads the code, and web/program.js its lines.
#include "report/json.h"
#include "report/viewer/history.h"

enum {
  MOST_COLUMNS = 72, // the page cuts a longer line short, and shows it whole on request
  LINE_DEFINES = 1 << 0,
  LINE_IS_PHI = 1 << 1,
  LINE_USE = 1 << 2 // times the number of uses
};

typedef struct {
  InstId inst;
  uint32_t line;
} CodeRow;

// A line is the variables that an instruction defines and uses, and then its text.
static uint32_t keep_line(Moment *moment, InstId id, uint32_t *widest) {
  const Variables *variables = &moment->variables;
  const Inst *inst = inst_at(moment->fn, id);
  Out *out = &moment->text;
  ValueId defined = variable_defined(variables, inst);
  uint64_t header = (defined != NONE ? LINE_DEFINES : 0) | (inst->op == OP_PHI ? LINE_IS_PHI : 0);
  FOR_ARGS(arg, inst)
    if (variable_is_used(variables, inst, *arg)) header += LINE_USE;
  put_number(out, header);
  if (defined != NONE) put_number(out, moment_name_of(moment, defined));
  FOR_ARGS(arg, inst)
    if (variable_is_used(variables, inst, *arg)) put_number(out, moment_name_of(moment, *arg));

  out_clear(&moment->shown);
  moment->fn->module->language->show_inst(&moment->shown, moment->fn, &moment->naming, id, false);
  Str text = out_text(&moment->shown);
  begin_item(out);
  json_string(out, text);
  uint32_t columns = text_take_columns(&text, MOST_COLUMNS);
  *widest = MAX(*widest, columns);
  return history_keep(moment->history, &moment->history->lines, out);
}

uint32_t moment_put_code(Moment *moment, uint32_t *columns) {
  const Function *fn = moment->fn;
  History *history = moment->history;
  Out *out = &moment->part;
  VEC(CodeRow) rows = {0};
  int64_t last_block = 0, last_inst = 0, last_line = 0;
  uint32_t total = 0;
  FOR_BLOCKS(block, fn) {
    uint32_t widest = 0;
    rows.count = 0;
    FOR_INSTS(id, fn, block)
      if (inst_is_shown(fn, id))
        vec_push(moment->arena, &rows, (CodeRow){id, keep_line(moment, id, &widest)});
    total += rows.count;

    // The lines that a pass removed are shown beside the new ones.
    BlockHistory *past = &history->blocks.at[block];
    columns[shown_cfg_node(&moment->chart.cfg, block)] = MAX(widest, past->columns);
    past->columns = widest;
    Str code = {(const char *)rows.at, rows.count * sizeof *rows.at};
    if (str_equal(code, past->code)) continue;
    past->code = arena_copy_str(&history->arena, code);
    put_change(out, &last_block, block);
    put_number(out, rows.count);
    FOR_EACH(CodeRow, row, rows) {
      put_change(out, &last_inst, row->inst);
      put_change(out, &last_line, row->line);
    }
  }
  return total;
}
