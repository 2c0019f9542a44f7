import { Frustum, Group, Matrix4, type PerspectiveCamera, Sphere, Vector3 } from "three";
import type { ReadonlyVec3 } from "../../math/vector.ts";
import { type Entity, EYE_SHARE } from "../../world/entity.ts";
import type { GroundView } from "../ground/ground-view.ts";
import type { Stage } from "../stage.ts";
import type { Batches } from "./batches.ts";
import { drawProp, reachOut, spin } from "./carried.ts";
import { Figure, SHIRTS } from "./figure.ts";
import type { Figures } from "./figures.ts";
import { addShadow } from "./shadows.ts";
import type { Wardrobe } from "./wardrobe.ts";

const placement = new Matrix4();
const frustum = new Frustum();
const bounds = new Sphere();
const point = new Vector3();

/** Draws every entity on a stage. Of its own player it draws only the hand, while the camera is at their eye. */
export class EntityView {
  readonly group = new Group();
  readonly figures: Figures;
  private readonly stage: Stage;
  private readonly ground: GroundView;
  private readonly wardrobe: Wardrobe;
  private readonly batches: Batches;
  private readonly drawn = new Map<Entity, Figure>();

  constructor(stage: Stage, ground: GroundView, wardrobe: Wardrobe, batches: Batches) {
    this.stage = stage;
    this.ground = ground;
    this.wardrobe = wardrobe;
    this.batches = batches;
    this.group.name = "entities";
    this.figures = {
      play: (entity, gesture) => {
        const figure = this.drawn.get(entity);
        if (figure && gesture === "attack") figure.motion.sinceAttackSeconds = 0;
        else if (figure) figure.coat.strength = 1;
      },
      say: (entity, text) => {
        const figure = this.drawn.get(entity);
        if (figure?.root.parent) figure.tagged().say(text);
      },
    };
    stage.on("enter", ({ entity }) => entity.exists && this.add(entity));
    stage.on("leave", ({ entity }) => this.remove(entity));
  }

  update(camera: PerspectiveCamera, isAtEye: boolean, elapsedSeconds: number): void {
    const { stage, figures } = this;
    const eye = camera.position.toArray();
    frustum.setFromProjectionMatrix(placement.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse));
    for (const [entity, figure] of this.drawn) {
      const { root } = figure;
      figure.follow(stage, figures.isDead?.(entity) ?? false, elapsedSeconds);
      const head = point
        .set(0, EYE_SHARE * entity.size[1], 0)
        .applyQuaternion(root.quaternion)
        .add(root.position)
        .toArray();
      this.ground.hulls.placeProbe(figure.probe, head, entity.hull);
      if (entity.id === stage.id && isAtEye) this.drawHand(entity, figure, camera);
      else {
        if (root.parent === null) this.group.add(root);
        this.drawFigure(entity, figure, camera, head);
        const name =
          figures.name?.(entity) ?? (entity.id === stage.id ? undefined : stage.world.player(entity.id)?.name);
        if (name || figure.tag)
          figure.tagged().update(name ?? "", entity.size[1], head, stage.world, eye, elapsedSeconds);
      }
    }
  }

  private drawHand(entity: Entity, figure: Figure, camera: PerspectiveCamera): void {
    const held = this.figures.held?.(entity);
    if (figure.root.parent) figure.hide();
    this.drawShadow(entity, figure, camera, entity.size[0]);
    if (held === undefined) return;
    reachOut(placement.makeRotationFromQuaternion(camera.quaternion), figure.motion, camera.projectionMatrix);
    drawProp(held, "eye", placement, figure.coat, this.wardrobe, this.batches);
  }

  private drawFigure(entity: Entity, figure: Figure, camera: PerspectiveCamera, head: ReadonlyVec3): void {
    const { figures, wardrobe, batches } = this;
    const { root, motion, coat } = figure;
    const { kinds } = this.stage.game;
    const kind = kinds.find(figures.kind?.(entity) ?? entity.kind) ?? kinds.get(entity.kind, "entities");
    const prop = figures.prop?.(entity);
    const maker = figure.custom || prop ? undefined : wardrobe.makerFor(kind);
    const shirt = kind.name === "player" || kind.model?.tint ? SHIRTS[entity.id % SHIRTS.length] : undefined;
    figure.dress(maker, figures.color?.(entity) ?? kind.color ?? shirt);
    const [width, height] = kind.name === entity.kind ? entity.size : [2 * kind.half, kind.height];
    bounds.set(root.position, 2 * Math.max(width, height, maker?.heightBlocks ?? 0));
    // Bodies can overlap, and a head would fill the picture.
    const isInTheWay = maker !== undefined && camera.position.distanceTo(point.fromArray(head)) < width;
    const isShown = !isInTheWay && frustum.intersectsSphere(bounds);
    if (figure.puppet?.object) figure.puppet.object.visible = isShown;
    if (!isShown) return;
    this.drawShadow(entity, figure, camera, width);
    if (prop) drawProp(prop, "ground", spin(placement, motion), coat, wardrobe, batches);
    if (figure.puppet === undefined) return;
    const held = figures.held?.(entity);
    const across = width / (2 * kind.half);
    motion.isHolding = held !== undefined;
    if (maker === wardrobe.box)
      placement.scale(motion.sinceDeathSeconds ? point.set(height, width, width) : point.set(width, height, width));
    else placement.scale(point.set(across, height / kind.height, across));
    figure.puppet.object?.scale.copy(point);
    const hand = figure.puppet.draw(motion, placement, coat, batches);
    if (held && hand) drawProp(held, "hand", hand, coat, wardrobe, batches);
  }

  /** It leaves `placement` at the figure's feet. */
  private drawShadow(entity: Entity, { root, local }: Figure, camera: PerspectiveCamera, widthBlocks: number): void {
    const { grid } = entity.hull?.vessel.frame ?? this.stage.world.tables;
    placement.makeRotationFromQuaternion(root.quaternion).setPosition(point.subVectors(root.position, camera.position));
    addShadow(this.batches, grid, local, placement, 0.85 * widthBlocks);
  }

  private add(entity: Entity): void {
    this.remove(entity);
    this.drawn.set(entity, new Figure(entity, this.ground.probes.add(), this.figures.model?.(entity)));
  }

  private remove(entity: Entity): void {
    const figure = this.drawn.get(entity);
    if (figure === undefined) return;
    figure.hide();
    this.ground.probes.all.delete(figure.probe);
    this.drawn.delete(entity);
  }
}
