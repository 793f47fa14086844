/** Copies the manual and the licence into the package. */

import { copyFileSync } from "node:fs";

copyFileSync("../../docs/typescript.md", "README.md");
for (const name of ["LICENSE", "NOTICE"]) copyFileSync(`../../${name}`, name);
