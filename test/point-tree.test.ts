import { distance, PointTree, Random } from "keelstone";
import { expect, test } from "vitest";

const CLOUDS = {
  "in a cube": (random) => [0, 1, 2].map(() => random.between(-100, 100)),
  "in order along a line": (_, index) => [index, 2 * index, -index],
  "on a plane": (random) => [random.between(0, 50), 7, random.between(0, 50)],
  "on a few places": (random) => [0, 1, 2].map(() => random.int(0, 2)),
  "at every scale": (random) => [0, 1, 2].map(() => random.between(-1, 1) * 2 ** random.int(-20, 20)),
};

test.each(Object.keys(CLOUDS))("the nearest of points %s is the one that a search of them all finds", (name) => {
  const random = new Random(3);
  const tree = new PointTree();
  const added = [];
  for (let index = 0; index < 1200; index++) {
    added.push(tree.add(CLOUDS[name](random, index)));
    const place = CLOUDS[name](random, random.int(0, index)).map((part) => part + random.between(-3, 3));
    const found = tree.nearest(place);
    expect(added.includes(found)).toBe(true);
    expect(distance(found.at, place)).toBe(Math.min(...added.map(({ at }) => distance(at, place))));
  }
});

test("a hundred thousand points in order, or in one place, do not make the tree deep", () => {
  for (const step of [1, 0]) {
    const tree = new PointTree();
    for (let index = 0; index < 100_000; index++) tree.add([step * index, 0, 0]);
    expect(tree.nearest([77_777.2, 5, 0]).at).toEqual([step * 77_777, 0, 0]);
  }
});

test("a route is read from each point's parent", () => {
  const tree = new PointTree();
  expect(tree.nearest([0, 0, 0])).toBeUndefined();
  const root = tree.add([0, 0, 0]);
  tree.add([0, 9, 0], root);
  tree.add([5, 0, 5], tree.add([5, 0, 0], root));
  expect(tree.routeTo(tree.nearest([6, 0, 6])).join(" ")).toBe("0,0,0 5,0,0 5,0,5");
});

test("a place that is not three numbers is refused", () => {
  expect(() => new PointTree().add([0, Number.NaN, 0])).toThrow("PointTree.add: expected [x, y, z]");
});
