import { MAX_LINE_CHARACTERS } from "../protocol/client-messages.ts";
import { element } from "./element.ts";

/** Asks for a line that is not a command. One that starts with a slash still is. */
export interface Prompt {
  readonly label: string;
  readonly maxLength?: number;
  send(line: string): void;
}

/** Takes one line at a time. The pointer stays locked, so play goes on as soon as it closes. */
export class CommandLine {
  readonly element = element("input", "command-line");
  private lastLine = "/";
  private prompt: Prompt | undefined;

  constructor(send: (line: string) => void) {
    const input = this.element;
    Object.assign(input, {
      hidden: true,
      spellcheck: false,
      autocomplete: "off",
      autocapitalize: "off",
      enterKeyHint: "send",
    });
    input.addEventListener("keydown", (event) => {
      if (event.isComposing) return;
      if (event.key === "ArrowUp") {
        event.preventDefault();
        input.value = this.lastLine;
      }
      if (event.key === "Enter" && /[^\s/]/.test(input.value)) {
        this.lastLine = input.value;
        if (this.prompt && !input.value.startsWith("/")) this.prompt.send(input.value);
        else send(input.value);
      }
      if (event.key === "Enter" || event.key === "Escape") input.blur();
    });
    input.addEventListener("blur", () => {
      input.hidden = true;
    });
    // On a slow page, news that the lock was taken can come after the line has been opened.
    document.addEventListener("pointerlockchange", () => document.pointerLockElement || input.blur());
  }

  open(prompt?: Prompt): void {
    const { label = "Command", maxLength = MAX_LINE_CHARACTERS } = prompt ?? {};
    this.prompt = prompt;
    Object.assign(this.element, { hidden: false, value: prompt ? "" : "/", ariaLabel: label, placeholder: label });
    this.element.maxLength = Math.min(maxLength, MAX_LINE_CHARACTERS);
    this.element.focus();
  }
}
