import { element } from "../../browser/index.ts";
import { command, live } from "./live.ts";
import type { Ui } from "./ui.ts";

/** An invitation to trade never takes the mouse, so it cannot be used to interrupt a fight. */
export function showInvitations({ client, hud, inputs, onFrame }: Ui): void {
  const prompt = Object.assign(element("div", "invitation"), { role: "status" });
  let from: number | undefined;
  const join = (): unknown => from !== undefined && client.act("joinTrade", { from });
  const decline = (): unknown => from !== undefined && client.act("cancelTrade", {});
  const answers = [
    { name: "joinTrade", label: "Trade", meaning: "join a trade", keys: ["KeyR", "PadRight"], press: join },
    { name: "declineTrade", label: "Decline", meaning: "decline a trade", keys: ["KeyX", "PadLeft"], press: decline },
  ];
  hud.add("invitation", "top-right", prompt);
  for (const { label, ...input } of answers) inputs.add({ ...input, isListed: false });
  onFrame(
    live(
      prompt,
      () => client.player.get("invitation"),
      (invitation) => {
        from = invitation?.from;
        if (invitation === undefined) return [];
        const question = element("p", "", element("bdi", "", invitation.name), " wants to trade");
        const buttons = answers.map(({ name, label, press }) => {
          const made = command(name, label, press);
          made.prepend(...inputs.hint(`{${name}}`));
          return made;
        });
        return [question, ...buttons];
      },
    ),
  );
}
