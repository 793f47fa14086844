/**
 * HLA federates for browsers and Node. {@link join} gives a {@link Federate}, which has names and typed values, and
 * {@link connect} gives an {@link Ambassador}, which has the standard services. {@link find} and {@link offer} use a
 * server's registry.
 */

export { Ambassador, connect, type Options } from "./ambassador.js";
export { type ExceptionName, HlaError } from "./error.js";
export { Federate, type Stamp, type Step, type Within } from "./federate.js";
export { type FomModule, join, type Settings } from "./join.js";
export type { KnownObject } from "./objects.js";
export type { Network } from "./platform.js";
export type { Region } from "./regions.js";
export { find, Invitations, type Offer, offer, type Search } from "./registry.js";
export type * from "./services.js";
export { type Bytes, fromBase64, type Module, type Raw, type Time, toBase64, type Values } from "./values.js";
