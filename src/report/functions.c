#include "report/functions.h"
#include "ir/debug_info.h"
#include "ir/function_names.h"
#include "support/sort.h"

FunctionSpan functions_chosen(Arena *arena, ModuleSpan modules, const char *pattern) {
  VEC(const Function *) chosen = {0};
  FOR_EACH(const Module *const, module, modules)
    FOR_EACH(Function *const, fn, (*module)->functions)
      if ((*fn)->entry != NONE && function_is_chosen(*fn, pattern)) vec_push(arena, &chosen, *fn);
  if (pattern && !chosen.count) {
    require_chosen_function(modules.at, modules.count, pattern);
    fail(arena->context, SL_ERROR_ARGUMENT, "the body of '%s' was not read", pattern);
  }
  return (FunctionSpan){chosen.at, chosen.count};
}

typedef struct {
  FunctionSpan functions;
  Growth growth;
  ParallelBody *body;
  void *job;
  uint32_t first; // of the stretch that is being written
  // With a limit, the large functions are written beforehand, and their text is held here.
  size_t most_bytes;
  Out held;
  struct {
    size_t begin, end;
  } * texts;      // for each function, or null
  uint32_t worst; // the function with the longest text so far
} Writing;

// The most members that its sets can have in all, roughly.
static uint64_t bulk(const Function *fn, Growth growth) {
  return (uint64_t)fn->insts.count *
         (growth == GROWTH_PER_INSTRUCTION ? fn->insts.count : fn->blocks.count);
}

static bool may_be_huge(const Writing *writing, uint32_t index) {
  return bulk(writing->functions.at[index], writing->growth) >
         (writing->growth == GROWTH_SPARSE ? 1 << 30 : 1 << 22);
}

static size_t held_length(const Writing *writing, uint32_t index) {
  return writing->texts[index].end - writing->texts[index].begin;
}

static Str held_text(const Writing *writing, uint32_t index) {
  return (Str){writing->held.begin + writing->texts[index].begin, held_length(writing, index)};
}

// Once its text is held, it is known whether a function is huge.
static bool runs_alone(const Writing *writing, uint32_t index) {
  enum { MOST_SHARED_BYTES = 4 << 20 };
  return writing->texts ? held_length(writing, index) > MOST_SHARED_BYTES
                        : may_be_huge(writing, index);
}

static void write_beforehand(void *data, UNUSED uint32_t item, Worker *worker) {
  const Writing *writing = data;
  writing->body(writing->job, writing->first, worker);
}

static void write_in_stretch(void *data, uint32_t item, Worker *worker) {
  const Writing *writing = data;
  uint32_t index = writing->first + item;
  if (writing->texts && may_be_huge(writing, index))
    out_str(worker->out, held_text(writing, index));
  else
    writing->body(writing->job, index, worker);
}

static void write_stretches(Out *out, Writing *writing) {
  for (uint32_t first = 0, end; first < writing->functions.count; first = end) {
    size_t weight = writing->functions.at[first]->insts.count;
    end = first + 1;
    if (!runs_alone(writing, first))
      for (; end < writing->functions.count && !runs_alone(writing, end); end++)
        weight += writing->functions.at[end]->insts.count;
    writing->first = first;
    parallel_write(out, end - first, weight, write_in_stretch, writing);
  }
}

void write_each_function(Out *out, FunctionSpan functions, Growth growth, ParallelBody *body,
                         void *job) {
  write_stretches(out, &(Writing){functions, growth, body, .job = job});
}

void refuse_as_too_large(const Function *fn, size_t most_bytes) {
  sl_context *context = fn->module->context;
  NameBuffer buffer;
  Str name = source_name(&buffer, function_name(fn), NAME_QUALIFIED);
  Location where = source_location(&trap_current(context)->scratch, fn, NONE);
  where.line_text.length = 0;
  fail_at(context, SL_ERROR_LIMIT, where,
          "the report would be over %zu MiB, mostly for '%.*s'; choose another function with "
          "--function, or pass --sets to have it all the same",
          most_bytes >> 20, STR_ARGS(name));
}

static bool hold(void *user, const char *bytes, size_t size) {
  Writing *writing = user;
  writing->texts[writing->first].end += size;
  if (held_length(writing, writing->first) > held_length(writing, writing->worst))
    writing->worst = writing->first;
  if (writing->texts[writing->first].end > writing->most_bytes)
    refuse_as_too_large(writing->functions.at[writing->worst], writing->most_bytes);
  out_str(&writing->held, (Str){bytes, size});
  return true;
}

void write_each_function_within(Out *out, FunctionSpan functions, Growth growth, size_t most_bytes,
                                ParallelBody *body, void *job) {
  Arena *arena = out->arena;
  Writing writing = {functions, growth, body, job, .most_bytes = most_bytes};
  VEC(Keyed) large = {0}; // the largest first, so that a refusal comes soon
  for (uint32_t i = 0; i < functions.count; i++)
    if (may_be_huge(&writing, i))
      vec_push(arena, &large, (Keyed){-(int64_t)bulk(functions.at[i], growth), i});
  sort_keyed(arena, large.at, large.count);
  writing.texts = arena_filled(arena, functions.count * sizeof *writing.texts, 0);
  Out holder = out_to_sink(arena, (sl_sink){hold, &writing});
  writing.held = out_to_memory(arena);
  FOR_EACH(const Keyed, each, large) {
    writing.first = each->id;
    writing.texts[each->id].begin = writing.texts[each->id].end = out_text(&writing.held).length;
    parallel_write(&holder, 1, 0, write_beforehand, &writing);
    out_flush(&holder);
  }
  write_stretches(out, &writing);
}
