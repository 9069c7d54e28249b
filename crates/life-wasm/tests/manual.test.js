// Runs the examples in the documentation, and checks their output against their comments.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";

for (const page of ["README.md", "../../docs/javascript.md"]) {
  test(page, () => {
    const [, input] = /```js\n(.*?)```/s.exec(readFileSync(page, "utf8"));
    const expected = [...input.matchAll(/^console\.log.* \/\/ (.*)$/gm)].map(([, text]) => text);
    const env = { ...process.env, FORCE_COLOR: "0" };
    const printed = execFileSync(process.execPath, ["--input-type=module"], { input, env });
    assert.deepEqual(String(printed).trim().split("\n"), expected);
  });
}
