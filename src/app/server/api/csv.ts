import { setImmediate as nextTurn } from "node:timers/promises";
import { z } from "@hono/zod-openapi";
import { csvOfRecords } from "../../../text/files/record-table.js";
import type { CsvOptions } from "../../../text/files/write-csv.js";

const PIECE_LENGTH = 65_536;

export const decimal = z
  .enum(["point", "comma"])
  .optional()
  .describe("For CSV. With a comma, semicolons separate the cells.");

/** For a route that writes its CSV itself, since going through its pages would be slow. */
export const csvParameters = {
  format: z.enum(["json", "csv"]).optional().describe("CSV has all rows, whatever the paging says."),
  decimal,
};

export const csvAnswer = { 200: { description: "Done.", content: { "text/csv": { schema: z.string() } } } };

export function csvOptions(query: { decimal?: string }): CsvOptions {
  return { decimalComma: query.decimal === "comma" };
}

export function csvHeaders(name: string): Record<string, string> {
  const words = name.match(/[\p{L}\p{N}]+/gu) ?? [];
  const fileName = encodeURIComponent([...words.join("-")].slice(0, 80).join(""));
  return {
    "content-type": "text/csv; charset=utf-8",
    "content-disposition": `attachment; filename*=UTF-8''${fileName}.csv`,
  };
}

/** Typed as `never`, so that a route's client still knows its JSON. */
export function csvReply(
  name: string,
  records: AsyncIterable<unknown> | Iterable<unknown>,
  query: { decimal?: string },
  headings: string[],
): never {
  return streamedReply(csvOfRecords(records, { ...csvOptions(query), headings }), csvHeaders(name)) as never;
}

/** It reads `lines` only as fast as the client reads. If they fail, the reply breaks off, and does not pass for whole. */
export function streamedReply(lines: AsyncGenerator<string>, headers: Record<string, string>): Response {
  const body = new ReadableStream<Uint8Array>({
    async pull(controller): Promise<void> {
      // A client on this machine may read so fast that nothing else would get a turn.
      await nextTurn();
      let [piece, isDone] = ["", false];
      while (!isDone && piece.length < PIECE_LENGTH) {
        const { value = "", done = false } = await lines.next();
        [piece, isDone] = [piece + value, done];
      }
      controller.enqueue(Buffer.from(piece));
      if (isDone) controller.close();
    },
    cancel: async () => void (await lines.return(undefined)),
  });
  return new Response(body, { headers });
}
