#include "format/bril/stream.h"
#include "format/bril/read/lower.h"
#include "format/bril/write/function.h"
#include "format/bril/write/spelling.h"
#include "ir/inst.h"

// A larger function goes straight to the sink: its text would only add to the peak.
enum { LARGEST_RETIRED = 50000 };

struct Stream {
  const Definition *const *definitions; // by symbol, as is the next
  Str *retired;
  uint32_t count;
  sl_format format;
};

// Whether the word at `at` stands where a type can, in either notation.
static bool may_be_type(Str text, const char *at) {
  while (at > text.at && (at[-1] == ' ' || at[-1] == '\t' || at[-1] == '\f')) at--;
  return at > text.at && strchr(":<\"\r\n", at[-1]);
}

// Passes must know from the start whether any function has the type `any`. JSON can hide it in
// escapes.
static bool may_use_any(Str text) {
  for (const char *block = text.at; block < text.at + text.length; block += LANES) {
    Lanes first = lanes_at(block), second = lanes_at(block + 1);
    uint32_t found = lanes_mask(((first == 'a') & (second == 'n') & (lanes_at(block + 2) == 'y')) |
                                ((first == '\\') & (second == 'u')));
    for (; found; found &= found - 1) {
      const char *at = block + __builtin_ctz(found);
      if (*at == '\\' || (!continues_name(at[3]) && may_be_type(text, at))) return true;
    }
  }
  return false;
}

bool stream_start(Module *module, const Program *program, const sl_read_options *options) {
  ModuleSyntax *syntax = module->syntax;
  sl_format format = options->streamed_to ? options->streamed_to : (sl_format)module->format;
  uint32_t count = program->definitions.count;
  if (options->checking != SL_CHECK_ALL || syntax->linkage || format == SL_FORMAT_LLVM ||
      count < 2 || count != module->functions.count || may_use_any(main_text(module)))
    return false;
  if (format == SL_FORMAT_BRIL && !symbols_are_spellable(module)) return false;
  syntax->stream = NEW(&module->arena, Stream);
  *syntax->stream =
      (Stream){program->definitions.at, NEW_ZEROED(&module->arena, Str, count), count, format};
  FOR_EACH(Function *, fn, module->functions) {
    const Definition *definition = program->definitions.at[(*fn)->symbol];
    (*fn)->flags |= FUNCTION_UNREAD;
    (*fn)->unloaded_weight = (uint32_t)instructions_in(definition->unit, definition->body);
  }
  module->streaming = true;
  module->unloaded_weight = program->weight + 1;
  return true;
}

static const Stream *stream_of(const Function *fn) {
  const ModuleSyntax *syntax = fn->module->syntax;
  return syntax && syntax->stream && fn->symbol < syntax->stream->count ? syntax->stream : NULL;
}

void stream_load_body(Function *fn, Worker *worker) {
  fn->flags &= ~FUNCTION_UNREAD;
  lower_definition(worker_parser(worker, fn->module), stream_of(fn)->definitions[fn->symbol],
                   SL_CHECK_ALL, fn);
  arena_reset(worker->scratch);
}

void stream_finish_loading(Module *module) { module->unloaded_weight = 0; }

void stream_retire_body(Function *fn, Worker *worker) {
  const Stream *stream = stream_of(fn);
  // Passes seldom leave a constant as an operand. It gets a variable when the module is written.
  if (!stream || fn->insts.count > LARGEST_RETIRED || has_constant_operand(fn)) return;
  Module *module = fn->module;
  Out text = out_to_memory(worker->scratch);
  out_reserve(&text, stream->definitions[fn->symbol]->body.length);
  Worker writer = *worker;
  writer.out = &text;
  write_function(fn, NULL, stream->format, fn == module->functions.at[0], &writer);
  stream->retired[fn->symbol] =
      arena_copy_str(&module->workers[worker->index].arena, out_text(&text));
  arena_free(&fn->arena);
  *fn = (Function){
      module,     fn->arena,     fn->symbol,        fn->return_type, fn->flags | FUNCTION_UNREAD,
      fn->origin, .entry = NONE, .last_block = NONE};
}

const Str *stream_retired_text(const Function *fn, sl_format format) {
  const Stream *stream = stream_of(fn);
  if (!stream || !stream->retired[fn->symbol].at) return NULL;
  if (format != stream->format)
    fail(fn->module->context, SL_ERROR_ARGUMENT, "this module was streamed to another format");
  return &stream->retired[fn->symbol];
}
