// Where each variable is defined and used: by block in JSON, and by variable in text.
#include "graph/order.h"
#include "report/facts.h"
#include "report/table/table.h"
#include "support/sort.h"

typedef enum { DEFINES, USES, ACCESS_KINDS } AccessKind;

typedef struct {
  uint32_t variable; // numbered in the order of first mention
  Node node;
  uint32_t line;
} Access;

typedef struct {
  Report *report;
  Variables variables;
  uint32_t *number; // for each value; NONE until it is mentioned, and HIDDEN if not asked for
  Texts names;      // for each number
  Out plain;
  VEC(Access) accesses[ACCESS_KINDS]; // in the order of the text
  // The latest place that was looked up. Only the line of `place` is kept up to date.
  uint32_t origin;
  const char *text;
  Location place;
} Survey;

#define HIDDEN (NONE - 1)

// The next place is nearly always just after the last, and counting line ends up to there is much
// cheaper than a search. It cannot cross into another source, as the count stops at the padding.
static void move_to(Survey *survey, uint32_t origin) {
  enum { NEARBY = 1024 };
  uint32_t distance = origin - survey->origin;
  if (survey->text && distance < NEARBY && strnlen(survey->text, distance + 1) > distance) {
    for (const char *end = survey->text + distance; survey->text < end; survey->text++)
      survey->place.line += *survey->text == '\n';
  } else {
    Location *place = &survey->place;
    *place = module_locate(survey->report->cfg.fn->module, origin);
    survey->text = place->line_text.at ? place->line_text.at + place->caret : NULL;
  }
  survey->origin = origin;
}

// What has no line of its own, such as the store of a parameter, gets that of the declaration.
static uint32_t source_line_of(const Report *report, const Inst *inst, ValueId variable) {
  const Function *fn = report->cfg.fn;
  uint32_t line = inst ? inst_position(fn, (InstId)(inst - fn->insts.at)).line : 0;
  if (!line && report->variables) line = report->variables[variable].position.line;
  return line ? line : function_position(fn).line;
}

static uint32_t line_of(Survey *survey, const Inst *inst, ValueId variable) {
  const Function *fn = survey->report->cfg.fn;
  if (survey->report->has_positions && survey->report->in_source_terms)
    return source_line_of(survey->report, inst, variable);
  uint32_t origin = inst && inst->origin != NONE ? inst->origin : fn->origin;
  if (origin != survey->origin) move_to(survey, origin);
  Location where = survey->place;
  if (inst && fn->module->language->relocate) fn->module->language->relocate(fn, inst, &where);
  return where.line;
}

// A variable answers to the name that is shown, and to those in the source and in the IR.
static bool is_asked_for(const Report *report, ValueId variable, Str shown) {
  const Function *fn = symbol_at(report->cfg.fn->module, report->cfg.fn->symbol)->body;
  Str wanted = str_of(report->options->variable);
  if (str_equal(shown, wanted)) return true;
  if (!report->variables || !report->variables[variable].name.length) return false;
  NameId name = value_at(fn, variable)->name;
  return str_equal(report->variables[variable].name, wanted) ||
         (name != NONE && str_equal(name_text(fn, name), wanted));
}

static uint32_t number_of(Survey *survey, ValueId variable) {
  const Report *report = survey->report;
  uint32_t *number = &survey->number[variable];
  if (*number != NONE) return *number;
  out_clear(&survey->plain);
  variable_write(&survey->plain, report->cfg.fn, &report->cfg.naming, variable);
  Str name = out_text(&survey->plain);
  if (report->options->variable && !is_asked_for(report, variable, name)) return *number = HIDDEN;
  report->spell(&survey->names.out, name);
  texts_end(&survey->names);
  return *number = texts_count(&survey->names) - 1;
}

static void note(Survey *survey, AccessKind kind, ValueId variable, Node node, const Inst *inst) {
  uint32_t number = variable == NONE ? HIDDEN : number_of(survey, variable);
  if (number == HIDDEN) return;
  Access access = {number, node, line_of(survey, inst, variable)};
  vec_push(survey->report->arena, &survey->accesses[kind], access);
}

static void survey_function(Survey *survey) {
  const Report *report = survey->report;
  const ShownCfg *cfg = &report->cfg;
  const Function *fn = cfg->fn;
  BitWord *reachable = bitset_new(report->arena, cfg->graph.node_count);
  graph_flood(report->scratch, cfg->graph.succs, cfg->graph.entries, reachable);
  FOR_EACH(const ValueId, param, fn->params) note(survey, DEFINES, *param, NODE_ENTRY, NULL);
  FOR_BLOCKS(block, fn) {
    Node node = shown_cfg_node(cfg, block);
    if (!bitset_has(reachable, node)) continue;
    FOR_INSTS(id, fn, block) {
      const Inst *inst = inst_at(fn, id);
      FOR_ARGS(arg, inst)
        if (variable_is_used(&survey->variables, inst, *arg)) note(survey, USES, *arg, node, inst);
      note(survey, DEFINES, variable_defined(&survey->variables, inst), node, inst);
    }
  }
}

// Writes {"x": [3, 5], ...} for the accesses in `node`, which start at `*next`.
static void write_object(Survey *survey, Out *out, AccessKind kind, Node node, uint32_t *next) {
  Arena *scratch = survey->report->scratch;
  ArenaMark mark = arena_mark(scratch);
  VEC(Keyed) lines = {0};
  for (; *next < survey->accesses[kind].count && survey->accesses[kind].at[*next].node == node;
       ++*next) {
    Access access = survey->accesses[kind].at[*next];
    vec_push(scratch, &lines, (Keyed){access.variable, access.line});
  }
  sort_keyed(scratch, lines.at, lines.count);
  out_char(out, '{');
  FOR_EACH(const Keyed, line, lines) {
    if (line == lines.at || line[-1].key != line->key) {
      if (line != lines.at) out_cstr(out, "], ");
      out_str(out, texts_at(&survey->names, (uint32_t)line->key));
      out_cstr(out, ": [");
    } else if (line[-1].id == line->id) {
      continue;
    } else {
      out_cstr(out, ", ");
    }
    out_u64(out, line->id);
  }
  out_cstr(out, lines.count ? "]}" : "}");
  arena_release(scratch, mark);
}

static void write_json(Survey *survey) {
  Report *report = survey->report;
  uint32_t next[ACCESS_KINDS] = {0};
  out_cstr(report->out, ", \"params\": ");
  write_object(survey, report->out, DEFINES, NODE_ENTRY, &next[DEFINES]);
  Table *table = table_begin(report, "blocks", COLUMNS("name", "defs", "uses"));
  FOR_ROWS(node, report) {
    cell_name(table, node);
    for (AccessKind kind = 0; kind < ACCESS_KINDS; kind++) {
      cell_begin(table);
      write_object(survey, table->out, kind, node, &next[kind]);
      cell_end(table, TINT_NONE);
    }
  }
  table_end(table);
}

// For each variable, the indices of its accesses.
static NodeLists by_variable(const Survey *survey, AccessKind kind) {
  uint32_t count = survey->accesses[kind].count;
  Arc *arcs = NEW_ARRAY(survey->report->scratch, Arc, count);
  for (uint32_t i = 0; i < count; i++) arcs[i] = (Arc){survey->accesses[kind].at[i].variable, i};
  return node_lists_from_arcs(survey->report->arena, texts_count(&survey->names), arcs, count);
}

// Such as "ENTRY:1, loop:5".
static void cell_places(Table *table, const Access *accesses, NodeSpan indices) {
  Access latest = {.node = NONE};
  list_begin(table);
  FOR_EACH(const uint32_t, index, indices) {
    if (accesses[*index].node == latest.node && accesses[*index].line == latest.line) continue;
    latest = accesses[*index];
    list_add_node(table, latest.node);
    out_char(table->out, ':');
    out_u64(table->out, latest.line);
  }
  list_end(table);
}

static void write_text(const Survey *survey) {
  if (!texts_count(&survey->names)) {
    report_tinted(survey->report, TINT_QUIET, STR("  no variables\n"));
    return;
  }
  NodeLists lists[ACCESS_KINDS] = {by_variable(survey, DEFINES), by_variable(survey, USES)};
  Table *table = table_begin(survey->report, NULL,
                             COLUMNS("variable", "defined (block:line)", "used (block:line)"));
  for (uint32_t variable = 0; variable < texts_count(&survey->names); variable++) {
    out_str(table->out, variable_sigil(survey->report->cfg.fn));
    out_str(table->out, texts_at(&survey->names, variable));
    cell_end(table, TINT_NAME);
    for (AccessKind kind = 0; kind < ACCESS_KINDS; kind++)
      cell_places(table, survey->accesses[kind].at, node_list(lists[kind], variable));
  }
  table_end(table);
}

void report_uses(Report *report) {
  const Function *fn = report->cfg.fn;
  Survey survey = {
      .report = report,
      .variables = variables_classify(report->arena, report->scratch, fn, report->options->shadows),
      .number = NEW_IDS(report->arena, fn->values.count),
      .names = texts_make(report->arena, fn->values.count),
      .plain = out_to_memory(report->arena),
      .origin = NONE};
  survey_function(&survey);
  if (!texts_count(&survey.names) && report_leaves_out(report)) return;
  report_begin(report);
  if (report->options->json)
    write_json(&survey);
  else
    write_text(&survey);
}
