import { OpenAPIHono, z } from "@hono/zod-openapi";
import { isTimeZone } from "../../../core/days.js";
import type { Logger } from "../../../core/logger.js";
import type { SecretMask } from "../../../corpus/secrets/secret-mask.js";
import type { Environment } from "../../../net/proxy.js";
import type { ConfigFile } from "../../config/config-file.js";
import type { Monitor } from "../../library/monitor.js";
import type { SignInLinks } from "../access/sign-in-links.js";
import type { Role, Tokens } from "../access/tokens.js";
import { Refusal } from "../refusal.js";

const MAX_PAGE = 100;

interface Json<Schema> {
  content: { "application/json": { schema: Schema } };
}

/** What the routes work on. */
export interface Backend {
  monitor: Monitor;
  tokens: Tokens;
  links: SignInLinks;
  mask: SecretMask;
  isDemo: boolean;
  /** Unset where the settings come from no file. */
  config: ConfigFile | undefined;
  env: Environment;
  logger: Logger;
}

export type ApiEnv = { Variables: Backend & { role: Role } };

const problem = z
  .object({
    error: z.string().describe("What is wrong, for people."),
    code: z.string().describe("The same, for programs."),
    field: z.string().optional().describe("The parameter or key that is at fault."),
  })
  .openapi("Problem");

/** A group of routes whose bad requests are refused with the name of the field. */
export function apiRoutes(): OpenAPIHono<ApiEnv> {
  return new OpenAPIHono<ApiEnv>({
    defaultHook: (result) => {
      const issue = result.success ? undefined : result.error.issues[0];
      if (!issue) return;
      const path = issue.code === "unrecognized_keys" ? [...issue.path, ...issue.keys.slice(0, 1)] : issue.path;
      const field = path.join(".") || "body";
      throw new Refusal(400, "bad-request", `${field}: ${issue.message}`, field);
    },
  });
}

export function body<Schema extends z.ZodType>(schema: Schema): Json<Schema> & { required: true } {
  return { required: true, content: { "application/json": { schema } } };
}

export function answers<Schema extends z.ZodType>(schema: Schema): { 200: Json<Schema> & { description: string } } {
  const refusal = { "4XX": { description: "Refused.", content: { "application/json": { schema: problem } } } };
  return { 200: { description: "Done.", content: { "application/json": { schema } } }, ...refusal };
}

export const paging = z.object({
  cursor: z.string().max(2000).optional().describe("The `next` of the page before."),
  limit: z.coerce.number().int().min(1).max(MAX_PAGE).default(30),
});

export function pageOf<Item extends z.ZodType>(
  item: Item,
): z.ZodObject<{ items: z.ZodArray<Item>; next: z.ZodOptional<z.ZodString> }> {
  return z.object({ items: z.array(item), next: z.string().optional().describe("Unset on the last page.") });
}

export const decided = z.object({
  done: z.boolean().describe("False if the monitor is too busy to act at once. The decision then still stands."),
});

export const time = z.string().openapi({ format: "date-time" });

export const timeZone = z
  .string()
  .refine(isTimeZone, "expected a time zone, such as Europe/Berlin or UTC")
  .optional()
  .describe("Whose days are meant, such as Europe/Berlin. By default those of the monitor's machine.");

export const address = z.string().min(1).max(8192);

export const storyId = z.string().regex(/^\d{1,15}$/, "expected a story's id, which is a number");

export const labelName = z.string().min(1).max(500);
