import { octree } from "d3-octree";
import { distance, PointTree, Random, type ReadonlyVec3, type Vec3 } from "keelstone";
import type { Contest } from "../harness/benchmark.ts";
import { WrongAnswer } from "../harness/wrong-answer.ts";

const COUNT = 20_000;
const SIDE_BLOCKS = 256;

/** Each side adds a point and then asks for the nearest to another place, again and again, as a growing tree does. */
export function setUpNearest(seed: number): Contest & { check(): void } {
  const random = new Random(seed);
  const anywhere = (): Vec3 => [0, 1, 2].map(() => random.between(0, SIDE_BLOCKS)) as Vec3;
  const points = Array.from({ length: COUNT }, anywhere);
  const places = Array.from({ length: COUNT }, anywhere);
  const ours: (ReadonlyVec3 | undefined)[] = [];
  const peers: (ReadonlyVec3 | undefined)[] = [];
  return {
    ours: {
      run() {
        const tree = new PointTree();
        for (let index = 0; index < COUNT; index++) {
          tree.add(points[index]);
          ours[index] = tree.nearest(places[index])?.at;
        }
      },
    },
    peer: {
      run() {
        const tree = octree<Vec3>()
          .cover(0, 0, 0)
          .cover(SIDE_BLOCKS - 1, SIDE_BLOCKS - 1, SIDE_BLOCKS - 1);
        for (let index = 0; index < COUNT; index++) {
          const place = places[index];
          peers[index] = tree.add(points[index]).find(place[0], place[1], place[2]);
        }
      },
    },
    check() {
      for (const [index, place] of places.entries()) {
        const [our, peer] = [ours[index], peers[index]];
        if (!our || !peer || distance(our, place) !== distance(peer, place))
          throw new WrongAnswer(`Nearest to ${place}, we find ${our}, and the peer finds ${peer}.`);
      }
    },
  };
}
