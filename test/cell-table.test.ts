import { Random } from "keelstone";
import { expect, test } from "vitest";
import { ABSENT, CellTable } from "../src/math/cell-table.ts";

test.each([6, 40, 3000])("a cell table agrees with a Map as %d keys come and go", (keyCount) => {
  const random = new Random(keyCount);
  const part = () => random.pick([random.int(-2, 2), random.int(-40, 40), random.int(-8, 7) * 2 ** 28]);
  for (let tables = 0; tables < 6000 / keyCount; tables++) {
    const keys = Array.from({ length: keyCount }, () => [part(), part(), part()] as const);
    const table = new CellTable();
    const map = new Map<string, number>();
    for (const deletions of [0.2, 0.5, 0.9]) {
      for (let step = 0; step < 3 * keyCount; step++) {
        const key = random.pick(keys);
        if (random.next() < deletions) {
          table.delete(...key);
          map.delete(`${key}`);
        } else {
          table.set(...key, step);
          map.set(`${key}`, step);
        }
      }
      const held = [table.size, ...keys.map((key) => table.get(...key))];
      expect(held).toEqual([map.size, ...keys.map((key) => map.get(`${key}`) ?? ABSENT)]);
    }
  }
});
