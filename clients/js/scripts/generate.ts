/** Prints `src/services.ts`, from `clients/catalogue.json` and from the OpenAPI document on standard input. */

import { readFileSync } from "node:fs";
import { text } from "node:stream/consumers";

/** An argument, or a field of a record. Its type is spelled as in Rust. */
interface Field {
  name: string;
  type: string;
}

interface Callback {
  name: string;
  description: string;
  arguments: Field[];
}

interface Service extends Callback {
  result: string;
  exceptions: { 2025: string[] };
}

interface Catalogue {
  services: Service[];
  callbacks: Callback[];
  enumerations: { name: string; values: string[] }[];
  records: { name: string; fields: Field[] }[];
}

interface Schema {
  $ref?: string;
  type?: string;
  description?: string;
  items?: Schema;
  properties?: Record<string, Schema>;
  required?: string[];
}

/** The JSON API's form of a type of the catalogue. Every handle is a string, and most of those are names. */
const OUTPUT_TYPES: Record<string, string> = {
  "()": "null",
  bool: "boolean",
  u32: "number",
  f64: "number",
  String: "string",
  Tag: "Bytes",
  FomModule: "Module",
  LogicalTime: "Time",
  LogicalTimeInterval: "Time",
  TimeQuery: "Time | null",
  TimeType: "string",
  Retraction: "string | null",
  DimensionRange: "{ dimension: string; lower: number; upper: number }",
  Values: "Values",
};

/** The package accepts more forms of some types than it returns. */
const INPUT_TYPES: Record<string, string> = {
  ...OUTPUT_TYPES,
  Tag: "Bytes | Uint8Array",
  Bytes: "Bytes | Uint8Array",
  LogicalTime: "Time | bigint",
  LogicalTimeInterval: "Time | bigint",
  Values: "object",
};

/** The fields of records that have another name in the JSON API. */
const RENAMED: Record<string, string> = { kind: "type", timeType: "timeImplementation" };

/** The registry's types that the package exports, by their names in the OpenAPI document. */
const EXPORTED: Record<string, [name: string, description: string]> = {
  Endpoints: ["Endpoints", "The URLs of a server."],
  Federation: ["Found", "A federation, as a registry lists it. `join` takes it."],
  Invitation: ["Invitation", "`join` takes it, and joins under the listed name."],
};

const catalogue = JSON.parse(readFileSync(new URL("../../catalogue.json", import.meta.url), "utf8")) as Catalogue;
const { components } = JSON.parse(await text(process.stdin)) as { components: { schemas: Record<string, Schema> } };
const union = (names: Iterable<string>): string => [...names].map((name) => JSON.stringify(name)).join(" | ");
const capitalized = (name: string): string => name.charAt(0).toUpperCase() + name.slice(1);
const object = (members: string[]): string => `{ ${members.toSorted().join("; ")} }`;

function comment(...paragraphs: string[]): string {
  const lines = paragraphs.flatMap((paragraph) => paragraph.match(/\S.{0,110}(?= |$)/g) ?? []);
  return lines.length === 1 ? `/** ${lines[0]} */` : `/**\n${lines.map((line) => ` * ${line}\n`).join("")} */`;
}

/** Whether the JSON API has a default for an argument. */
function hasDefault({ name, type }: Field): boolean {
  const byType = /^(Option<|Values<|Vec<FomModule>$|Tag$|Bytes$)/.test(type);
  return byType || ["passive", "universally", "successfully"].includes(name);
}

function spell(type: string, isInput: boolean): string {
  const [, outer = type, inner = ""] = /^(\w+)<(.*)>$/.exec(type) ?? [];
  if (outer === "Option") return `${spell(inner, isInput)} | null`;
  if (outer === "Vec") return `${isInput ? "readonly " : ""}(${spell(inner, isInput)})[]`;
  if (type.endsWith("Handle")) return "string";
  const members = catalogue.records
    .find(({ name }) => name === type)
    ?.fields.map((field) => {
      const isOptional = hasDefault(field) || type === "RtiConfiguration";
      return `${RENAMED[field.name] ?? field.name}${isOptional ? "?" : ""}: ${spell(field.type, isInput)}`;
    });
  // The JSON API adds a member to the result of `connect`.
  if (type === "ConfigurationResult") members?.push("\n/** The secret that names the session. */\nsession: string");
  return (isInput ? INPUT_TYPES : OUTPUT_TYPES)[outer] ?? (members ? object(members) : type);
}

function method({ name, description, arguments: fields, result, exceptions }: Service): string {
  const members = fields.map((field) => `${field.name}${hasDefault(field) ? "?" : ""}: ${spell(field.type, true)}`);
  const parameter = fields.length ? `args${fields.every(hasDefault) ? "?" : ""}: ${object(members)}` : "";
  const call = `this.call("${name}"${fields.length ? ", args" : ""})`;
  return `${comment(description, `Throws ${exceptions[2025].join(", ")}.`)}
    ${name}(${parameter}): Promise<${spell(result, false)}> { return ${call}; }`;
}

function callback({ name, description, arguments: fields }: Callback): string {
  const members = fields.map((field) => {
    // An argument that a callback lacks is left out, and never null.
    const present = /^Option<(.*)>$/.exec(field.type)?.[1];
    return `${field.name}${present ? "?" : ""}: ${spell(present ?? field.type, false)}`;
  });
  const body = object([...members, `callback: "${name}"`, "number: number"]);
  return `${comment(description)}\nexport interface ${capitalized(name)} ${body}`;
}

function spellSchema({ $ref, type, items = {}, properties = {}, required = [] }: Schema): string {
  const named = $ref?.split("/").pop();
  if (named) return EXPORTED[named]?.[0] ?? spellSchema(components.schemas[named]!);
  if (type === "array") return `(${spellSchema(items)})[]`;
  if (type !== "object") return type === "integer" ? "number" : type!;
  const members = Object.entries(properties).map(([name, member]) => {
    const about = member.description ? `\n${comment(member.description)}\n` : "";
    return `${about}${name}${required.includes(name) ? "" : "?"}: ${spellSchema(member)}`;
  });
  return `{ ${members.join("; ")} }`;
}

const { services, callbacks, enumerations } = catalogue;
const thrown = new Set(services.flatMap(({ exceptions }) => exceptions[2025]));

console.log(
  [
    "// `clients/generate` writes this file: every service and callback, and the registry's types.",
    'import type { Bytes, Module, Time, Values } from "./values.js";',
    ...enumerations.map(({ name, values }) => `export type ${name} = ${union(values)};`),
    `export type ServiceException = ${union([...thrown].sort())};`,
    ...callbacks.map(callback),
    `export type Callback = ${callbacks.map(({ name }) => capitalized(name)).join(" | ")};`,
    ...Object.entries(EXPORTED).map(
      ([schema, [name, description]]) =>
        `${comment(description)}\nexport interface ${name} ${spellSchema(components.schemas[schema]!)}`,
    ),
    "export abstract class Services {",
    "protected abstract call<Result>(service: string, args?: object): Promise<Result>;",
    ...services.toSorted((one, other) => (one.name < other.name ? -1 : 1)).map(method),
    "}",
  ].join("\n\n"),
);
