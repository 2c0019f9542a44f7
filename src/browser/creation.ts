import type { Client } from "../client/client.ts";
import type { Field } from "../schema/field.ts";
import { element } from "./element.ts";
import { chosenName } from "./identity.ts";

const MAX_NAME_CHARACTERS = 64;

interface Question {
  readonly element: HTMLElement;
  answer(): unknown;
}

/** What a player sees when the game asks for a new character. */
export class Creation {
  /** What stands for one option of a `t.oneOf` choice in the engine's form. */
  describe: (choice: string, option: string) => (Node | string)[] = (_, option) => [option];
  /** Gives what to show on each `create` event, which must lead to `client.create`. Assign it to replace the form. */
  form: (reason: string | undefined) => HTMLElement;
  private readonly client: Client;
  private readonly refusal = Object.assign(element("p", "hint"), { role: "alert" });

  constructor(client: Client) {
    this.client = client;
    // The same form comes back after a refusal, so that nothing has to be chosen twice.
    let made: HTMLElement | undefined;
    this.form = (reason) => {
      made ??= this.build();
      this.refusal.textContent = reason ?? "";
      return made;
    };
  }

  private build(): HTMLElement {
    const { client } = this;
    const parts = client.game.choices?.parts;
    const questions = Object.entries(parts && "fields" in parts ? parts.fields : {}).flatMap(([choice, field]) => {
      const question = this.ask(choice, field);
      return question ? { choice, ...question } : [];
    });
    const name = input({ value: chosenName() ?? "", maxLength: MAX_NAME_CHARACTERS, placeholder: "Guest" });
    const form = element(
      "form",
      "creation",
      element("h1", "", document.title),
      labelled("Name", name),
      ...questions.map((question) => question.element),
      element("button", "primary", "Play"),
      this.refusal,
    );
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      client.create(name.value, Object.fromEntries(questions.map(({ choice, answer }) => [choice, answer()])));
    });
    return form;
  }

  /** A choice that no single input can hold keeps its default. */
  private ask(choice: string, { initial, names, signature }: Field): Question | undefined {
    const single = (made: HTMLInputElement, answer: () => unknown) => ({ element: labelled(choice, made), answer });
    if (typeof initial === "boolean") {
      const box = input({ type: "checkbox", checked: initial });
      return single(box, () => box.checked);
    }
    if (typeof initial === "number") {
      const box = input({ type: "number", value: `${initial}`, step: signature === "int" ? "1" : "any" });
      return single(box, () => Number(box.value));
    }
    if (typeof initial !== "string") return undefined;
    if (names === undefined) {
      const box = input({ value: initial });
      return single(box, () => box.value);
    }
    const radios = names.map((value) => input({ type: "radio", name: choice, value, checked: value === initial }));
    const options = radios.map((radio) => element("label", "option", radio, ...this.describe(choice, radio.value)));
    return {
      element: element("fieldset", "", element("legend", "", choice), ...options),
      answer: () => radios.find(({ checked }) => checked)?.value,
    };
  }
}

function input(settings: Record<string, string | number | boolean>): HTMLInputElement {
  return Object.assign(element("input", ""), { spellcheck: false }, settings);
}

function labelled(label: string, control: HTMLElement): HTMLElement {
  return element("label", "field", element("span", "", label), control);
}
