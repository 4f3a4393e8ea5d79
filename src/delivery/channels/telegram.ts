import { z } from "zod";
import { HOUR, SECOND } from "../../core/time.js";
import { hostOf } from "../../core/url.js";
import { type Channel, DeliveryError } from "./channel.js";
import { linesOf } from "./digest-lines.js";
import { type Endpoint, httpChannel, type Rejection } from "./endpoint.js";
import { type Line, type Piece, runsOf } from "./lines.js";

/** In UTF-16 units, as are the entities' places. */
const MAX_LENGTH = 4096;
/** Telegram drops further entities in silence, and refuses a message whose links take about 10 KB. */
const [MAX_ENTITIES, MAX_ENTITY_BYTES] = [100, 9000];

/** A bot may send a person one message a second, and a group 20 a minute. */
const [TO_A_PERSON, TO_A_GROUP] = [
  { interval: SECOND, burst: 1 },
  { interval: 3.1 * SECOND, burst: 1 },
];
const MAX_WAIT = 24 * HOUR;

/** What Telegram finds in plain text: mentions, commands, hashtags, cashtags, and links that act inside the app. */
const TRIGGERS =
  /(?<![\p{L}\p{N}])(?:[@#](?=[\p{L}\p{N}_])|(?<!\/)\/(?=\w)|\$(?=[A-Z])|[Tt](?:[Gg]|[Oo][Nn]):(?=\/))/gu;

/** Faults of the set-up, by Telegram's words for them. They would meet every message. */
const ADVICE: [sign: RegExp, advice: string][] = [
  [/thread not found|TOPIC_(CLOSED|DELETED)/i, "the group has no such open topic: check telegram.thread"],
  [
    /chat not found|PEER_ID_INVALID|CHAT_ID_INVALID/i,
    "Telegram knows no such chat: check telegram.chat, and add the bot to the chat or send it /start",
  ],
  [/blocked by the user|initiate conversation/i, "the bot may not write to this person: they must send it /start"],
  [/to bots/i, "telegram.chat names a bot: give the id of the person, group or channel that is to be told"],
  [
    /^Forbidden|rights|CHAT_(WRITE_FORBIDDEN|RESTRICTED)/i,
    "the bot may not post in this chat: add it, and in a channel make it an administrator who may post",
  ],
];

const errorAnswer = z.object({
  description: z.string().default(""),
  parameters: z.object({ retry_after: z.number().optional(), migrate_to_chat_id: z.int().optional() }).default({}),
});

interface Entity {
  type: "bold" | "italic" | "text_link";
  offset: number;
  length: number;
  url?: string;
}

const STYLES: Partial<Record<Line["role"], Entity["type"]>> = {
  heading: "bold",
  title: "bold",
  aside: "italic",
  ending: "italic",
};

/** `endpoint` is the bot's `sendMessage`. */
export function telegramChannel(endpoint: Endpoint, chat: string, thread: number | undefined): Channel {
  let present = chat;
  return httpChannel(
    endpoint,
    /^\d/.test(chat) ? TO_A_PERSON : TO_A_GROUP,
    (message) => ({
      body: JSON.stringify({
        chat_id: present,
        message_thread_id: thread,
        ...formatted(linesOf(message, fits)),
        // For a preview, Telegram would fetch the page and show whatever it offers.
        link_preview_options: { is_disabled: true },
      }),
    }),
    (rejection) => {
      const answer = answerOf(rejection);
      const moved = answer.parameters.migrate_to_chat_id;
      if (moved === undefined) return explain(rejection.status, answer);
      // It is the same group, so the next try goes there.
      present = String(moved);
      return new DeliveryError("unavailable", `the group has a new id: set telegram.chat to ${moved}`);
    },
  );
}

/** Styles and links go beside the text, as entities. So the text is never parsed, and nothing in it needs an escape. */
function formatted(lines: Line[]): { text: string; entities: Entity[] } {
  let text = "";
  const entities: Entity[] = [];
  for (const line of lines) {
    if (text !== "") text += line.role === "text" || line.role === "aside" ? "\n" : "\n\n";
    const start = text.length;
    for (const { text: words, url } of runsOf(line).map(linkedOrSpelled)) {
      const inert = words.replace(TRIGGERS, "$&\u200b");
      if (url) entities.push({ type: "text_link", offset: text.length, length: inert.length, url });
      text += inert;
    }
    const type = STYLES[line.role];
    if (type) entities.push({ type, offset: start, length: text.length - start });
  }
  return { text, entities: entities.filter(({ length }) => length > 0) };
}

/** Telegram refuses a whole message for one link to a host without a dot, as an intranet has them. */
function linkedOrSpelled({ text, url }: Piece): Piece {
  return !url || hostOf(url).includes(".") ? { text, url } : { text: `${text} ${url}` };
}

function fits(lines: Line[]): boolean {
  const { text, entities } = formatted(lines);
  return (
    text.length <= MAX_LENGTH && entities.length <= MAX_ENTITIES && JSON.stringify(entities).length <= MAX_ENTITY_BYTES
  );
}

function answerOf({ body }: Rejection): z.output<typeof errorAnswer> {
  try {
    return errorAnswer.parse(JSON.parse(body));
  } catch {
    // A proxy on the way has answered.
    return errorAnswer.parse({});
  }
}

function explain(status: number, { description, parameters }: z.output<typeof errorAnswer>): DeliveryError | undefined {
  if (parameters.retry_after) {
    const wait = Math.min(parameters.retry_after * SECOND, MAX_WAIT);
    return new DeliveryError("unavailable", `Telegram asks for a pause of ${parameters.retry_after} s`, wait);
  }
  if (status === 401 || status === 404) {
    const advice = "copy the token from @BotFather into telegram.bot";
    return new DeliveryError("unavailable", `Telegram does not know the bot's token (${status}): ${advice}`);
  }
  const [, advice] = ADVICE.find(([sign]) => sign.test(description)) ?? [];
  return advice ? new DeliveryError("unavailable", advice) : undefined;
}
