import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";

const STDERR = 2;

/** A process that answers questions, with all its threads kept to some cores. */
export class Helper<Answers extends Record<string, unknown>> {
  private readonly child: ChildProcess;
  private readonly ended: Promise<unknown>;

  constructor(script: string, setting: object, cores: string) {
    const path = fileURLToPath(new URL(script, import.meta.url));
    const node = [process.execPath, ...process.execArgv, path, JSON.stringify(setting)];
    const [command, ...words] = process.platform === "linux" ? ["taskset", "-c", cores, ...node] : node;
    this.child = spawn(command, words, { stdio: ["ignore", STDERR, STDERR, "ipc"] });
    this.ended = once(this.child, "exit");
  }

  async ask<Question extends keyof Answers & string>(question: Question): Promise<Answers[Question]> {
    this.child.send(question);
    const died = this.ended.then(() => Promise.reject(new Error(`A process ended before it answered "${question}".`)));
    const [{ answer }] = await Promise.race([once(this.child, "message"), died]);
    return answer;
  }

  async stop(): Promise<void> {
    if (this.child.connected) this.child.disconnect();
    await this.ended;
  }
}

/** A helper's end. It stops when its parent does. */
export function answer<Answers>(
  answers: { [Question in keyof Answers]: () => Answers[Question] | Promise<Answers[Question]> },
  stop: () => unknown = () => {},
): void {
  const finish = async (): Promise<void> => {
    await stop();
    process.exit();
  };
  process.on("message", async (question: keyof Answers) => process.send?.({ answer: await answers[question]() }));
  if (process.connected) process.once("disconnect", finish);
  else finish();
}

export function setting<Setting>(): Setting {
  return JSON.parse(process.argv[2]);
}
