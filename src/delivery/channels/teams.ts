import { SECOND } from "../../core/time.js";
import { type Channel, DeliveryError, type Message } from "./channel.js";
import { linesOf } from "./digest-lines.js";
import { type Endpoint, httpChannel, type Rejection } from "./endpoint.js";
import { type Line, runsOf } from "./lines.js";

// A workflow answers 202 before it posts the card. What Teams then finds too large or too frequent is lost without a
// word to us, so both limits are kept with room to spare.

/** Teams takes about 28 KB, with what the workflow adds. */
const MAX_BYTES = 20_000;
/** The bot that posts for a workflow gets 25 posts in five minutes, and a webhook four requests in a second. */
const RATE = { interval: 15 * SECOND, burst: 4 };

const STYLES: Record<Line["role"], { block: object; run: object }> = {
  heading: { block: { spacing: "Large" }, run: { size: "Medium", weight: "Bolder" } },
  title: { block: {}, run: { weight: "Bolder" } },
  text: { block: { spacing: "Small" }, run: {} },
  aside: { block: { spacing: "Small" }, run: { isSubtle: true } },
  ending: { block: { spacing: "Large" }, run: { isSubtle: true } },
};

/** Posts an Adaptive Card to the webhook of a workflow. */
export function teamsChannel(endpoint: Endpoint): Channel {
  const fits = (lines: Line[]): boolean => Buffer.byteLength(requestBody(lines)) <= MAX_BYTES;
  return httpChannel(endpoint, RATE, (message: Message) => ({ body: requestBody(linesOf(message, fits)) }), explain);
}

function requestBody(lines: Line[]): string {
  const content = {
    $schema: "http://adaptivecards.io/schemas/adaptive-card.json",
    type: "AdaptiveCard",
    version: "1.2",
    msteams: { width: "Full" },
    body: lines.map(blockOf),
  };
  const card = { contentType: "application/vnd.microsoft.card.adaptive", contentUrl: null, content };
  return JSON.stringify({ type: "message", attachments: [card] });
}

/** A `TextBlock` would read its text as Markdown, which a `TextRun` does not. */
function blockOf(line: Line): object {
  const { block, run } = STYLES[line.role];
  const inlines = runsOf(line).map(({ text, url }) => ({
    type: "TextRun",
    text: inert(text),
    ...run,
    ...(url && { color: "Accent", selectAction: { type: "Action.OpenUrl", url } }),
  }));
  return { type: "RichTextBlock", ...block, inlines };
}

/** A zero-width space breaks what a card reads in any text: `{{DATE(…)}}`, and the tag of a mention. */
function inert(text: string): string {
  return text.replace(/\{(?=\{)|<(?=\/?at\b)/gi, "$&\u200b");
}

function explain({ status, body }: Rejection): DeliveryError | undefined {
  const copyAnew = "copy the workflow's whole address again";
  if (body.includes("WorkflowTriggerIsNotEnabled")) {
    return new DeliveryError("unavailable", "the workflow is off or deleted: turn it on in Teams, under Workflows");
  }
  if (status === 401 || status === 403 || (status === 400 && body.includes("ApiVersion"))) {
    const advice = `${copyAnew}, and let "Anyone" trigger the workflow`;
    return new DeliveryError("unavailable", `Teams does not accept the address (${status}): ${advice}`);
  }
  if (status === 404) return new DeliveryError("not-found", `Teams knows no such workflow (404): ${copyAnew}`);
  return undefined;
}
