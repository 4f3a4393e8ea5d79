import { text } from "node:stream/consumers";
import { serve } from "../support/loopback.js";

export const BOT = "123456:AAH-canary_token";
export const WORKFLOW =
  "/workflows/1a2b/triggers/manual/paths/invoke?api-version=1&sp=%2Ftriggers%2Fmanual%2Frun&sv=1.0&sig=canary";

/** `judge` gives the status and the JSON of the answer. `override`, if a test sets it, answers the next request. */
async function service(judge) {
  const self = { accepted: [], override: undefined };
  const server = await serve(async (request, response) => {
    const body = await text(request);
    const [status, answer, headers] = self.override ?? judge(request.url, body, self.accepted);
    self.override = undefined;
    response.writeHead(status, headers).end(JSON.stringify(answer));
  });
  return Object.assign(self, server);
}

/** The Bot API's `sendMessage`, with its limits and its words for errors. `found` is what Telegram would make tappable. */
export function telegramServer() {
  const error = (status, description, parameters?) => [
    status,
    { ok: false, error_code: status, description, parameters },
  ];
  const chats = {
    "-1": error(400, "Bad Request: group chat was upgraded to a supergroup chat", { migrate_to_chat_id: -1001 }),
    "-2": error(403, "Forbidden: bot was kicked from the group chat"),
    "-3": error(400, "Bad Request: need administrator rights in the channel chat"),
    4: error(403, "Forbidden: bot can't initiate conversation with a user"),
  };
  return service((path, body, accepted) => {
    if (path !== `/bot${BOT}/sendMessage`) return error(401, "Unauthorized");
    const sent = JSON.parse(body);
    const { chat_id: chat, text, entities = [] } = sent;
    if (!["-1001", "42", "@news_desk"].includes(chat)) return chats[chat] ?? error(400, "Bad Request: chat not found");
    if (![undefined, 7].includes(sent.message_thread_id)) return error(400, "Bad Request: message thread not found");
    if (!text.trim() || !text.isWellFormed()) return error(400, "Bad Request: message text is empty");
    if (text.length > 4096) return error(400, "Bad Request: message is too long");
    const covered = entities.map(({ offset, length }) => text.slice(offset, offset + length));
    if (covered.some((part, at) => !part || part.length !== entities[at].length || !part.isWellFormed()))
      return error(400, "Bad Request: ENTITY_BOUNDS_INVALID");
    if (entities.length > 100 || entities.reduce((sum, { url = "" }) => sum + 16 + url.length, 0) > 10_000)
      return error(400, "Bad Request: ENTITIES_TOO_LONG");
    const links = entities.flatMap(({ url }, at) => (url ? [[covered[at], url]] : []));
    if (links.some(([, url]) => !new URL(url).host.includes("."))) return error(400, "Bad Request: Wrong HTTP URL");
    const found = text.match(/(?<!\w)[@#]\w+|(?<![\w/<>])\/\w+|(?<!\w)\$[A-Z]+|\btg:\/\//g) ?? [];
    accepted.push({ ...sent, links, found });
    return [200, { ok: true, result: { message_id: accepted.length } }];
  });
}

/** A workflow's trigger. As the real one does, it answers 202 also to a card that Teams will not show. */
export function teamsServer() {
  return service((path, body, accepted) => {
    if (!path.includes("api-version")) return [400, { error: { code: "MissingApiVersionParameter" } }];
    if (!path.startsWith("/workflows/1a2b/")) return [404, { error: { code: "WorkflowNotFound" } }];
    if (path !== WORKFLOW) return [401, { error: { code: "AuthorizationFailed", message: `No access to ${path}` } }];
    const { type, attachments: [{ contentType, content } = {}] = [] } = JSON.parse(body);
    const isCard = type === "message" && contentType === "application/vnd.microsoft.card.adaptive";
    if (isCard && content.type === "AdaptiveCard" && Buffer.byteLength(body) <= 28_000) {
      const runs = content.body.flatMap(({ inlines }) => inlines);
      accepted.push({
        card: content,
        text: content.body.map(({ inlines }) => inlines.map(({ text }) => text).join("")).join("\n"),
        links: runs.flatMap(({ text, selectAction }) => (selectAction ? [[text, selectAction.url]] : [])),
      });
    }
    return [202];
  });
}
