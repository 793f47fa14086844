/**
 * A federate that another program steers, for the tests in `interop`. Its arguments are the URL, and "typed" or "raw".
 * Each line in is `[SERVICE, [ARGUMENTS, ...]]`, or `[]` to take callbacks. Each line out has the results, or the callbacks.
 */

import { createInterface } from "node:readline";
import { type Callback, connect } from "../src/node.js";

const rti = await connect({ url: process.argv[2], values: process.argv[3] as "typed" | "raw" });
const services = rti as unknown as Record<string, (call: object) => Promise<unknown>>;

async function take(): Promise<Callback[]> {
  const callbacks: Callback[] = [];
  for (let next = await rti.nextCallback(1); next; next = await rti.nextCallback(0)) {
    callbacks.push(next);
    if (next.callback === "connectionLost") break;
  }
  return callbacks;
}

for await (const line of createInterface(process.stdin)) {
  const [service, calls] = JSON.parse(line) as [string?, object[]?];
  const answer = service && calls ? Promise.all(calls.map((call) => services[service]!(call))) : take();
  console.log(JSON.stringify(await answer.catch(({ name, message }: Error) => ({ name, message }))));
}
await rti.close();
