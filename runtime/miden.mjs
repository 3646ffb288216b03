// Runs what `sluice compile --target masm` writes on the Miden VM in @miden-sdk/miden-sdk, offline.
//
// The SDK runs code only as a transaction script, and discards its stack and memory. So the
// program's entry becomes a procedure, and the script around it copies the log into the advice map,
// which the executed transaction hands back.
import { webcrypto } from "node:crypto";
import { readFileSync, readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

/** @typedef {import("./host.mjs").Argument} Argument */
/** @typedef {ReturnType<typeof import("./host.mjs").imports>} Printer */

const ARGUMENTS_KEY = 9001n;
const LOG_KEY = 9002n;
const LOW_LIMB = 0xffffffffn;

/** @param {bigint} key */
const pushKey = (key) => `push.${key}.${key}.${key}.${key}`;

/**
 * The log's header has room for the cycle count.
 * @param {string} source
 */
const asScript = (source) => `${source.replace(/^begin$/m, "proc entry")}
begin
  ${pushKey(ARGUMENTS_KEY)} adv.push_mapval dropw
  clk push.LOG add.1 mem_store exec.entry
  clk push.LOG add.1 mem_load sub push.LOG add.1 mem_store
  mem_load.LOG add.LOG_FELTS push.LOG ${pushKey(LOG_KEY)} adv.insert_mem dropw drop drop
end
`;

/** @param {Argument} value */
function felts(value) {
  if (typeof value === "bigint") return [value & LOW_LIMB, (value >> 32n) & LOW_LIMB];
  return [BigInt(typeof value === "string" ? (value.codePointAt(0) ?? 0) : value)];
}

/**
 * Hands the log's entries to the printer. Their kinds are in src/target/miden/masm.h.
 * @param {bigint[]} log
 * @param {Printer} printer
 */
export function replay(log, printer) {
  for (let i = 0; i < log.length; i += 2) {
    const [head, low] = [log[i], log[i + 1]];
    const kind = Number(head >> 32n);
    if (kind === 0) printer.printInt(BigInt.asIntN(64, (head << 32n) | low));
    else if (kind === 1) printer.printBool(Number(low));
    else if (kind === 2) printer.printChar(Number(low));
    else if (kind === 4) printer.printPointer();
    else if (kind === 5) printer.endLine();
    else printer.fault(Number(low));
  }
}

/** @param {string} folder */
async function loadSdk(folder) {
  // The VM's mock chain draws random numbers, and Node.js 18 has no global `crypto`.
  if (!("crypto" in globalThis)) Object.assign(globalThis, { crypto: webcrypto });
  // The SDK fetches its own WebAssembly, and its store chatters. Nothing else may be fetched.
  globalThis.fetch = async (what) => {
    const url = new URL(what instanceof Request ? what.url : what);
    if (url.protocol !== "file:") throw new Error(`offline: refused to fetch ${url}`);
    return new Response(readFileSync(url), { headers: { "content-type": "application/wasm" } });
  };
  console.log = () => {};
  createRequire(join(folder, "package.json"))("fake-indexeddb/auto");
  // The raw bindings: the package's own entry point needs a browser's Worker.
  const dist = join(folder, "node_modules/@miden-sdk/miden-sdk/dist");
  const bindings = readdirSync(dist).find((name) => /^Cargo-[\w-]+\.js$/.test(name));
  return import(pathToFileURL(join(dist, String(bindings))).href);
}

/**
 * Starts the VM, and returns a function that runs one program after another on it.
 * @param {string} folder the absolute path of the one that `sluice install-miden` fills
 */
export async function openMiden(folder) {
  const sdk = await loadSdk(folder);
  const client = new sdk.WebClient();
  await client.createMockClient(new Uint8Array(32)); // any other kind dials a public network
  const { account } = new sdk.AccountBuilder(new Uint8Array(32))
    .withNoAuthComponent()
    .withBasicWalletComponent()
    .build();
  await client.newAccount(account, false);
  const word = (/** @type {bigint} */ key) => new sdk.Word(new BigUint64Array(4).fill(key));

  return async (/** @type {string} */ source, /** @type {Argument[]} */ args) => {
    const script = client.createCodeBuilder().compileTxScript(asScript(source));
    const advice = new sdk.AdviceMap();
    const input = args.flatMap(felts).map((felt) => new sdk.Felt(felt));
    advice.insert(word(ARGUMENTS_KEY), new sdk.FeltArray(input));
    const request = new sdk.TransactionRequestBuilder()
      .withCustomScript(script)
      .extendAdviceMap(advice)
      .build();
    const result = await client.executeTransaction(account.id(), request);
    /** @type {{asInt(): bigint}[]} */
    const output = result.executedTransaction().txArgs().adviceInputs().mappedValues(word(LOG_KEY));
    return { cycles: Number(output[1].asInt()), log: output.slice(4).map((felt) => felt.asInt()) };
  };
}
