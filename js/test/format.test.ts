// The host's formatting, against the C library's.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { spellReal } from "../src/common/format.js";

test("real numbers are spelt as printf spells them", () => {
  const values = [
    0,
    1,
    -1.5,
    100,
    0.1,
    1e-4,
    9.9999999e-5,
    123456.7,
    999999.7,
    1e9,
    3.4e38,
    -1e-120,
    Infinity,
    -Infinity,
  ];
  for (const digits of [2, 6, 9]) {
    const printed = execFileSync("printf", [`%.${digits}g `, ...values.map(String)], {
      env: { ...process.env, LC_ALL: "C" },
    });
    assert.equal(values.map((value) => `${spellReal(value, digits)} `).join(""), printed.toString());
  }
});
