// A function at one step as valid text: the same that `--print-after` gives, in src/ir/show.c.
import { fillGaps, GAP } from "#web/lines.js";
import { index } from "#web/program.js";

/** @import { Block, Inst, Snapshot } from "#web/snapshot.js" */

const { beforeSignature, afterInstruction, labelSigil, variableSigil } = index.syntax;

/**
 * @param {Snapshot} snapshot
 * @param {(part: Block | Inst) => boolean} [isWanted] to give only some labels and instructions
 */
export function functionText({ fn, names, stored, signature, realBlocks }, isWanted) {
  /** @type {Map<number, string>} */
  const standIns = new Map();
  const spell = (/** @type {number} */ key, /** @type {number} */ gap) => {
    const [name, constant] = [names[key], fn.constants.get(key)];
    if (gap === GAP.constant && constant) {
      const standIn = "_".repeat(stored.underscores ?? 1) + constant.standIn;
      standIns.set(key, `  ${standIn}${constant.definition}${afterInstruction}`);
      return standIn;
    }
    const needsQuotes =
      variableSigil && /^.\d/.test(name) && (stored.quotesNumbers || name.includes("."));
    return needsQuotes ? `${name[0]}"${name.slice(1)}"` : name;
  };
  const body = [];
  for (const block of realBlocks) {
    const label = spell(block.id, GAP.block);
    if (label.startsWith(labelSigil) && (isWanted?.(block) ?? true))
      body.push(`${label.slice(variableSigil.length)}:`);
    for (const inst of block.insts)
      if (isWanted?.(inst) ?? true)
        body.push(`  ${fillGaps(inst.line.stored, spell)}${afterInstruction}`);
  }
  const lines = [...standIns.values()].concat(body);
  const heading = `${beforeSignature}${fillGaps(signature.stored, spell)} {`;
  return `${(isWanted ? lines : [heading].concat(lines, "}")).join("\n")}\n`;
}
