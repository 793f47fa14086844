// Short names for the API's types. `console/check` generates openapi.d.ts from the server's OpenAPI document.

type Paths = import("./openapi.js").paths;
type Schemas = import("./openapi.js").components["schemas"];

type Declaration = Schemas["Declaration"];
type Definition = Schemas["Definition"];
type Federate = Schemas["Federate"];
type Grant = Schemas["Grant"];
type Model = Schemas["Model"];
type Registry = Schemas["Registry"];
type Stall = Schemas["Stall"];
type Status = Schemas["Status"];

type Method = "get" | "put" | "post" | "delete";
/** The paths that take a method. */
type PathFor<M extends Method> = { [P in keyof Paths]: Paths[P] extends Record<M, object> ? P : never }[keyof Paths];
type JsonContent<T> = T extends { content: { "application/json": infer Body } } ? Body : never;

type Present<T> = [NonNullable<T>] extends [never] ? unknown : NonNullable<T>;
/** The parameters of an operation's path and of its query, in one object. */
type ParametersOf<Operation> = Operation extends { parameters: { path?: infer Path; query?: infer Query } }
  ? Present<Path> & Present<Query>
  : never;
type QueryOf<P extends PathFor<"get">> = ParametersOf<Paths[P]["get"]>;
type BodyOf<Operation> = Operation extends { requestBody?: infer Body } ? JsonContent<Body> : never;
type ResultOf<Operation> = Operation extends { responses: { 200: infer Ok } } ? JsonContent<Ok> : never;

/** The name of an HLA service, and its arguments. */
type ServiceCall = {
  [P in keyof Paths]: P extends `/v1/rti/${infer Service}` ? [Service, BodyOf<Paths[P]["post"]>] : never;
}[keyof Paths];

/** The keywords of JSON Schema that the server uses to describe a FOM's classes. */
interface Schema {
  $ref?: string;
  $defs?: Record<string, Schema>;
  type?: string;
  anyOf?: Schema[];
  enum?: unknown[];
  not?: Schema;
  properties?: Record<string, Schema>;
  required?: string[];
  items?: Schema;
  minItems?: number;
  maxItems?: number;
  contentEncoding?: string;
  format?: string;
  description?: string;
}

type ViewContext = import("./federation.js").ViewContext;

/** The content of an element. `false`, `null` and `undefined` add nothing. */
type Child = Node | string | false | null | undefined | Child[];
