import {
  BoxGeometry,
  Color,
  Group,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  type Object3D,
  OctahedronGeometry,
  Vector3,
} from "three";
import type { ReadonlyVec3 } from "../../index.ts";
import type { KitEntity } from "../names.ts";
import { colorOf } from "./items.ts";
import type { Ui } from "./ui.ts";

interface Model {
  readonly root: Object3D;
  animate(seconds: number): void;
}

const UNIT_BOX = new BoxGeometry();
const SPARK = new OctahedronGeometry(0.05).scale(1, 1.8, 1);
const GOLD = new MeshBasicMaterial({ color: "#ffe45c" });
const SPARKS = 6;
const HURT = "#ff5544";
const DARK = "#23262e";

const materials = new Map<string, MeshLambertMaterial>();

function box(color: string, size: ReadonlyVec3, centre: ReadonlyVec3): Mesh {
  if (!materials.has(color)) materials.set(color, new MeshLambertMaterial({ color }));
  const mesh = new Mesh(UNIT_BOX, materials.get(color));
  mesh.scale.set(...size);
  mesh.position.set(...centre);
  return mesh;
}

/** Crossed-out eyes on a face that looks up, `y` above the ground. */
function deadEyes(y: number, z: number): Mesh[] {
  return [-0.08, 0.08].flatMap((x) =>
    [-1, 1].map((way) => box(DARK, [0.11, 0.01, 0.025], [x, y, z]).rotateY((way * Math.PI) / 4)),
  );
}

function fallenPerson(shirt: string): Mesh[] {
  return [
    box(shirt, [0.44, 0.22, 0.56], [0, 0.11, 0]),
    box("#d6bfa8", [0.34, 0.3, 0.32], [0, 0.15, 0.45]),
    ...deadEyes(0.305, 0.48),
    ...[-1, 1].flatMap((side) => [
      box(shirt, [0.14, 0.14, 0.5], [side * 0.38, 0.07, 0.04]).rotateY(side * -0.6),
      box("#39466b", [0.19, 0.18, 0.56], [side * 0.16, 0.09, -0.54]).rotateY(side * -0.18),
    ]),
  ];
}

/** On its back, with its legs in the air. */
function fallenCreature(color: string, [width, height]: readonly [number, number]): Mesh[] {
  const legs = [-0.3, 0.3].flatMap((x) =>
    [-0.3, 0.3].map((z) => box("#54483f", [0.13 * width, 0.3, 0.13 * width], [x * width, height + 0.1, z * width])),
  );
  const z = -width / 2 - 0.15;
  const head = box(color, [0.36, 0.7 * height, 0.3], [0, 0.35 * height, z]);
  return [box(color, [width, height, width], [0, height / 2, 0]), head, ...deadEyes(0.7 * height + 0.005, z), ...legs];
}

function corpseModel({ client }: Ui, entity: KitEntity, kind: string): Model {
  const own = entity.get("look")?.color ?? client.game.kinds.find(kind)?.color ?? "#b0b4bc";
  const color = `#${new Color(own).multiplyScalar(0.7).getHexString()}`;
  const sparks = Array.from({ length: SPARKS }, () => new Mesh(SPARK, GOLD));
  const sparkle = Object.assign(new Group().add(...sparks), { name: "sparkle" });
  return {
    root: new Group().add(sparkle, ...(kind === "player" ? fallenPerson(color) : fallenCreature(color, entity.size))),
    animate(seconds) {
      sparkle.visible = entity.has("lootable");
      for (const [index, spark] of sparks.entries()) {
        const life = (0.6 * seconds + index / SPARKS) % 1;
        const angle = 2.4 * index + seconds;
        spark.position.set(0.35 * Math.cos(angle), 0.4 + 0.8 * life, 0.35 * Math.sin(angle));
        spark.scale.setScalar(Math.sin(Math.PI * life));
      }
    },
  };
}

function dropModel(color: string): Model {
  const root = box(color, [0.25, 0.25, 0.25], [0, 0, 0]);
  return {
    root,
    animate(seconds) {
      root.rotation.y = 1.5 * seconds;
      root.position.y = 0.2 + 0.05 * Math.sin(3 * seconds);
    },
  };
}

/** A projectile's velocity is not sent, so it points the way that it has been drawn moving. */
function projectileModel({ client }: Ui, entity: KitEntity): Model {
  const root = new Group().add(
    box("#f4e9c8", [0.05, 0.05, 0.7], [0, 0, 0]),
    box(DARK, [0.09, 0.09, 0.12], [0, 0, 0.35]),
  );
  const before = new Vector3(...client.pose(entity).position);
  root.visible = false;
  return {
    root,
    animate() {
      const now = new Vector3(...client.pose(entity).position);
      if (now.equals(before) || !root.parent) return;
      // The engine places the figure after this, so in its first frame it is still at the origin.
      root.parent.position.copy(before);
      root.lookAt(now);
      root.visible = true;
      before.copy(now);
    },
  };
}

/** Gives players their looks, and corpses, dropped items and projectiles their models. */
export function dressFigures(ui: Ui, isJustHurt: (entity: KitEntity) => boolean): void {
  const models = new Map<KitEntity, Model>();
  let seconds = 0;

  function modelFor(entity: KitEntity): Model | undefined {
    const corpse = entity.get("corpse");
    const dropped = entity.get("dropped");
    if (corpse) return corpseModel(ui, entity, corpse.kind);
    if (dropped) return dropModel(colorOf(ui, dropped.item));
    return entity.kind === "projectile" ? projectileModel(ui, entity) : undefined;
  }

  ui.figures.color = (entity) => (isJustHurt(entity) ? HURT : entity.get("look")?.color);
  ui.figures.model = (entity) => {
    const model = modelFor(entity);
    if (model) models.set(entity, model);
    return model?.root;
  };
  ui.client.on("leave", ({ entity }) => models.delete(entity));
  ui.onFrame((elapsedSeconds) => {
    seconds += elapsedSeconds;
    for (const model of models.values()) model.animate(seconds);
  });
}
