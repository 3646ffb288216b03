// Makes one access of several that lie side by side: loads that are put together into a number, and
// stores of constants or of a number's pieces. The machine is little-endian and takes any
// alignment. What this leaves unused is for the emitter to drop.
#include "pass/lower/lowering.h"

enum { WIDEST_ACCESS = 8, LONGEST_RUN = 32, MOST_STEPS = 4 };

// An access of `size` bytes at `root` + `offset`, which holds the bits of `number` from `shift` on.
typedef struct {
  InstId inst;
  ValueId root;
  int64_t offset;
  uint32_t size, shift;
  ValueId number; // of a store
} Piece;

typedef struct {
  Lowering *l;
  uint32_t *era; // by load: how many blocks and writes came before
  Piece pieces[LONGEST_RUN];
  uint32_t count;
} Merger;

static uint64_t constant_operand(const Function *fn, const Inst *def, Opcode op) {
  return def && def->op == op && value_is_constant(fn, inst_arg(def, 1))
             ? value_at(fn, inst_arg(def, 1))->bits
             : 0;
}

// Its size is 0 unless it is a plain access to an integer or a pointer that fills its bytes.
static Piece piece_of(const Function *fn, InstId id) {
  const Inst *inst = inst_at(fn, id);
  ValueId value = inst->op == OP_LOAD ? inst->dest : inst_arg(inst, 1);
  const Type *type = value_type(fn, value);
  Piece piece = {id, inst_arg(inst, 0), .number = value};
  if (!(inst->effects & EFFECT_ORDERED) && type->kind != KIND_FLOAT && type_width(type) % 8 == 0)
    piece.size = type_width(type) / 8;
  for (unsigned i = 0; i < MOST_STEPS; i++) {
    const Inst *step = value_def(fn, piece.root);
    if (!step || step->op != OP_GEP || !value_is_constant(fn, inst_arg(step, 1))) break;
    piece.offset += value_signed(fn, inst_arg(step, 1));
    piece.root = inst_arg(step, 0);
  }
  return piece;
}

static Place place_of(const Function *fn, Piece piece) {
  return (Place){inst_arg(inst_at(fn, piece.inst), 0), inst_at(fn, piece.inst)->detail, false};
}

// NOLINTNEXTLINE(misc-no-recursion): `budget` bounds it
static bool gather_loads(Merger *m, ValueId value, uint32_t shift, unsigned budget) {
  const Function *fn = m->l->fn;
  const Inst *def = value_def(fn, value);
  if (!def || !budget-- || m->count == WIDEST_ACCESS) return false;
  if (def->op == OP_OR)
    return gather_loads(m, inst_arg(def, 1), shift, budget) &&
           gather_loads(m, inst_arg(def, 0), shift, budget);
  uint64_t amount = constant_operand(fn, def, OP_SHL);
  uint32_t first = m->count;
  if (def->op == OP_ZEXT || (amount && amount < 64)) {
    if (!gather_loads(m, inst_arg(def, 0), shift + (uint32_t)amount, budget)) return false;
    for (uint32_t i = first; i < m->count; i++) // no bit may have been shifted out
      if (m->pieces[i].shift + 8 * m->pieces[i].size > shift + value_width(m->l, value))
        return false;
    return true;
  }
  if (def->op != OP_LOAD) return false;
  m->pieces[m->count] = piece_of(fn, value_at(fn, value)->def);
  m->pieces[m->count++].shift = shift;
  return m->pieces[first].size;
}

static void merge_loads(Merger *m, InstId root) {
  Lowering *l = m->l;
  m->count = 0;
  if (!gather_loads(m, inst_at(l->fn, root)->dest, 0, 2 * WIDEST_ACCESS)) return;
  Piece low = m->pieces[0];
  for (uint32_t i = 1; i < m->count; i++)
    if (m->pieces[i].offset < low.offset) low = m->pieces[i];
  uint32_t size = 0, covered = 0; // a bit for each byte
  for (uint32_t i = 0; i < m->count; i++) {
    Piece piece = m->pieces[i];
    int64_t distance = piece.offset - low.offset;
    if (piece.root != low.root || m->era[piece.inst] != m->era[low.inst] ||
        distance >= WIDEST_ACCESS || piece.shift != low.shift + 8 * distance)
      return;
    size += piece.size;
    covered |= ((1U << piece.size) - 1) << distance;
  }
  if (size & (size - 1) || size > WIDEST_ACCESS || covered != (1U << size) - 1) return;
  l->before = low.inst;
  ValueId number = make_load(l, place_of(l->fn, low), 0, integer_type(l, 8 * size));
  l->before = root;
  replace_current(l,
                  make_with(l, OP_SHL, make_cast(l, OP_ZEXT, number, current_type(l)), low.shift));
}

static Piece stored_piece(const Function *fn, InstId id) {
  Piece piece = piece_of(fn, id);
  const Inst *def = value_def(fn, piece.number);
  if (!def || def->op != OP_TRUNC) return piece;
  piece.number = inst_arg(def, 0);
  def = value_def(fn, piece.number);
  uint64_t amount = constant_operand(fn, def, OP_LSHR) | constant_operand(fn, def, OP_ASHR);
  if (amount && amount + 8ULL * piece.size <= value_type(fn, piece.number)->bits) {
    piece.shift = (uint32_t)amount;
    piece.number = inst_arg(def, 0);
  }
  return piece;
}

static bool continues(const Function *fn, Piece last, Piece next) {
  if (next.offset != last.offset + last.size) return false;
  if (value_is_constant(fn, last.number)) return value_is_constant(fn, next.number);
  return next.number == last.number && next.shift == last.shift + 8 * last.size;
}

static void store_at_once(Lowering *l, const Piece *pieces, uint32_t count, uint32_t size) {
  TypeId type = integer_type(l, 8 * size);
  ValueId number = pieces->number;
  if (value_is_constant(l->fn, number)) {
    uint64_t bits = 0;
    for (uint32_t i = 0; i < count; i++)
      bits |=
          low_bits(value_at(l->fn, pieces[i].number)->bits >> pieces[i].shift, 8 * pieces[i].size)
          << 8 * (pieces[i].offset - pieces->offset);
    number = value_constant(l->fn, type, bits);
  } else {
    number = make_cast(l, OP_TRUNC, make_with(l, OP_LSHR, number, pieces->shift), type);
  }
  make_store(l, place_of(l->fn, *pieces), 0, number);
  for (uint32_t i = 0; i < count; i++) inst_remove(l->fn, pieces[i].inst);
}

// The stores of a run are in the order of their addresses. None overlaps another, and nothing
// between them touches memory, so all can be made before `end`.
static void finish_run(Merger *m, InstId end) {
  m->l->before = end;
  for (uint32_t first = 0, best; first + 1 < m->count; first += best) {
    const Piece *pieces = &m->pieces[first];
    uint32_t size = pieces->size, best_size = size;
    best = 1;
    for (uint32_t i = 1; first + i < m->count && continues(m->l->fn, pieces[i - 1], pieces[i]);
         i++) {
      size += pieces[i].size;
      if (size > WIDEST_ACCESS) break;
      if (!(size & (size - 1))) best = i + 1, best_size = size;
    }
    if (best > 1) store_at_once(m->l, pieces, best, best_size);
  }
  m->count = 0;
}

static void add_store(Merger *m, InstId id) {
  Piece piece = stored_piece(m->l->fn, id);
  bool fits = piece.size && m->count < LONGEST_RUN;
  for (const Piece *other = m->pieces; other < m->pieces + m->count; other++)
    fits &= other->root == piece.root && (other->offset >= piece.offset + piece.size ||
                                          piece.offset >= other->offset + other->size);
  if (!fits) finish_run(m, id);
  if (!piece.size) return;
  uint32_t place = m->count++;
  for (; place && m->pieces[place - 1].offset > piece.offset; place--)
    m->pieces[place] = m->pieces[place - 1];
  m->pieces[place] = piece;
}

void merge_accesses(Lowering *l) {
  Function *fn = l->fn;
  Merger m = {.l = l, .era = NEW_IDS(l->scratch, fn->insts.count)};
  IdVec unions = {0};
  uint32_t era = 0;
  FOR_BLOCKS(block, fn)
    FOR_INSTS(id, fn, block) {
      const Inst *inst = inst_at(fn, id);
      bool is_barrier = inst->effects & EFFECTS_OBSERVABLE || inst_is(inst, TRAIT_TERMINATOR);
      era += is_barrier;
      m.era[id] = era;
      if (inst->op == OP_OR) vec_push(l->scratch, &unions, id);
      if (inst->op == OP_STORE)
        add_store(&m, id);
      else if (m.count && (is_barrier || inst->effects & EFFECT_READS))
        finish_run(&m, id);
    }
  // The outermost first, and each as the function had it: replacements come afterwards.
  while (unions.count) merge_loads(&m, vec_pop(&unions));
}
