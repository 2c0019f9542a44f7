import { expect, test } from "vitest";
import { PAST_KEYS } from "../src/server/save/store.ts";

const bytes = (...values) => Uint8Array.from(values);
const changes = (byKey) => new Map(Object.entries(byKey));
const listed = async (store, first, end) => [...(await store.keys(first, end))].sort();
const read = async (store, keys) => (await store.read(keys)).map((found) => found && [...found]);

/**
 * Declares what every `Store` must do. `open` gives an empty one. `unwritable` is a key and a value that it fails to
 * write, and `reopen` opens the same data afresh. A store that cannot fail, or does not last, leaves those out.
 */
export function storeContract({ open, unwritable, reopen }) {
  test("reads give each key's bytes in the order asked, and undefined where there are none", async () => {
    const store = await open();
    expect([await read(store, []), await read(store, ["a"])]).toEqual([[], [undefined]]);
    await store.write(changes({ a: bytes(0, 255), b: bytes(2), empty: bytes() }));
    expect(await read(store, ["b", "A", "a", "b", "empty"])).toEqual([[2], undefined, [0, 255], [2], []]);
  });

  test("a large value, and a view of a larger buffer, come back as they were", async () => {
    const store = await open();
    const large = new Uint8Array(300_000).map((_, index) => Math.imul(index, index) >> 7);
    await store.write(changes({ large, view: large.subarray(1000, 1003) }));
    const found = await store.read(["large", "view"]);
    expect(found.map((each) => each instanceof Uint8Array)).toEqual([true, true]);
    expect(Buffer.compare(found[0], large)).toBe(0);
    expect([...found[1]]).toEqual([...large.subarray(1000, 1003)]);
  });

  test("a range of keys has its first and not its end, and compares by bytes", async () => {
    const store = await open();
    const keys = ["B", "a", "a/", "a/-1,2", "a/10", "a/9", "a/Z", "a/~", "a0", "b"];
    await store.write(new Map(keys.toReversed().map((key) => [key, bytes(1)])));
    expect(await listed(store, "", PAST_KEYS)).toEqual(keys);
    expect(await listed(store, "a/", `a/${PAST_KEYS}`)).toEqual(keys.slice(2, 8));
    expect(await listed(store, "a/10", "a/Z")).toEqual(["a/10", "a/9"]);
    expect(await listed(store, "c", "d")).toEqual([]);
    expect([await listed(store, "a", "a"), await listed(store, "b", "a")]).toEqual([[], []]);
  });

  test("a write replaces, deletes and leaves the rest, and deleting nothing is no fault", async () => {
    const store = await open();
    await store.write(changes({ a: bytes(1, 1), b: bytes(2), c: bytes(3) }));
    await store.write(changes({ a: bytes(9), b: undefined, never: undefined }));
    await store.write(new Map());
    expect(await read(store, ["a", "b", "c"])).toEqual([[9], undefined, [3]]);
    expect(await listed(store, "", PAST_KEYS)).toEqual(["a", "c"]);
  });

  test("a read that overlaps a write sees all of it or none", async () => {
    const store = await open();
    const keys = Array.from({ length: 200 }, (_, index) => `key ${index}`);
    const fill = (value) => store.write(new Map(keys.map((key) => [key, bytes(value)])));
    await fill(0);
    for (let value = 1; value <= 4; value++) {
      const [before, , during] = await Promise.all([read(store, keys), fill(value), read(store, keys)]);
      for (const seen of [before, during]) expect([[value - 1], [value]]).toContainEqual([...new Set(seen.flat())]);
    }
  });

  if (unwritable) {
    test("a write that fails part of the way changes nothing, and the next one works", async () => {
      const store = await open();
      await store.write(changes({ a: bytes(1), b: bytes(2) }));
      const doomed = new Map([["a", bytes(9)], ["b", undefined], ["c", bytes(9)], unwritable, ["d", bytes(9)]]);
      await expect(async () => store.write(doomed)).rejects.toThrow();
      expect(await read(store, ["a", "b", "c", "d"])).toEqual([[1], [2], undefined, undefined]);
      await store.write(changes({ d: bytes(4) }));
      expect(await listed(store, "", PAST_KEYS)).toEqual(["a", "b", "d"]);
    });
  }

  if (reopen) {
    test("what was written is there when it is opened again", async () => {
      const store = await open();
      await store.write(changes({ a: bytes(1), b: bytes(2) }));
      await store.write(changes({ b: undefined }));
      expect(await read(await reopen(store), ["a", "b"])).toEqual([[1], undefined]);
    });
  }
}
