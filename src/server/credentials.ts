import { hmac } from "@noble/hashes/hmac.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { expected } from "../schema/checks.ts";

const MIN_SECRET_BYTES = 16;

/**
 * The secret of each run of a world, after the first id that the run could give out. A token is signed with the secret
 * of the run that made its character, so one from a run that was lost or rolled back fits no later character.
 */
export type Secrets = readonly (readonly [firstId: number, secret: Uint8Array])[];

/** Signs guests' tokens and checks what clients present. */
export class Credentials {
  readonly secrets: Secrets;
  private readonly adminKey: string | undefined;

  constructor(earlier: Secrets, [firstId, secret]: Secrets[0], adminKey: string | undefined) {
    if (!(secret instanceof Uint8Array) || secret.length < MIN_SECRET_BYTES) {
      expected("secret", `at least ${MIN_SECRET_BYTES} random bytes`, secret);
    }
    this.secrets = [...earlier.filter(([id]) => id < firstId), [firstId, secret]];
    this.adminKey = adminKey;
  }

  tokenFor(characterId: number): string {
    return `${characterId}.${this.sign(`guest ${characterId}`, characterId)}`;
  }

  /** The character that a token was issued for, or undefined if this server did not sign it. */
  characterOf(token: string): number | undefined {
    const id = Number.parseInt(token, 10);
    return this.matches(token, this.tokenFor(id)) ? id : undefined;
  }

  isAdminKey(key: string): boolean {
    return Boolean(this.adminKey) && this.matches(key, this.adminKey ?? "");
  }

  /** Compares signatures and not the texts, so the time that it takes says nothing about how much was right. */
  private matches(given: string, wanted: string): boolean {
    return this.sign(`compare ${given}`) === this.sign(`compare ${wanted}`);
  }

  private sign(text: string, characterId = Infinity): string {
    const [, secret] = this.secrets.findLast(([firstId]) => firstId <= characterId) ?? this.secrets[0];
    return bytesToHex(hmac(sha256, secret, utf8ToBytes(text)));
  }
}
