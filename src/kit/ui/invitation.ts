import { element } from "../../browser/index.ts";
import { command, live } from "./live.ts";
import type { Ui } from "./ui.ts";

/** An invitation to trade never takes the mouse, so it cannot be used to interrupt a fight. */
export function showInvitations({ client, hud, onKey, onFrame }: Ui): void {
  const prompt = Object.assign(element("div", "invitation"), { role: "status" });
  let from: number | undefined;
  const join = (): unknown => from !== undefined && client.act("joinTrade", { from });
  const decline = (): unknown => from !== undefined && client.act("cancelTrade", {});
  hud.element.append(prompt);
  onKey({ code: "KeyR", run: join });
  onKey({ code: "KeyX", run: decline });
  onFrame(
    live(
      prompt,
      () => client.player.get("invitation"),
      (invitation) => {
        from = invitation?.from;
        if (invitation === undefined) return [];
        const question = element("p", "", element("bdi", "", invitation.name), " wants to trade");
        return [question, command("join", "R: trade", join), command("decline", "X: decline", decline)];
      },
    ),
  );
}
