import { setImmediate as nextTurn } from "node:timers/promises";
import type { RouteConfig } from "@hono/zod-openapi";
import type { Hono, MiddlewareHandler } from "hono";
import { matchedRoutes } from "hono/route";
import { z } from "zod";
import { FOR_SCREENS } from "../../text/files/record-table.js";
import { api } from "./api/api.js";
import { csvParameters, csvReply } from "./api/csv.js";
import { type ApiEnv, time } from "./api/operation.js";
import { Refusal } from "./refusal.js";

type Page = Record<string, unknown> & { next?: string };

/** A route that answers with lists. */
interface Listing {
  options: z.ZodType<{ format?: string; decimal?: string; table: string }>;
  /** Its largest page, if it has pages. */
  limit?: number;
  answer: Record<string, z.ZodType | undefined>;
}

/** By path, as the router writes it. */
const LISTINGS = new Map(
  api.openAPIRegistry.definitions.flatMap((definition): [string, Listing][] => {
    if (definition.type !== "route") return [];
    const listing = offerCsv(definition.route as RouteConfig);
    return listing ? [[`/api${definition.route.path.replace(/\{(\w+)\}/g, ":$1")}`, listing]] : [];
  }),
);

/** Answers `format=csv` for every route that gives a list, by asking it for one page after another as the caller would. */
export function csvReplies(app: Hono<ApiEnv>): MiddlewareHandler {
  return async (context, next) => {
    const isAsked = context.req.method === "GET" && context.req.query("format") !== undefined;
    const listing = isAsked && matchedRoutes(context).flatMap(({ path }) => LISTINGS.get(path) ?? [])[0];
    if (!listing) return next();
    const { data: options, error } = listing.options.safeParse(context.req.query());
    if (!options) {
      const field = String(error.issues[0]?.path[0]);
      throw new Refusal(400, "bad-request", `${field}: ${error.issues[0]?.message}`, field);
    }
    const url = new URL(context.req.url);
    for (const name of ["format", "decimal", "table"]) url.searchParams.delete(name);
    const { headers, signal } = context.req.raw;
    const ask = async (): Promise<Response> => app.fetch(new Request(url, { headers, signal }), context.env);
    if (options.format !== "csv") return ask();
    if (listing.limit) {
      for (const name of ["cursor", "offset"]) url.searchParams.delete(name);
      url.searchParams.set("limit", String(listing.limit));
    }
    const first = await ask();
    if (!first.ok) return first;
    const name = `${context.req.path.slice("/api".length)} ${options.table === "items" ? "" : options.table}`;
    const pageAt = (cursor: string): Promise<Response> => {
      url.searchParams.set("cursor", cursor);
      return ask();
    };
    return csvReply(name, rowsOf(first, options.table, pageAt), options, headingsOf(listing.answer[options.table]));
  };
}

async function* rowsOf(first: Response, table: string, pageAt: (cursor: string) => Promise<Response>): AsyncGenerator {
  for (let reply = first; ; ) {
    const page = (await reply.json()) as Page;
    if (!reply.ok) throw new Error(`the CSV broke off: ${page.error}`);
    yield* (page[table] ?? []) as unknown[];
    if (page.next === undefined || table !== "items") return;
    await nextTurn();
    reply = await pageAt(page.next);
  }
}

/** Adds CSV to the description of a route that answers with lists. */
function offerCsv(route: RouteConfig): Listing | undefined {
  const { content } = (route.responses[200] ?? {}) as { content?: Record<string, { schema: unknown }> };
  const [query, answer] = [shapeOf(route.request?.query), shapeOf(content?.["application/json"]?.schema)];
  const tables = Object.keys(answer).filter((name) => answer[name] instanceof z.ZodArray);
  const usual = tables.includes("items") ? "items" : tables[0];
  if (route.method !== "get" || !content || usual === undefined) return undefined;
  content["text/csv"] = { schema: z.string() };
  if (query.format) return undefined;
  const shape = { ...csvParameters, table: z.enum(tables).default(usual).describe("Which list the CSV is of.") };
  route.parameters = Object.entries(shape).map(([name, type]) => {
    const { description, enum: values } = z.toJSONSchema(type);
    return { name, in: "query", description, schema: { type: "string", enum: values } };
  });
  const limit = query.cursor && query.limit && z.toJSONSchema(query.limit).maximum;
  return { options: z.object(shape), limit, answer };
}

/** The columns that records of this schema make. */
function headingsOf(schema: unknown, path = ""): string[] {
  if (schema instanceof z.ZodArray || schema instanceof z.ZodOptional || schema instanceof z.ZodNullable)
    return headingsOf(schema.unwrap(), path);
  if (schema instanceof z.ZodUnion) return [...new Set(schema.options.flatMap((option) => headingsOf(option, path)))];
  if (schema instanceof z.ZodObject) {
    const fields = Object.entries(schema.shape).filter(([name]) => name !== FOR_SCREENS);
    return fields.flatMap(([name, field]) => headingsOf(field, path ? `${path}.${name}` : name));
  }
  return [schema instanceof z.ZodString && schema.def === time.def ? `${path} (UTC)` : path || "value"];
}

function shapeOf(schema: unknown): Record<string, z.ZodType | undefined> {
  return schema instanceof z.ZodObject ? schema.shape : {};
}
