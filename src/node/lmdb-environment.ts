import { join } from "node:path";
import { open, type RootDatabase } from "lmdb";

export function openEnvironment(folder: string, readOnly: boolean): RootDatabase<Uint8Array, string> {
  // With overlapping syncs a commit would return before it is durable.
  return open({
    path: folder,
    noSubdir: false,
    readOnly,
    encoding: "binary",
    compression: true,
    overlappingSync: false,
  });
}

/**
 * Claims a folder until `release` is called or the process ends, however it ends. Returns undefined if it is taken.
 *
 * The claim is a reader in a second, empty database. LMDB ties readers to locks that the system frees with their process.
 */
export function claimFolder(folder: string): { release(): Promise<void> } | undefined {
  const claims = open({ path: join(folder, "claim.mdb"), noSubdir: true, overlappingSync: false });
  const readers = (): number => claims.readerList().match(/^\s*\d+ +[0-9a-f]+ +\d+$/gm)?.length ?? 0;
  claims.readerCheck();
  // Of two that start together, at least the later one sees the other.
  const reader = claims.useReadTransaction();
  const release = (): Promise<void> => {
    reader.done();
    return claims.close();
  };
  if (readers() === 1) return { release };
  release();
  return undefined;
}
