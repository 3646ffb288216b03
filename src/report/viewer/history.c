#include "report/viewer/history.h"

#include "report/json.h"

History *history_new(Arena *arena, const Function *fn) {
  History *history = NEW(arena, History);
  *history =
      (History){arena_make(arena->context), arena_copy_str(arena, function_name(fn)),
                .module = fn->module, .generation = fn->module->generation, .last_scope = NONE};
  return history;
}

void history_open(History *history) {
  history->steps = out_to_memory(&history->arena);
  history->renames = out_to_memory(&history->arena);
  history->remarks = out_to_memory(&history->arena);
}

uint32_t history_keep(History *history, Interner *table, Out *text) {
  uint32_t known = table->strings.count, id = intern(&history->arena, table, out_text(text));
  if (id == known) table->strings.at[id] = arena_copy_str(&history->arena, out_text(text));
  out_clear(text);
  return id;
}

void moment_begin(Moment *moment, History *history, const Function *fn, Arena *arena,
                  Arena *scratch) {
  *moment = (Moment){history, fn, arena, scratch, fn->trail->naming, .mentions.arena = arena};
  moment->naming.mentions = &moment->mentions;
  moment->shown = out_to_memory(arena);
  moment->form = out_to_memory(arena);
  moment->stored = out_to_memory(arena);
  moment->part = out_to_memory(arena);
}

const Chart *moment_chart(Moment *moment) {
  if (!moment->has_chart) moment->chart = chart_build(moment->arena, moment->scratch, moment->fn);
  moment->has_chart = true;
  return &moment->chart;
}

void history_add_remark(History *history, const Function *fn, InstId about, Str text,
                        const TextMentions *mentions, Arena *arena) {
  Moment moment;
  moment_begin(&moment, history, fn, arena, NULL);
  out_str(&moment.shown, text);
  FOR_EACH(const TextMention, mention, *mentions) vec_push(arena, &moment.mentions, *mention);
  uint32_t line = moment_keep_line(&moment, NULL, (Place){0});
  put_optional(&history->remarks, about == NONE ? NONE : history_inst_key(history, about));
  put_number(&history->remarks, line);
}

static void write_counts(Moment *moment, Out *out, const uint64_t *counts) {
  FOR_BLOCKS(block, moment->fn) put_number(&moment->part, (int64_t)counts[block]);
  write_list(out, ",\"counts\":", &moment->part);
}

static void write_state(Out *out, Moment *moment, StepNote note) {
  History *history = moment->history;
  const Function *fn = moment->fn;
  Key first_new = history->inst_keys;
  history->states++;
  moment->variables = variables_classify(moment->arena, moment->scratch, fn, false);
  if (note.is_output && fn->flags & FUNCTION_MODIFIED) moment_number_as_writer(moment);
  out_cstr(out, ",\"state\":{");
  moment_write_code(moment, out);
  if (history->states == 1) history->first_size = history->size;
  if (!fn->module->language->literal_operands)
    write_number(out, ",\"underscores\":", stand_in_underscores(fn));
  if (!moment->value_numbers && numbers_need_quotes(fn)) out_cstr(out, ",\"quotesNumbers\":true");
  moment_write_copies(moment, out, first_new);
  moment_write_graphs(moment, out);
  moment_write_analyses(moment, out, note.detail);
  if (!*note.pass && note.detail == DETAIL_VISITS) moment_write_findings(moment, out);
  if (note.counts) write_counts(moment, out, note.counts);
  out_char(out, '}');
}

static void begin_step(History *history, const char *pass) {
  begin_item(&history->steps);
  out_cstr(&history->steps, "{\"pass\":");
  json_string(&history->steps, str_of(pass));
}

static void end_step(History *history) {
  write_list(&history->steps, ",\"names\":", &history->renames);
  write_list(&history->steps, ",\"remarks\":", &history->remarks);
  out_char(&history->steps, '}');
  history->step_count++;
}

void history_add_step(History *history, Function *fn, StepNote note, Arena *arena, Arena *scratch) {
  bool is_read_anew =
      history->module != fn->module || history->generation != fn->module->generation;
  if (is_read_anew) history_match(history, fn, arena, scratch);
  begin_step(history, note.pass);
  if (note.is_output) out_cstr(&history->steps, ",\"isOutput\":true");
  if (note.changed || is_read_anew || !history->states) {
    Moment moment;
    moment_begin(&moment, history, fn, arena, scratch);
    write_state(&history->steps, &moment, note);
  }
  fn->trail->copies.count = 0;
  end_step(history);
}

void history_add_removal(History *history) {
  begin_step(history, "removed");
  out_cstr(&history->steps, ",\"removed\":true");
  end_step(history);
}

static void write_arrays(Out *out, const char *before, const Interner *table) {
  out_cstr(out, before);
  for (uint32_t id = 0; id < table->strings.count; id++) {
    out_cstr(out, id ? ",[" : "[");
    out_str(out, table->strings.at[id]);
    out_char(out, ']');
  }
}

// A line's first key is mostly near that of the line before, and the others near the first.
static void write_lines(Out *out, const History *history) {
  int64_t last_line = 0, last_key = 0;
  for (uint32_t id = 0; id < history->lines.strings.count; id++) {
    const StoredLine *line = history_line(history, id);
    write_number(out, id ? "," : "", line->form);
    if (history->files.count) {
      put_number(out, line->place.line ? history->files.at[line->place.file].number + 1 : 0);
      if (line->place.line) put_change(out, &last_line, line->place.line);
    }
    for (uint32_t i = 0, count = history_line_key_count(history, id); i < count; i++) {
      if (i)
        put_number(out, line->keys[i] - last_key);
      else
        put_change(out, &last_key, line->keys[0]);
    }
  }
}

void history_write(Out *out, const History *history) {
  write_number(out, "{\"instructions\":", history->inst_keys);
  out_cstr(out, ",\"steps\":[");
  out_str(out, out_text(&history->steps));
  write_arrays(out, "],\"forms\":[", &history->forms);
  write_arrays(out, "],\"parts\":[", &history->parts);
  out_cstr(out, "],\"lines\":[");
  write_lines(out, history);
  out_cstr(out, history->files.count ? "],\"hasPlaces\":true}" : "]}");
}
