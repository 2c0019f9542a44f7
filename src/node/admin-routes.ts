import { createReadStream } from "node:fs";
import type { IncomingMessage, OutgoingHttpHeaders, ServerResponse } from "node:http";
import { basename } from "node:path";
import { pipeline } from "node:stream/promises";
import { presents } from "./access-keys.ts";
import { explain } from "./files.ts";
import type { HostedWorld } from "./host-world.ts";
import { registryOf } from "./metrics/prometheus.ts";
import { reportOn } from "./metrics/report.ts";
import { traceOf } from "./metrics/trace.ts";

const PRIVATE = { "cache-control": "no-store", "x-content-type-options": "nosniff" };

interface Route {
  readonly method: "GET" | "POST";
  readonly keys: readonly string[];
  answer(response: ServerResponse, query: URLSearchParams): unknown;
}

export function answerText(response: ServerResponse, status: number, text: string, more?: OutgoingHttpHeaders): void {
  response.writeHead(status, { ...PRIVATE, "content-type": "text/plain; charset=utf-8", ...more }).end(`${text}\n`);
}

function download(response: ServerResponse, name: string, content: AsyncIterable<string | Buffer>): Promise<void> {
  const disposition = `attachment; filename="${name}"`;
  response.writeHead(200, {
    ...PRIVATE,
    "content-type": "application/octet-stream",
    "content-disposition": disposition,
  });
  return pipeline(content, response);
}

/** Answers the paths that need a key. The function returns whether the request was for one. */
export function adminRoutes(world: HostedWorld): (request: IncomingMessage, response: ServerResponse) => boolean {
  const { server, metrics, keys } = world;
  const routes = new Map<string, Route>();
  routes.set("/metrics", {
    method: "GET",
    keys: [keys.admin, keys.metrics],
    async answer(response) {
      const registry = registryOf(server, metrics);
      const text = await registry.metrics();
      response.writeHead(200, { ...PRIVATE, "content-type": registry.contentType }).end(text);
    },
  });
  routes.set("/dashboard/report", {
    method: "GET",
    keys: [keys.admin],
    answer(response, query) {
      const report = JSON.stringify(reportOn(server, metrics, query.get("tick")));
      answerText(response, 200, report, { "content-type": "application/json" });
    },
  });
  routes.set("/dashboard/trace", {
    method: "GET",
    keys: [keys.admin],
    answer: (response) => download(response, `trace-${server.world.tick}.json`, traceOf(metrics.profiler.timeline)),
  });
  routes.set("/dashboard/recording", {
    method: "POST",
    keys: [keys.admin],
    async answer(response) {
      const path = await world.saveRecording("asked");
      await download(response, basename(path), createReadStream(path));
    },
  });

  async function answer(route: Route, response: ServerResponse, query: string | undefined): Promise<void> {
    try {
      await route.answer(response, new URLSearchParams(query));
    } catch (error) {
      if (response.headersSent) response.destroy();
      else answerText(response, 500, explain(error as Error));
    }
  }

  return (request, response) => {
    const [path, query] = (request.url ?? "").split("?");
    const route = routes.get(path);
    if (route === undefined) return false;
    if (!route.keys.some((key) => presents(request, key))) {
      metrics.refusedConnection("key", `${path} was asked for without its key.`);
      answerText(response, 401, 'This needs a key, as "Authorization: Bearer KEY".', { "www-authenticate": "Bearer" });
    } else if (request.method !== route.method)
      answerText(response, 405, `Use ${route.method}.`, { allow: route.method });
    else void answer(route, response, query);
    return true;
  };
}
