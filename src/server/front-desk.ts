import type { Hello } from "../protocol/client-messages.ts";
import { checkBoolean, checkName, checkObject } from "../schema/checks.ts";
import { t } from "../schema/types.ts";
import type { Account } from "../world/identity.ts";
import type { Simulation } from "../world/simulation.ts";
import type { Connection } from "./connection.ts";
import type { Credentials } from "./credentials.ts";
import { whenDone } from "./save/store.ts";

const ACCOUNT_ID = t.string({ max: 256 });

/** Who a connection has proved to be. */
export interface Identity {
  readonly name: string;
  readonly isAdmin: boolean;
  readonly account: string | undefined;
  /** The character that a guest's token is for. */
  readonly guestId: number | undefined;
}

/** Checks tokens, admin keys and accounts. */
export class FrontDesk {
  /** The checks of accounts that are under way. */
  readonly pending = new Map<Connection, Promise<void>>();
  private readonly simulation: Simulation;
  private readonly credentials: Credentials;

  constructor(simulation: Simulation, credentials: Credentials) {
    this.simulation = simulation;
    this.credentials = credentials;
  }

  /** Calls `done`, at once or later, or else ends the connection with the reason. */
  identify(connection: Connection, hello: Hello, done: (identity: Identity) => void): void {
    const { authenticate, guests } = this.simulation.rules;
    const { name, credential } = hello;
    const isAdmin = connection.options.admin === true || this.credentials.isAdminKey(hello.adminKey);
    if (credential === "") {
      if (guests || isAdmin)
        done({ name, isAdmin, account: undefined, guestId: this.credentials.characterOf(hello.token) });
      else connection.refuse("account", "This game needs an account. Sign in to play.");
      return;
    }
    if (authenticate === undefined) {
      connection.refuse("account", "This game has no accounts.");
      return;
    }
    let finish = (): void => {};
    const checking = new Promise<void>((resolve) => {
      finish = () => {
        this.pending.delete(connection);
        resolve();
      };
    });
    const failed = (error: unknown): void => {
      finish();
      this.simulation.report(error, "authenticate");
      connection.refuse("account", "The account could not be checked. Try again in a moment.");
    };
    const answered = (account: Account | undefined): void => {
      finish();
      if (account === undefined) connection.refuse("account", "The sign-in is not valid, or has expired.");
      else whenDone(() => identityOf(account, name, isAdmin), done, failed);
    };
    // A check that never ends must not be kept for longer than its connection.
    for (const earlier of this.pending.keys()) if (!earlier.isOpen) this.pending.delete(earlier);
    this.pending.set(connection, checking);
    whenDone(() => authenticate(credential), answered, failed);
  }
}

function identityOf(account: Account, wantedName: string, isAdmin: boolean): Identity {
  const { id, name = wantedName, admin = false } = checkObject(account, "authenticate", ["id", "name", "admin"]);
  return {
    name: t.string().check(name, "authenticate.name"),
    isAdmin: checkBoolean(admin, "authenticate.admin") || isAdmin,
    account: ACCOUNT_ID.check(checkName(id, "authenticate.id"), "authenticate.id"),
    guestId: undefined,
  };
}
