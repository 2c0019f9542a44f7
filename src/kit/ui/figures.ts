import {
  BoxGeometry,
  Group,
  InstancedMesh,
  Matrix4,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  OctahedronGeometry,
  Vector3,
} from "three";
import type { Prop } from "../../browser/index.ts";
import { HAND } from "../catalogue.ts";
import type { KitEntity } from "../names.ts";
import { colorOf } from "./items.ts";
import type { Ui } from "./ui.ts";

const SPARK = new OctahedronGeometry(0.05).scale(1, 1.8, 1);
const GOLD = new MeshBasicMaterial({ color: "#ffe45c" });
const SPARKS = 6;
const ARROW = [
  new Mesh(new BoxGeometry(0.04, 0.04, 0.7), new MeshLambertMaterial({ color: "#c9a56a" })),
  new Mesh(new BoxGeometry(0.08, 0.08, 0.12).translate(0, 0, 0.35), new MeshLambertMaterial({ color: "#565c68" })),
  new Mesh(new BoxGeometry(0.14, 0.02, 0.16).translate(0, 0, -0.3), new MeshLambertMaterial({ color: "#f4e9c8" })),
];

/** Gives bodies their looks, names, speech and weapons, and corpses, dropped items and projectiles their models. */
export function dressFigures(ui: Ui): void {
  const { client, figures, kit, hud } = ui;

  function propOf(item: string | undefined): Prop | undefined {
    if (item === undefined) return undefined;
    const { icon, block } = kit.catalogue.stored(item);
    return { picture: icon, block, color: colorOf(ui, item) };
  }

  figures.color = (entity) => entity.get("look")?.color;
  figures.kind = (entity) => entity.get("corpse")?.kind;
  figures.isDead = (entity) => entity.has("corpse") || entity.layer === "dead";
  figures.name = (entity) => entity.get("called")?.name;
  figures.prop = (entity) => propOf(entity.get("dropped")?.item);
  figures.held = (entity) => {
    const block = entity.id === client.id ? hud.hotbar.block : undefined;
    return block === undefined ? propOf(entity.get("equipment")?.[HAND]?.item) : { block };
  };
  figures.model = addArrows(ui);
  client.onMessage("swing", ({ by }) => {
    const attacker = client.entity(by);
    if (attacker && by !== client.id) figures.play(attacker, "attack");
  });
  client.onMessage("chat", ({ from, text }) => {
    const speaker = client.entity(from);
    if (speaker) figures.say(speaker, text);
  });
  addSparkles(ui);
}

/** A projectile's velocity is not sent, so it points the way that it has been drawn moving. */
function addArrows({ client, onFrame }: Ui): (entity: KitEntity) => Group | undefined {
  const arrows = new Map<KitEntity, { root: Group; before: Vector3 }>();
  client.on("leave", ({ entity }) => arrows.delete(entity));
  onFrame(() => {
    for (const [entity, { root, before }] of arrows) {
      const now = new Vector3(...client.pose(entity).position);
      if (now.equals(before) || !root.parent) continue;
      // The engine places the figure after this, so in its first frame it is still at the origin.
      root.parent.position.copy(before);
      root.lookAt(now);
      root.visible = true;
      before.copy(now);
    }
  });
  return (entity) => {
    if (entity.kind !== "projectile") return undefined;
    const root = Object.assign(new Group().add(...ARROW.map((part) => part.clone())), { visible: false });
    arrows.set(entity, { root, before: new Vector3(...client.pose(entity).position) });
    return root;
  };
}

/** Marks each corpse that has something to take. */
function addSparkles({ client, scene, onFrame }: Ui): void {
  const sparkles: InstancedMesh[] = [];
  const placement = new Matrix4();
  let seconds = 0;
  onFrame((elapsedSeconds) => {
    const corpses = client.world.with("lootable");
    seconds += elapsedSeconds;
    for (const spare of sparkles.splice(corpses.length)) spare.removeFromParent().dispose();
    for (const [at, corpse] of corpses.entries()) {
      sparkles[at] ??= Object.assign(new InstancedMesh(SPARK, GOLD, SPARKS), { name: "sparkle" });
      const sparkle = sparkles[at];
      if (!sparkle.parent) scene.add(sparkle);
      sparkle.position.fromArray(client.pose(corpse).position);
      sparkle.instanceMatrix.needsUpdate = true;
      for (let index = 0; index < SPARKS; index++) {
        const life = (0.6 * seconds + index / SPARKS) % 1;
        const [angle, size] = [2.4 * index + seconds, Math.sin(Math.PI * life)];
        placement
          .makeScale(size, size, size)
          .setPosition(0.35 * Math.cos(angle), 0.4 + 0.8 * life, 0.35 * Math.sin(angle));
        sparkle.setMatrixAt(index, placement);
      }
    }
  });
}
