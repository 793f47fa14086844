// Prints the TypeScript types of the OpenAPI document that the server serves.

import openapiTS, { astToString } from "openapi-typescript";

import { serve } from "./harness.js";

const server = await serve();
const document = await (await fetch(`${server.url}/openapi.json`)).json();
server.child.kill();
// A member that has a default may be left out of a request.
console.log(astToString(await openapiTS(document, { defaultNonNullable: false })));
