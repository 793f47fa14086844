// What the recorder and an open console cost. The arguments name the cases; the default is all.

import { statSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";

import { launch, scratch, serve, start } from "./harness.js";

const { WSHLA, ROUNDS = 5, DURATION = 2 } = process.env;
const { url } = await serve("--log", "error");
const median = (figures) => figures.toSorted((a, b) => a - b)[Math.floor(figures.length / 2)];
let runs = 0;

/** Runs the load of 256-byte updates. `attach` starts what watches it, and gives what ends that. */
async function measure(objects, rate, attach) {
  const name = `load${runs++}`;
  const load = start(join(dirname(WSHLA), "examples/load"), url, name, objects, 256, DURATION, ...rate);
  await load.waitFor(/ready/);
  const detach = await attach?.(name);
  load.child.stdin.end();
  const result = JSON.parse((await load.waitFor(/{.*}/))[0]);
  const ended = performance.now();
  const more = await detach?.(ended);
  await load.ended;
  return { ...result, ...more };
}

/** A recorder that is held back until the load has ended shows how fast it takes its backlog from the server. */
async function recorder(name, isHeld) {
  const file = join(scratch, `${name}.mcap`);
  const recording = start(WSHLA, "record", name, file, "--json", "--url", url);
  await recording.waitFor(/Recording/);
  if (isHeld) recording.child.kill("SIGSTOP");
  return async (ended) => {
    recording.child.kill("SIGCONT");
    const { events } = JSON.parse((await recording.waitFor(/{.*}/))[0]);
    const figures = { events, megabytes: statSync(file).size / 1e6, secondsBehind: (performance.now() - ended) / 1000 };
    rmSync(file);
    return figures;
  };
}

/** Alternates runs with and without the view, so that both meet the same machine. */
async function consoleCost(view, objects) {
  const browser = await launch();
  const page = await browser.newPage();
  const watch = async (name) => {
    await page.goto(`${url}/#/${name}/${view}`);
    await page.getByText("Running").waitFor();
    return () => page.goto("about:blank").then(() => ({}));
  };
  const [alone, watched] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    alone.push((await measure(objects, [])).updatesPerSecond);
    watched.push((await measure(objects, [], watch)).updatesPerSecond);
  }
  await browser.close();
  const percent = 100 * (1 - median(watched.map((figure, round) => figure / alone[round])));
  return { alone, watched, percent: percent.toFixed(1) };
}

const CASES = {
  record: () => measure(1000, [500_000], recorder),
  "record-backlog": () => measure(1000, [500_000], (name) => recorder(name, true)),
  overview: () => consoleCost("overview", 100_000),
  objects: () => consoleCost("objects", 100_000),
  interactions: () => consoleCost("interactions", 100_000),
};
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(CASES)) {
  console.log(name, JSON.stringify(await CASES[name]()));
}
process.exit();
