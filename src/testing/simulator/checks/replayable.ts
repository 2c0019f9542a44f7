import { openRecording } from "../../open-recording.ts";
import type { CheckMaker } from "../check.ts";

/** Each server's recording replays, with no gap, to the hashes that it had. */
export const replayable: CheckMaker = ({ game, rules, rig }, report) => ({
  stopping() {
    const replay = openRecording(game, rig.recording(), { rules });
    replay.seek(replay.lastTick);
    const { mismatch, notes, lastTick } = replay;
    const skip = [...notes].find((note) => note.startsWith("It skips"));
    if (lastTick !== rig.world.tick) report(`the recording ends at tick ${lastTick}`);
    if (skip) report(skip);
    if (mismatch === undefined) return;
    const [first] = mismatch.differences;
    const detail = first
      ? `: ${first.subject}: ${first.field} was ${JSON.stringify(first.recorded)}, and replays as ${JSON.stringify(first.replayed)}`
      : "";
    report(`the replay parts from the recording between ticks ${mismatch.lastGoodTick} and ${mismatch.tick}${detail}`);
  },
});
