// The state of the page, and what can be done to it. It announces "change" of the state, "move"
// of the camera or the text, and "reveal" when the selection should be brought into view.
import { Camera } from "#web/camera.js";
import { Difference } from "#web/difference.js";
import { flowOf } from "#web/flow.js";
import { loadFunction } from "#web/function-data.js";
import { historyOf } from "#web/history.js";
import { Marks } from "#web/marks.js";
import { codeTop, overlap, ROW, Scene } from "#web/scene.js";
import { ancestors, Snapshot } from "#web/snapshot.js";
import { NO_SELECTION } from "#web/state.js";

/** @import { FunctionData } from "#web/function-data.js" */
/** @import { Entry } from "#web/program.js" */
/** @import { Card } from "#web/scene.js" */
/** @import { Block } from "#web/snapshot.js" */
/** @import { Selection, State } from "#web/state.js" */

const READABLE_ZOOM = 0.6;
const USUAL_ZOOM = 0.85;

/**
 * @param {FunctionData} fn
 * @param {State} state
 * @param {Scene} [last] whose snapshots may be of use again
 */
function buildScene(fn, state, last) {
  const snapshotAt = (/** @type {number} */ step) =>
    [last?.snapshot, last?.difference?.before].find((old) => old?.fn === fn && old.step === step) ??
    new Snapshot(fn, step);
  const snapshot = snapshotAt(fn.lastChange(state.step));
  const hasChanges = state.changes && state.step > 0 && snapshot.step === state.step;
  const before = hasChanges ? snapshotAt(fn.lastChange(state.step - 1)) : undefined;
  const difference = before && new Difference(before, snapshot);
  return new Scene(
    snapshot,
    state,
    difference,
    flowOf(snapshot, state.overlay)?.setsAfter(state.visits),
  );
}

/**
 * The card that stands for a block in another scene: its own, that of the block which took its
 * instructions, or that of its nearest dominator.
 * @param {Block} block
 * @param {Scene} scene
 */
function heirOf(block, scene) {
  const takers = block.insts.map(({ id }) => scene.snapshot.placeOf(id)?.block).reverse();
  const heir = [block, ...takers, ...ancestors(block, "dom")].find(
    (each) => each && scene.byBlock.has(each.id),
  );
  return scene.byBlock.get(heir?.id ?? NaN) ?? scene.cards[0];
}

export class Viewer extends EventTarget {
  camera = new Camera();
  /** @type {Map<Card, {x: number, y: number}>} where cards were just before, from where they are */
  offsets = new Map();
  textScroll = 0;
  /** For the reader, until the next change. */
  message = "";

  /**
   * @param {FunctionData} fn
   * @param {State} state
   */
  constructor(fn, state) {
    super();
    this.state = { ...state, step: Math.min(state.step, fn.steps.length - 1) };
    this.scene = buildScene(fn, this.state);
    this.marks = new Marks(this.scene, this.state);
  }

  get snapshot() {
    return this.scene.snapshot;
  }

  /** Whether the function has been removed by this step. */
  get isGone() {
    return Boolean(this.fn.steps[this.state.step].removed);
  }

  get fn() {
    return this.snapshot.fn;
  }

  /**
   * @param {Partial<State>} changes
   * @param {FunctionData} fn
   */
  set(changes, fn = this.fn) {
    const [old, last] = [this.state, this.scene];
    const state = (this.state = { ...old, ...changes });
    state.step = Math.min(state.step, fn.steps.length - 1);
    const isOtherStep = fn !== this.fn || state.step !== old.step;
    if (isOtherStep || state.overlay !== old.overlay) state.visits = changes.visits;
    const keys = /** @type {const} */ (["view", "overlay", "visits", "changes", "unfolded"]);
    if (isOtherStep || keys.some((key) => state[key] !== old[key]))
      this.scene = buildScene(fn, state, last);
    // The selected block follows the selected instruction.
    if (isOtherStep && state.block !== undefined && state.inst !== undefined)
      state.block = this.snapshot.placeOf(state.inst)?.block.id ?? state.block;
    this.message = "";
    this.marks = new Marks(this.scene, state);
    const isElsewhere = fn !== last.snapshot.fn || state.view !== old.view;
    if (isElsewhere) this.lookAfresh();
    else if (this.scene !== last) this.#holdStill(last);
    this.dispatchEvent(new Event("change"));
  }

  /** @param {Selection} selection in place of all that is selected */
  select(selection) {
    this.set({ ...NO_SELECTION, ...selection });
  }

  /** @param {string} message */
  say(message) {
    this.message = message;
    this.dispatchEvent(new Event("change"));
  }

  /**
   * Goes to another function, and stays at the same pass.
   * @param {Entry} entry
   */
  async open(entry) {
    const fn = await loadFunction(entry);
    const { steps } = this.fn;
    const { pass } = steps[this.state.step];
    const turn = steps.slice(0, this.state.step).filter((step) => step.pass === pass).length;
    const turns = [...fn.steps.keys()].filter((at) => fn.steps[at].pass === pass);
    const isAtEnd = this.state.step > 0 && this.state.step === steps.length - 1;
    const step = isAtEnd ? fn.steps.length - 1 : (turns[turn] ?? 0);
    this.set({ ...NO_SELECTION, step, unfolded: [] }, fn);
  }

  /**
   * Goes to the step at which a function took in a copy of another.
   * @param {Entry} caller
   * @param {Entry} callee
   */
  async openAtInlining(caller, callee) {
    const fn = await loadFunction(caller);
    const step = fn.steps.findIndex(({ state }) =>
      state?.inlinings?.some(([name]) => name === callee.name),
    );
    const [first] =
      [...historyOf(fn).origins].find(([, each]) => each.callee === callee.name) ?? [];
    if (first === undefined) this.set({ ...NO_SELECTION, step, unfolded: [] }, fn);
    else await this.follow(caller, first, step);
  }

  /**
   * Goes to an instruction of any function, at any step.
   * @param {Entry} entry
   * @param {number} inst
   * @param {number} step
   */
  async follow(entry, inst, step) {
    const fn = entry === this.fn.entry ? this.fn : await loadFunction(entry);
    const unfolded = fn === this.fn ? this.state.unfolded : [];
    const view = this.state.view === "text" ? "text" : "cfg";
    this.set({ ...NO_SELECTION, step, inst, view, unfolded }, fn);
    this.visitInst(inst);
  }

  /** All of the graph if that can be read, else its selected block or its start. */
  lookAfresh() {
    const { camera, scene } = this;
    this.offsets = new Map();
    camera.fit(scene.bounds);
    if (camera.zoom >= READABLE_ZOOM) return;
    const widest = scene.cards.reduce((most, { width }) => Math.max(most, width), 0);
    camera.zoom = Math.max(READABLE_ZOOM, Math.min(USUAL_ZOOM, camera.width / widest));
    const root = scene.cards.find((card) => card.block.isVirtual) ?? scene.cards[0];
    const selected = scene.byBlock.get(this.state.block ?? NaN);
    camera.centre(selected ?? { ...root, height: Infinity });
    if (scene.bounds.width < camera.visible.width) camera.x = scene.bounds.width / 2;
  }

  /**
   * Moves the camera so that the selected block, or else the most central, stays where it was.
   * @param {Scene} last
   */
  #holdStill(last) {
    const { camera, scene } = this;
    const middle = (/** @type {Card} */ card) => card.x + card.width / 2;
    const distance = (/** @type {Card} */ card) =>
      Math.hypot(middle(card) - camera.x, card.y - camera.y);
    const selected = last.byBlock.get(this.state.block ?? NaN);
    const returning = scene.byBlock.get(this.state.block ?? NaN);
    const showsAll =
      camera.shows(last.cards[0]) && last.bounds.height < camera.visible.height * 1.5;
    const central = last.cards.reduce((a, b) => (distance(b) < distance(a) ? b : a));
    const was =
      selected ?? (returning ? heirOf(returning.block, last) : showsAll ? last.cards[0] : central);
    const is = returning ?? heirOf(was.block, scene);
    const [dx, dy] = [middle(is) - middle(was), is.y - was.y];
    camera.x += dx;
    camera.y += dy;
    this.offsets = new Map();
    for (const card of scene.cards) {
      const old = overlap(card, camera.visible) && last.byBlock.get(card.block.id);
      const offset = old && { x: middle(old) + dx - middle(card), y: old.y + dy - card.y };
      if (offset && (offset.x || offset.y)) this.offsets.set(card, offset);
    }
  }

  /** @param {(camera: Camera) => void} [change] */
  move(change) {
    change?.(this.camera);
    this.camera.confine(this.scene.bounds);
    this.dispatchEvent(new Event("move"));
  }

  /** @param {Block} block a long one, to select and show whole */
  unfold({ id }) {
    this.set({ block: id, unfolded: [...new Set([...this.state.unfolded, id])] });
  }

  /** @param {number | undefined} scroll where the text is to be; by default, at the selection */
  scrollText(scroll) {
    this.dispatchEvent(new CustomEvent("reveal", { detail: scroll }));
  }

  /** @param {number | undefined} id of a block that this step has, or has just removed */
  visitBlock(id) {
    const block = this.snapshot.byId.get(id ?? NaN);
    if (block) return this.visit(block);
    this.select({ block: id });
    this.scrollText(undefined);
  }

  /** @param {number} inst where it is, or else where this step removed it from */
  visitInst(inst) {
    const old = this.scene.difference?.before.placeOf(inst)?.block.id;
    const block = this.snapshot.placeOf(inst)?.block ?? this.snapshot.byId.get(old ?? NaN);
    if (block) return this.visit(block, inst);
    this.set({ block: old, inst });
    this.scrollText(undefined);
  }

  /**
   * Selects a block, and brings it or one of its instructions into view.
   * @param {Block | undefined} block
   * @param {number} [inst]
   */
  visit(block, inst) {
    if (!block) return;
    const rows = this.scene.byBlock.get(block.id)?.rows ?? [];
    const isHidden = inst !== undefined && rows.length && !rows.some(({ id }) => id === inst);
    const { unfolded } = this.state;
    this.set({ block: block.id, inst, unfolded: isHidden ? [...unfolded, block.id] : unfolded });
    this.scrollText(undefined);
    const card = this.scene.byBlock.get(block.id);
    if (!card) return;
    const row = card.rows.findIndex(({ id }) => id === inst);
    const box = row < 0 ? card : { ...card, y: codeTop(card) + row * ROW, height: ROW };
    this.move((camera) => {
      if (camera.zoom >= READABLE_ZOOM && camera.shows(box)) return;
      if (camera.zoom < READABLE_ZOOM) camera.zoom = USUAL_ZOOM;
      camera.centre(box);
    });
  }

  /**
   * Goes to the next step that changed the function.
   * @param {1 | -1} direction
   */
  stepBy(direction) {
    const { steps } = this.fn;
    let step = this.state.step + direction;
    while (steps[step] && !steps[step].state && !steps[step].removed) step += direction;
    if (steps[step]) this.set({ step });
  }
}
