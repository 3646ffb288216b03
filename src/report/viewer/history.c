#include "report/viewer/history.h"

#include "report/json.h"
#include "report/texts.h"

void history_init(History *history, const Function *fn) {
  history->name = function_name(fn);
  FOR_BLOCKS(block, fn) history->block_count++;
  history->steps = out_to_memory(&history->arena);
  history->remarks = out_to_memory(&history->arena);
  history->runs = out_to_memory(&history->arena);
}

uint32_t history_keep(History *history, Interner *table, Out *text) {
  uint32_t known = table->strings.count, id = intern(&history->arena, table, out_text(text));
  if (id == known) table->strings.at[id] = arena_copy_str(&history->arena, out_text(text));
  out_clear(text);
  return id;
}

static void write_number(Out *out, const char *before, uint64_t number) {
  out_cstr(out, before);
  out_u64(out, number);
}

void history_add_remark(History *history, InstId about, Str text) {
  begin_item(&history->remarks);
  write_number(&history->remarks, "[", about);
  out_char(&history->remarks, ',');
  json_string_in_html(&history->remarks, text);
  out_char(&history->remarks, ']');
}

static void begin_step(History *history, const char *pass) {
  Out *out = &history->steps;
  begin_item(out);
  out_cstr(out, "{\"pass\":");
  json_string_in_html(out, str_of(pass));
  if (!out_text(&history->remarks).length) return;
  out_cstr(out, ",\"remarks\":[");
  out_str(out, out_text(&history->remarks));
  out_char(out, ']');
  out_clear(&history->remarks);
}

static void write_state(Out *out, Moment *moment) {
  static const char drawing_keys[][24] = {",\"drawings\":{\"cfg\":", ",\"dom\":", ",\"postdom\":"};
  moment_choose_names(moment);
  moment->fn->module->language->show_signature(&moment->text, moment->fn, &moment->naming);
  write_number(out, ",\"state\":{\"signature\":", moment_keep_name(moment));
  out_cstr(out, ",\"parameters\":[");
  for (uint32_t i = 0; i < moment->fn->params.count; i++)
    write_number(out, i ? "," : "", moment_name_of(moment, moment->fn->params.at[i]));
  out_char(out, ']');
  uint32_t *columns = NEW_ZEROED(moment->arena, uint32_t, moment->chart.node_count);
  uint32_t inst_count = moment_put_code(moment, columns);
  write_number(out, ",\"size\":", inst_count);
  write_number(out, ",\"code\":", moment_keep_part(moment));
  moment_put_facts(moment);
  write_number(out, ",\"facts\":", moment_keep_part(moment));
  for (sl_drawing kind = 0; kind <= SL_DRAW_POSTDOM; kind++) {
    moment_put_drawing(moment, kind, columns);
    write_number(out, drawing_keys[kind], moment_keep_part(moment));
  }
  out_cstr(out, "},\"flows\":{");
  moment_write_flows(moment, out, inst_count);
  out_cstr(out, "}}");
}

void history_add_step(History *history, const Function *fn, const char *pass, bool changed,
                      Arena *arena, Arena *scratch) {
  begin_step(history, pass);
  if (changed) {
    history->states++;
    while (history->blocks.count < fn->blocks.count)
      vec_push(&history->arena, &history->blocks, (BlockHistory){.position = NONE});
    Moment moment = {history,
                     fn,
                     arena,
                     scratch,
                     .chart = chart_build(arena, scratch, fn),
                     .variables = variables_classify(arena, scratch, fn, false),
                     .text = out_to_memory(arena),
                     .shown = out_to_memory(arena),
                     .part = out_to_memory(arena)};
    write_state(&history->steps, &moment);
  }
  out_char(&history->steps, '}');
}

void history_add_removal(History *history) {
  begin_step(history, "removed");
  out_cstr(&history->steps, ",\"removed\":true}");
}

void history_add_run(History *history, const uint64_t *counts, uint32_t block_count) {
  begin_item(&history->runs);
  for (uint32_t block = 0; block < block_count; block++)
    write_number(&history->runs, block ? "," : "[", counts[block]);
  out_char(&history->runs, ']');
}

static void write_array(Out *out, Str items) {
  out_char(out, '[');
  out_str(out, items);
  out_char(out, ']');
}

static void write_table(Out *out, const char *before, const Interner *table, Spelling *spell) {
  out_cstr(out, before);
  for (uint32_t id = 0; id < table->strings.count; id++) {
    if (id) out_char(out, ',');
    spell(out, table->strings.at[id]);
  }
}

void history_write(Out *out, const History *history) {
  out_cstr(out, "{\"steps\":[");
  out_str(out, out_text(&history->steps));
  out_cstr(out, "],\"runs\":[");
  out_str(out, out_text(&history->runs));
  write_table(out, "],\"names\":[", &history->names, json_string);
  write_table(out, "],\"lines\":[", &history->lines, write_array);
  write_table(out, "],\"parts\":[", &history->parts, write_array);
  out_cstr(out, "]}");
}
