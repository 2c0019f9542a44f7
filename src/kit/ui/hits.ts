import { CSS2DObject } from "three/addons/renderers/CSS2DRenderer.js";
import { element } from "../../browser/index.ts";
import type { ReadonlyVec3 } from "../../index.ts";
import type { KitEntity, KitHull } from "../names.ts";
import type { Ui } from "./ui.ts";

const NUMBER_MS = 900;
/** Numbers are drawn over everything, so from further off they would give away what is behind walls. */
const NUMBER_BLOCKS = 40;

/** Shows each loss of health. */
export function showHits({ client, scene, camera, hud, figures, particles, onFrame }: Ui): void {
  const pointsSeen = new WeakMap<KitEntity | KitHull, number>();
  const vignette = element("div", "hurt");

  function raiseNumber(points: number, [x, y, z]: ReadonlyVec3): void {
    const text = element("span", "", `−${points}`);
    const number = new CSS2DObject(element("div", "hit-number", text));
    if (number.position.set(x, y, z).distanceTo(camera.position) > NUMBER_BLOCKS) return;
    scene.add(number);
    text.animate({ translate: ["0 0", "0 -36px"], opacity: [1, 1, 0] }, { duration: NUMBER_MS, fill: "forwards" });
    setTimeout(() => number.removeFromParent(), NUMBER_MS);
  }

  function topOf(thing: KitEntity | KitHull): ReadonlyVec3 {
    if (!("kind" in thing)) return thing.toWorld(thing.centreOfMass);
    const [x, y, z] = client.pose(thing).position;
    return [x, y + thing.size[1], z];
  }

  hud.element.prepend(vignette);
  onFrame(() => {
    for (const thing of [...client.world.with("health"), ...client.world.hulls()]) {
      const points = thing.get("health")?.points;
      if (points === undefined) continue;
      const lost = (pointsSeen.get(thing) ?? points) - points;
      pointsSeen.set(thing, points);
      if (lost <= 0) continue;
      if ("kind" in thing) figures.play(thing, "hurt");
      if (thing === client.player) vignette.animate({ opacity: [1, 0] }, 500);
      else {
        const [x, y, z] = topOf(thing);
        raiseNumber(lost, [x, y, z]);
        particles.burst({ at: [x, y - 0.4, z], color: "#ffe2a0", count: 8, size: 0.07, seconds: 0.45, glows: true });
      }
    }
  });
}
