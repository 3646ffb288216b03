// Where the words of an instruction stand in its card, for painting them and for clicking them.
import { abbreviated, columnsOf, shortened } from "#web/columns.js";
import { demangled } from "#web/program.js";
import { columnsIn } from "#web/scene.js";

/** @import { Row } from "#web/difference.js" */
/** @import { Token } from "#web/lines.js" */
/** @import { Card } from "#web/scene.js" */
/** @import { Snapshot } from "#web/snapshot.js" */

const NAME_COLUMNS = 26; // in a line that does not fit

/**
 * Long names give way first, and then the end of the line.
 * @param {Card} card
 * @param {Row} row
 * @param {Snapshot} snapshot
 */
export function wordsIn(card, { line }, snapshot) {
  const room = columnsIn(card.width);
  const fits = columnsOf(demangled(line.text)) <= room;
  /** @type {{token: Token, shown: string, column: number, columns: number}[]} */
  const words = [];
  let column = 0;
  for (const [at, token] of line.tokens.entries()) {
    const isName = !fits && token.key !== undefined;
    const text = token.kind === "function" ? demangled(token.text) : token.text;
    const whole = isName ? abbreviated(text, NAME_COLUMNS, snapshot.longNames) : text;
    const isCut = column + columnsOf(whole) + Number(at + 1 < line.tokens.length) > room;
    const shown = isCut ? shortened(`${whole}  `, room - column) : whole;
    words.push({ token, shown, column, columns: columnsOf(shown) });
    if (isCut) break;
    column += columnsOf(shown);
  }
  return words;
}
