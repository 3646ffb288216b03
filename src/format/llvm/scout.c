// Most of the outline's work is to find where bodies end, so threads do that beforehand for what
// looks like one. Where a group ends depends only on where it starts: a wrong guess is never used.
#include "format/llvm/reader.h"
#include "support/context.h"

// A body may run on past its piece, so there are few of them.
enum { PIECES_PER_THREAD = 4, BYTES_PER_WEIGHT = 100 };

typedef struct {
  Module *module;
  uint32_t count;
  SpanVec *bodies; // of each piece
} Pieces;

// The next line before `end` that starts with `define`, or null.
static const char *next_definition(const char *at, const char *end) {
  for (; at < end; at += LANES)
    for (unsigned found = bytes_mask((bytes_at(at) == '\n') & (bytes_at(at + 1) == 'd')); found;
         found &= found - 1) {
      const char *line = at + __builtin_ctz(found) + 1;
      if (line <= end && memcmp(line, "define ", 7) == 0) return line;
    }
  return NULL;
}

static void search_piece(void *job, uint32_t piece, Worker *worker) {
  const Pieces *pieces = job;
  Scanner in = ll_scanner(pieces->module, &pieces->module->workers[worker->index].arena, 0);
  uint64_t length = offset_of(&in, in.end);
  const char *at = in.text + length * piece / pieces->count;
  const char *end = in.text + length * (piece + 1) / pieces->count;
  SpanVec bodies = {0};
  while ((at = next_definition(at, end)) && (at = memchr(at, '\n', (size_t)(in.end - at)))) {
    const char *open = at - 1 - (at[-1] == '\r');
    if (*open != '{') continue;
    in.saw_block_address = false;
    at = open;
    if (!ll_find_group_end(&in, &at)) break;
    if (!in.saw_block_address)
      vec_push(in.kept, &bodies, (Span){offset_of(&in, open), offset_of(&in, at)});
  }
  pieces->bodies[piece] = bodies;
}

SpanVec ll_find_bodies(Module *module, Arena *arena) {
  unsigned threads = MIN(module->context->threads, MAX_WORKERS);
  SpanVec all = {0};
  if (threads == 1) return all;
  Pieces pieces = {module, threads * PIECES_PER_THREAD, NULL};
  pieces.bodies = NEW_ARRAY(arena, SpanVec, pieces.count);
  parallel_for(module->context, pieces.count, module->sources.at[0]->text.length / BYTES_PER_WEIGHT,
               search_piece, &pieces);
  for (uint32_t piece = pieces.count; piece--;)
    while (pieces.bodies[piece].count) vec_push(arena, &all, vec_pop(&pieces.bodies[piece]));
  return all;
}
