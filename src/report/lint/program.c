// Lints every function, and reports the findings in the order of the source.
#include "ir/function_names.h"
#include "ir/naming.h"
#include "report/functions.h"
#include "report/json.h"
#include "report/lint/linter.h"
#include "support/sort.h"

const char *finding_kind_name(sl_finding_kind kind) {
  static const char *const names[] = {
      [SL_UNSET_VARIABLE] = "unset-variable",     [SL_UNUSED_ASSIGNMENT] = "unused-assignment",
      [SL_UNREACHABLE_CODE] = "unreachable-code", [SL_CONSTANT_CONDITION] = "constant-condition",
      [SL_DIVISION_BY_ZERO] = "division-by-zero", [SL_NEVER_EXITS] = "never-exits",
      [SL_UNUSED_FUNCTION] = "unused-function"};
  return names[kind];
}

// What a header or an import defines is there for other programs too.
bool lint_wants_use_of(const Function *fn) {
  const Module *module = fn->module;
  bool is_imported = module->sources.count > 1 && fn->origin >= module->sources.at[1]->base;
  return !is_imported && !is_generic(fn) &&
         !(symbol_at(module, fn->symbol)->flags & (SYMBOL_INEXACT | SYMBOL_REPLACEABLE));
}

typedef struct {
  Arena *arena;
  const sl_lint_options *options;
  FunctionSpan functions;
  Findings *of_function;
  struct {
    Arena arena;
    char padding[64];
  } kept[MAX_WORKERS]; // for the findings
} Job;

static size_t weigh_function(const void *data, uint32_t index) {
  return ((const Job *)data)->functions.at[index]->insts.count;
}

static void lint_one(void *data, uint32_t index, Worker *worker) {
  Job *job = data;
  job->of_function[index] = lint_function(&job->kept[worker->index].arena, worker->scratch,
                                          job->functions.at[index], job->options->ignored);
}

static bool was_optimised(const Module *module) {
  FOR_EACH(Function *const, fn, module->functions)
    if (symbol_at(module, (*fn)->symbol)->flags & SYMBOL_OPTIMISED) return true;
  return false;
}

static void find_unused_functions(Job *job, Arena *scratch, ModuleSpan modules) {
  ProgramCalls program = program_calls_build(job->arena, scratch, modules);
  uint32_t next = 0; // both lists are in the order of the texts
  const Module *module = NULL;
  bool may_be_inlined = false;
  FOR_EACH(const Node, node, program.defined) {
    const Function *fn = program.symbol[*node]->body;
    if (fn->module != module) may_be_inlined = was_optimised(module = fn->module);
    if (may_be_inlined || bitset_has(program.reachable, *node) || !lint_wants_use_of(fn) ||
        !function_is_chosen(fn, job->options->function) || fn->entry == NONE)
      continue;
    while (job->functions.at[next] != fn) next++;
    NameBuffer buffer;
    Out message = out_to_memory(job->arena);
    out_printf(&message, "nothing reaches the function '%.*s'",
               STR_ARGS(source_name(&buffer, function_name(fn), NAME_QUALIFIED)));
    Findings all = {0};
    vec_push(job->arena, &all,
             (Finding){SL_UNUSED_FUNCTION, fn, NONE, source_location(job->arena, fn, NONE),
                       .message = out_text(&message)});
    FOR_EACH(const Finding, finding, job->of_function[next]) vec_push(job->arena, &all, *finding);
    job->of_function[next] = all;
  }
}

// A header's function is in many modules, and a clean-up's code in many blocks.
static bool is_new(Arena *arena, Interner *seen, const Finding *finding) {
  if (!has_debug_info(finding->fn) && finding->fn->module->language->always_ssa) return true;
  Out key = out_to_memory(arena);
  out_printf(&key, "%s:%u:%u:%.*s", finding->where.file ? finding->where.file : "",
             finding->where.line, finding->where.column, STR_ARGS(finding->message));
  uint32_t count = seen->strings.count;
  return !finding->where.line || intern(arena, seen, out_text(&key)) == count;
}

// By file, in the order in which they come up, and then by place.
static Findings in_order(Job *job) {
  Arena *arena = job->arena;
  Interner seen = {0}, files = {0};
  VEC(const Finding *) all = {0};
  VEC(Keyed) order = {0};
  for (uint32_t i = 0; i < job->functions.count; i++)
    FOR_EACH(const Finding, finding, job->of_function[i]) {
      if (!is_new(arena, &seen, finding)) continue;
      Location where = finding->where;
      uint64_t file = intern(arena, &files, str_of(where.file ? where.file : ""));
      uint64_t key =
          MIN(file, INT16_MAX) << 48 | (uint64_t)where.line << 16 | MIN(where.column, UINT16_MAX);
      vec_push(arena, &order, (Keyed){(int64_t)key, all.count});
      vec_push(arena, &all, finding);
    }
  sort_keyed(arena, order.at, order.count);
  Findings findings = {0};
  FOR_EACH(const Keyed, each, order) vec_push(arena, &findings, *all.at[each->id]);
  return findings;
}

static void write_member(Out *out, const char *key, Str text) {
  out_printf(out, ", \"%s\": ", key);
  json_string(out, text);
}

static void write_path(Out *out, const Finding *finding, Out *name) {
  out_cstr(out, ", \"path\": [");
  FOR_EACH(const BlockId, block, finding->path) {
    if (block != finding->path.at) out_cstr(out, ", ");
    out_clear(name);
    naming_write_block(name, finding->fn, finding->naming, *block);
    json_string(out, out_text(name));
  }
  out_char(out, ']');
}

static void write_json(Out *out, Findings findings) {
  Out name = out_to_memory(out->arena);
  out_cstr(out, "{\"findings\": [");
  FOR_EACH(const Finding, finding, findings) {
    NameBuffer buffer;
    Str symbol = function_name(finding->fn), source = source_name(&buffer, symbol, NAME_QUALIFIED);
    out_printf(out, "%s\n  {\"kind\": \"%s\"", finding != findings.at ? "," : "",
               finding_kind_name(finding->kind));
    write_member(out, "file", str_of(finding->where.file ? finding->where.file : ""));
    out_printf(out, ", \"line\": %u, \"column\": %u", finding->where.line, finding->where.column);
    write_member(out, "function", source);
    if (source.at != symbol.at) write_member(out, "symbol", symbol);
    write_member(out, "message", finding->message);
    if (finding->variable.length) write_member(out, "variable", finding->variable);
    if (finding->note.length) write_member(out, "note", finding->note);
    if (finding->path.count) write_path(out, finding, &name);
    out_char(out, '}');
  }
  out_cstr(out, "\n]}\n");
  out_flush(out);
}

static void add_diagnostics(sl_context *context, Findings findings) {
  FOR_EACH(const Finding, finding, findings) {
    diagnose(context, SL_WARNING, finding->where, "%.*s [%s]", STR_ARGS(finding->message),
             finding_kind_name(finding->kind));
    Location where = finding->note_where;
    where.line_text.length = 0;
    if (finding->note.length) diagnose(context, SL_NOTE, where, "%.*s", STR_ARGS(finding->note));
  }
}

// Else silence would pass for a clean program.
static void note_optimised_input(sl_context *context, ModuleSpan modules) {
  FOR_EACH(const Module *const, module, modules) {
    if (!was_optimised(*module)) continue;
    diagnose(context, SL_NOTE, module_locate(*module, NONE),
             "this code has been optimised, which hides most mistakes; compile it with -O0 -g");
    return;
  }
}

static size_t lint_and_report(Job *job, Arena *scratch, ModuleSpan modules) {
  size_t weight = 0;
  FOR_EACH(const Function *const, fn, job->functions) weight += (*fn)->insts.count;
  parallel_for_uneven(scratch, job->functions.count, weight, weigh_function, lint_one, job);
  if (!(job->options->ignored >> SL_UNUSED_FUNCTION & 1))
    find_unused_functions(job, scratch, modules);
  Findings findings = in_order(job);
  note_optimised_input(scratch->context, modules);
  if (job->options->json.write) {
    Out out = out_to_sink(job->arena, job->options->json);
    write_json(&out, findings);
  } else {
    add_diagnostics(scratch->context, findings);
  }
  return findings.count;
}

size_t lint_program(Arena *arena, ModuleSpan modules, const sl_lint_options *options) {
  Job *job = NEW(arena, Job);
  job->arena = arena;
  job->options = options;
  job->functions = functions_chosen(arena, modules, options->function);
  job->of_function = NEW_ZEROED(arena, Findings, job->functions.count);
  for (unsigned i = 0; i < MAX_WORKERS; i++) job->kept[i].arena = arena_make(arena->context);
  volatile size_t count = 0;
  Trap trap;
  if (TRAP_SET(arena->context, &trap)) count = lint_and_report(job, &trap.scratch, modules);
  for (unsigned i = 0; i < MAX_WORKERS; i++) arena_free(&job->kept[i].arena);
  trap_propagate(&trap);
  return count;
}
