import { MAX_LINE_CHARACTERS } from "../protocol/client-messages.ts";
import { element } from "./element.ts";

/** Takes one slash command at a time. The pointer stays locked, so play goes on as soon as it closes. */
export class CommandLine {
  readonly element = element("input", "command-line");
  private lastLine = "/";

  constructor(send: (line: string) => void) {
    const input = this.element;
    Object.assign(input, { hidden: true, maxLength: MAX_LINE_CHARACTERS, spellcheck: false, ariaLabel: "Command" });
    input.addEventListener("keydown", (event) => {
      if (event.isComposing) return;
      if (event.key === "ArrowUp") {
        event.preventDefault();
        input.value = this.lastLine;
      }
      if (event.key === "Enter" && /[^\s/]/.test(input.value)) {
        this.lastLine = input.value;
        send(input.value);
      }
      if (event.key === "Enter" || event.key === "Escape") input.blur();
    });
    input.addEventListener("blur", () => {
      input.hidden = true;
    });
    document.addEventListener("pointerlockchange", () => input.blur());
  }

  open(): void {
    this.element.hidden = false;
    this.element.value = "/";
    this.element.focus();
  }
}
