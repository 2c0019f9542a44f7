import { BoxGeometry, Mesh, MeshBasicMaterial, Vector3 } from "three";
import { type ReadonlyVec3, TICKS_PER_SECOND } from "../../index.ts";
import { ATTACKS } from "../combat.ts";
import { sighted, victimOf } from "./sight.ts";
import type { Ui } from "./ui.ts";

/** Cooldowns are counted in whole ticks, which the page's clock does not line up with. */
const SLACK_SECONDS = 2 / TICKS_PER_SECOND;
const TRACER_SECONDS = 0.15;

/** Makes the left button attack, at the weapon's own pace while it is held. */
export function addWeapons(ui: Ui): void {
  const { client, kit, hands } = ui;
  const trace = addTracer(ui);
  let readyAtMs = 0;
  let isAttacking = false;

  function attack(isRepeat: boolean): boolean {
    const { kind, cooldown, reach } = kit.weapon(client.player);
    const action = ATTACKS[kind];
    const hit = action === "launch" ? undefined : client.pick(action);
    const block = client.game.actions.find("break")?.target && client.pick("break");
    const victim = victimOf(kind === "melee" ? hit : sighted(ui)) ?? victimOf(block);
    // A press that began as an attack stays one, or it would dig up the ground behind what it killed.
    isAttacking = (isRepeat && isAttacking) || victim !== undefined || (kind !== "melee" && !block);
    if (!isAttacking || performance.now() < readyAtMs) return isAttacking;
    readyAtMs = performance.now() + 1000 * (cooldown + SLACK_SECONDS);
    if (client.act(action, {}, hit).status !== "pending") return true;
    ui.figures.play(client.player, "attack");
    if (kind === "hitscan") trace(hit && hit.distance <= reach ? hit.point : undefined, reach);
    return true;
  }

  hands.override("break", "attack or break", attack);
  ui.onFrame(() => {
    if (isAttacking && hands.isHeld("break") && performance.now() >= readyAtMs) attack(true);
  });
}

/** Gives the function that draws a shot, from beside the eye to a point, or else straight ahead. */
function addTracer({ scene, camera, onFrame }: Ui): (point: ReadonlyVec3 | undefined, reachBlocks: number) => void {
  const material = new MeshBasicMaterial({ color: "#fff2a8", transparent: true });
  const beam = new Mesh(new BoxGeometry(0.012, 0.012, 1).translate(0, 0, 0.5), material);
  let leftSeconds = 0;
  beam.name = "tracer";
  scene.add(beam);
  onFrame((elapsedSeconds) => {
    beam.visible = leftSeconds > 0;
    material.opacity = leftSeconds / TRACER_SECONDS;
    leftSeconds -= elapsedSeconds;
  });
  return (point, reachBlocks) => {
    const end = point ? new Vector3(...point) : camera.localToWorld(new Vector3(0, 0, -reachBlocks));
    beam.position.copy(camera.localToWorld(new Vector3(0.35, -0.25, -0.7)));
    beam.lookAt(end);
    beam.scale.z = beam.position.distanceTo(end);
    leftSeconds = TRACER_SECONDS;
  };
}
