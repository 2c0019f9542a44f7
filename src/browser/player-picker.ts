import type { Replay } from "../server/replay/replay.ts";
import type { Player } from "../world/player.ts";
import { button, element } from "./element.ts";
import type { Playhead } from "./playhead.ts";

/** Lists a recording's players, and goes to one: in time too, if they are not in the world at present. */
export class PlayerPicker {
  readonly element: HTMLElement;
  private readonly list = Object.assign(element("select", ""), { ariaLabel: "Player" });
  private readonly replay: Replay;
  private readonly playhead: Playhead;
  private readonly show: (player: Player) => void;
  /** By id, each with a tick in which they are in the world. */
  private readonly entries = new Map<number, { option: HTMLOptionElement; tick: number; isMet: boolean }>();
  private wantedId: number | undefined;

  constructor(replay: Replay, playhead: Playhead, ticks: ReadonlyMap<number, number>, show: (player: Player) => void) {
    this.replay = replay;
    this.playhead = playhead;
    this.show = show;
    this.element = element(
      "span",
      "",
      this.list,
      button("Go to player", () => this.go(Number(this.list.value))),
    );
    this.element.hidden = true;
    for (const [id, tick] of ticks) this.enter(id, `Player ${id}, from tick ${tick}`, tick, false);
  }

  update(): void {
    const { world, tick } = this.replay;
    for (const { id, name } of world.players())
      if (!this.entries.get(id)?.isMet) this.enter(id, `${name} (${id})`, tick, true);
    if (this.wantedId === undefined || this.playhead.isSeeking) return;
    const player = world.player(this.wantedId);
    if (player) this.show(player);
    this.wantedId = undefined;
  }

  private enter(id: number, label: string, tick: number, isMet: boolean): void {
    const option = this.entries.get(id)?.option ?? this.list.appendChild(new Option("", String(id)));
    option.textContent = label;
    this.entries.set(id, { option, tick, isMet });
    this.element.hidden = false;
  }

  private go(id: number): void {
    const { replay, playhead } = this;
    playhead.seek(replay.world.player(id) ? replay.tick : (this.entries.get(id)?.tick ?? replay.tick));
    this.wantedId = id;
  }
}
