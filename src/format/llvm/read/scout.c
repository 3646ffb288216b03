// Most of the outline's work is to pass over bodies and metadata, so threads do that beforehand,
// from lines that look right. What a scanner finds depends only on where it starts, and the outline
// uses a result only if it gets to that very place: a wrong guess does no harm.
#include "format/llvm/read/extent.h"
#include "format/llvm/read/reader.h"
#include "support/context.h"

// A body may run on past its piece, so there are few of them.
enum { PIECES_PER_THREAD = 4, BYTES_PER_WEIGHT = 100 };

typedef struct {
  Module *module;
  uint32_t count;
  Scouted *found; // in each piece
} Pieces;

// The next line before `end` that starts with `define` or `!`, or null.
static const char *next_candidate(const char *at, const char *end) {
  for (; at < end; at += LANES) {
    Bytes first = bytes_at(at + 1);
    unsigned found = bytes_mask((bytes_at(at) == '\n') & ((first == 'd') | (first == '!')));
    for (; found; found &= found - 1) {
      const char *line = at + __builtin_ctz(found) + 1;
      if (line <= end && (*line == '!' || memcmp(line, "define ", 7) == 0)) return line;
    }
  }
  return NULL;
}

// Returns where it got to.
static const char *scout_body(Scanner in, Scouted *found) {
  const char *line_end = memchr(in.at, '\n', (size_t)(in.end - in.at));
  if (!line_end) return in.end;
  const char *open = in.at = line_end - 1 - (line_end[-1] == '\r');
  if (*open != '{') return line_end;
  BodySize size = ll_skip_body(&in);
  if (!in.saw_block_address)
    vec_push(in.kept, &found->bodies,
             (SkippedBody){{offset_of(&in, open), offset_of(&in, in.last_end)}, size});
  return in.last_end;
}

static const char *scout_nodes(Scanner in, const char *end, Scouted *found) {
  NodeRun run = {0};
  ll_skip_nodes(in, end, &run);
  vec_push(in.kept, &found->node_runs, run);
  return in.text + run.text.end;
}

static void scout_text(Scanner in, const char *at, const char *end, Scouted *found) {
  while ((in.at = next_candidate(at, end)))
    at = *in.at == '!' ? scout_nodes(in, end, found) : scout_body(in, found);
}

static void scout_piece(void *job, uint32_t piece, Worker *worker) {
  const Pieces *pieces = job;
  Module *module = pieces->module;
  Scanner in = ll_scanner(module, &module->workers[worker->index].arena, 0);
  in.is_guessing = true;
  uint64_t length = offset_of(&in, in.end);
  Trap trap;
  if (TRAP_SET(module->context, &trap))
    scout_text(in, in.text + length * piece / pieces->count,
               in.text + length * (piece + 1) / pieces->count, &pieces->found[piece]);
  if (trap_clear(&trap) == SL_ERROR_MEMORY) trap_raise(module->context, SL_ERROR_MEMORY);
}

Scouted ll_scout(Module *module, Arena *arena) {
  unsigned threads = MIN(module->context->threads, MAX_WORKERS);
  Scouted all = {0};
  if (threads == 1) return all;
  Pieces pieces = {module, threads * PIECES_PER_THREAD, NULL};
  pieces.found = NEW_ZEROED(arena, Scouted, pieces.count);
  parallel_for(module->context, pieces.count, module->sources.at[0]->text.length / BYTES_PER_WEIGHT,
               scout_piece, &pieces);
  for (Scouted *found = pieces.found + pieces.count; found != pieces.found;) {
    found--;
    while (found->bodies.count) vec_push(arena, &all.bodies, vec_pop(&found->bodies));
    while (found->node_runs.count) vec_push(arena, &all.node_runs, vec_pop(&found->node_runs));
  }
  return all;
}
