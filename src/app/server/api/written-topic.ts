import { z } from "@hono/zod-openapi";
import { topicSettings } from "../../../stages/topic-settings.js";
import { faultsOf, plainMessage } from "../../config/explain-issue.js";
import { Shape } from "../../config/shape.js";

const texts = z.array(z.string()).optional();

const page = z.strictObject({
  url: z.string(),
  select: texts,
  exclude: texts,
  ignore: texts,
  when: texts,
  render: z.boolean().optional(),
  every: z.union([z.string(), z.number()]).optional(),
});

/** A topic as the file has it. The config's own schema judges it, but would also fill in defaults and respell it. */
export const writtenTopic = z
  .strictObject({
    query: z.string().optional(),
    match: z.enum(["subject", "mention"]).optional(),
    examples: texts,
    sources: texts,
    pages: z.array(z.union([z.string(), page])).optional(),
    lists: z.record(z.string(), z.array(z.string())).optional(),
    labels: texts,
    threshold: z.number().optional(),
  })
  .superRefine((topic, context) => {
    const issues = topicSettings.safeParse(topic, { error: plainMessage }).error?.issues ?? [];
    for (const { path = [], cause } of issues.flatMap((issue) => faultsOf(issue, Shape.of(topicSettings)))) {
      context.addIssue({ code: "custom", path: path.length > 0 ? [...path] : ["query"], message: cause });
    }
  })
  .openapi("Topic");

export type WrittenTopic = z.infer<typeof writtenTopic>;

/** A form sends every field, and the file should not fill up with the empty ones. */
export function withoutEmptyFields(topic: WrittenTopic): WrittenTopic {
  const isEmpty = (value: unknown): boolean => typeof value !== "number" && Object.keys(value ?? "").length === 0;
  return Object.fromEntries(Object.entries(topic).filter(([, value]) => !isEmpty(value)));
}
