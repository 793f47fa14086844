/** Prints `src/services.ts`, from the OpenAPI document on standard input. The server makes that from the catalogue. */

import { text } from "node:stream/consumers";

interface Schema {
  $ref?: string;
  type?: string;
  title?: string;
  description?: string;
  const?: string;
  enum?: string[];
  anyOf?: Schema[];
  oneOf?: Schema[];
  items?: Schema;
  properties?: Record<string, Schema>;
  required?: string[];
}

interface Body {
  content: { "application/json": { schema: Schema } };
}

interface Operation {
  operationId: string;
  summary: string;
  description: string;
  requestBody: Body;
  responses: { 200: Body };
}

interface Document {
  paths: Record<string, { post: Operation }>;
  components: { schemas: Record<string, Schema> };
}

/** The document's named types, as they are given to the RTI and as they come from it. */
const NAMED: Record<string, [given: string, shown: string]> = {
  Class: ["string", "string"],
  Handle: ["string", "string"],
  Bytes: ["Bytes | Uint8Array", "Bytes"],
  Time: ["Time | bigint", "Time"],
  Module: ["Module", "Module"],
  Values: ["object", "Values"],
};

/** The registry's types that the package exports, by their names in the document. */
const EXPORTED: Record<string, [name: string, description: string]> = {
  Endpoints: ["Endpoints", "The URLs of a server."],
  Federation: ["Found", "A federation, as a registry lists it. `join` takes it."],
  Invitation: ["Invitation", "`join` takes it, and joins under the listed name."],
};

const { paths, components } = JSON.parse(await text(process.stdin)) as Document;
const { schemas } = components;
const enumerations = new Map<string, string>();
const union = (names: Iterable<string>): string => [...names].map((name) => JSON.stringify(name)).join(" | ");
const capitalized = (name: string): string => name.charAt(0).toUpperCase() + name.slice(1);
const nameOf = (schema: Schema): string => schema.$ref?.split("/").pop() ?? "";

function spell(schema: Schema, isGiven: boolean): string {
  const { type, title = "", items = {}, properties = {}, required = [] } = schema;
  const named = nameOf(schema);
  if (named) return NAMED[named]?.[isGiven ? 0 : 1] ?? EXPORTED[named]?.[0] ?? spell(schemas[named]!, isGiven);
  if (schema.const) return JSON.stringify(schema.const);
  if (schema.anyOf) return schema.anyOf.map((one) => spell(one, isGiven)).join(" | ");
  if (schema.enum) enumerations.set(title, union(schema.enum));
  if (schema.enum) return title;
  if (type === "array") return `${isGiven ? "readonly " : ""}(${spell(items, isGiven)})[]`;
  if (type !== "object") return type === "integer" ? "number" : type!;
  const members = Object.entries(properties).map(([name, member]) => {
    // An argument that a callback lacks is left out, and never null.
    const present = properties.callback ? (member.anyOf?.[0] ?? member) : member;
    const about = member.description && !isGiven && !properties.callback ? `\n${comment(member.description)}\n` : "";
    return `${about}${name}${required.includes(name) ? "" : "?"}: ${spell(present, isGiven)}`;
  });
  return `{ ${members.join("; ")} }`;
}

function comment(...paragraphs: string[]): string {
  const lines = paragraphs.flatMap((paragraph) => paragraph.match(/\S.{0,110}(?= |$)/g) ?? []);
  return lines.length === 1 ? `/** ${lines[0]} */` : `/**\n${lines.map((line) => ` * ${line}\n`).join("")} */`;
}

function declaration(schema: string, name: string, description: string): string {
  return `${comment(description)}\nexport interface ${name} ${spell(schemas[schema]!, false)}`;
}

function method({ operationId, summary, description, requestBody, responses }: Operation): string {
  const given = requestBody.content["application/json"].schema;
  const result = spell(responses[200].content["application/json"].schema, false);
  const takesAny = Object.keys(given.properties ?? {}).length > 0;
  const parameter = takesAny ? `args${given.required?.length ? "" : "?"}: ${spell(given, true)}` : "";
  return `${comment(summary, description)}
    ${operationId}(${parameter}): Promise<${result}> { return this.call("${operationId}"${takesAny ? ", args" : ""}); }`;
}

const operations = Object.entries(paths).flatMap(([path, { post }]) => (path.startsWith("/v1/rti/") ? [post] : []));
const methods = operations.map(method);
const thrown = new Set(operations.flatMap(({ description }) => description.match(/\w+(?=[,.])/g) ?? []));
const kinds = schemas.Callback!.oneOf!.map(nameOf);
const callbacks = kinds.map((kind) => declaration(kind, capitalized(kind), schemas[kind]!.description!));

console.log(
  [
    "// Every service and callback, and the registry's types. `clients/generate` writes this file from /openapi.json.",
    'import type { Bytes, Module, Time, Values } from "./values.js";',
    ...[...enumerations].map(([name, values]) => `export type ${name} = ${values};`),
    `export type ServiceException = ${union([...thrown].sort())};`,
    ...callbacks,
    `export type Callback = ${kinds.map(capitalized).join(" | ")};`,
    ...Object.entries(EXPORTED).map(([schema, exported]) => declaration(schema, ...exported)),
    "export abstract class Services {",
    "protected abstract call<Result>(service: string, args?: object): Promise<Result>;",
    ...methods,
    "}",
  ].join("\n\n"),
);
