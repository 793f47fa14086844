/** The TypeScript federate of `interop/load/distance.py`, which describes its input and output. */

import { json } from "node:stream/consumers";
import { join } from "../src/node.js";

interface Job {
  url: string;
  module: string;
  objects: string[];
  interactions: string[];
  entityClass: string;
  names: string[];
  steps: number;
}

const job = (await json(process.stdin)) as Job;
const start = performance.now();
const report = (): void => console.log((performance.now() - start) / 1000);
const federate = await join("rpr", { url: job.url, modules: [job.module], step: 1 });
report();
await Promise.all([
  ...job.objects.map((name) => federate.subscribeObjects(name)),
  ...job.interactions.map((name) => federate.subscribeInteractions(name)),
]);
await federate.registerAll(job.entityClass, job.names);
report();
for (let time = 1; time <= job.steps; time++) await federate.advance(time);
report();
await federate.close();
