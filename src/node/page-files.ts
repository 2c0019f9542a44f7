import { createHash } from "node:crypto";
import type { RequestListener } from "node:http";
import { gzipSync } from "node:zlib";

export type PageFiles = ReadonlyMap<string, { type: string; bytes: Uint8Array }>;

/** Serves exactly these files, from memory. No request ever names a path on disk. */
export function servePage(files: PageFiles): RequestListener {
  const prepared = new Map(
    [...files].map(([path, { type, bytes }]) => {
      const etag = `W/"${createHash("sha256").update(bytes).digest("base64url")}"`;
      return [path, { type, bytes, etag, gzipped: gzipSync(bytes) }];
    }),
  );
  return (request, response) => {
    const [path] = (request.url ?? "/").split("?");
    const file = prepared.get(path === "/" ? "/index.html" : path);
    if (request.method !== "GET" && request.method !== "HEAD") response.writeHead(405, { allow: "GET, HEAD" }).end();
    else if (file === undefined) response.writeHead(404, { "content-type": "text/plain" }).end("Not found\n");
    else if (request.headers["if-none-match"] === file.etag) response.writeHead(304, { etag: file.etag }).end();
    else {
      const isGzipped = request.headers["accept-encoding"]?.includes("gzip");
      response.writeHead(200, {
        "content-type": file.type,
        "cache-control": "no-cache",
        "x-content-type-options": "nosniff",
        // A site that framed the page could trick a player into clicks made as their character.
        "content-security-policy": "frame-ancestors 'self'",
        etag: file.etag,
        vary: "accept-encoding",
        ...(isGzipped && { "content-encoding": "gzip" }),
      });
      response.end(isGzipped ? file.gzipped : file.bytes);
    }
  };
}
