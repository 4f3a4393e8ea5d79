import { z } from "@hono/zod-openapi";

export const conditionStandings = z.array(
  z
    .object({
      when: z.string(),
      state: z.enum(["waiting", "holds", "unchecked"]),
      detail: z.string().describe("What the page says now, or what it lacks."),
    })
    .openapi("Condition"),
);
