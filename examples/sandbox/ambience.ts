import type { ClientContext } from "keelstone/browser";
import { HELM } from "./airship.ts";
import type game from "./game.ts";
import { SEA_LEVEL, TOWNS } from "./places.ts";

const LISTEN_SECONDS = 1;
/** Of each sheep in view, each time. */
const BLEAT_CHANCE = 0.015;
const BELL_HOURS = [6, 12, 18];
const SURF_BLOCKS = 24;
const AROUND = [-1, 0, 1].flatMap((x) => [-1, 0, 1].map((z) => [x, z]));

/** The sounds that no rule needs to know of: surf, sheep, engines and the towns' bells. */
export function addAmbience({ client, sounds, onFrame }: ClientContext<typeof game>): void {
  const surf = sounds.play("surf", { loop: true, volume: 0 });
  let humming = new Set<number>();
  let sinceSeconds = 0;
  let lastHour: number | undefined;

  function listen(): void {
    const { world, player } = client;
    const [x, y, z] = player.position.map(Math.floor);
    const wet = AROUND.filter(
      ([east, south]) => world.block([x + 12 * east, SEA_LEVEL - 1, z + 12 * south]) === "water",
    );
    surf.volume = Math.min(1, wet.length / 4) * Math.max(0, 1 - Math.abs(y - SEA_LEVEL) / SURF_BLOCKS);
    for (const sheep of world.entities("sheep")) if (Math.random() < BLEAT_CHANCE) sounds.play("bleat", { on: sheep });
    const airships = world.hulls().filter((hull) => hull.block(HELM) === "helm");
    for (const ship of airships) if (!humming.has(ship.id)) sounds.play("hum", { on: ship, at: HELM, loop: true });
    humming = new Set(airships.map(({ id }) => id));
    const hour = Math.floor(world.timeOfDay);
    if (hour - 1 === lastHour && BELL_HOURS.includes(hour)) {
      for (const { centre } of TOWNS) sounds.play("bell", { at: centre });
    }
    lastHour = hour;
  }

  onFrame((elapsedSeconds) => {
    sinceSeconds += elapsedSeconds;
    if (sinceSeconds < LISTEN_SECONDS) return;
    sinceSeconds = 0;
    listen();
  });
}
