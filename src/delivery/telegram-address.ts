import { webUrl } from "../core/url.js";

const TOKEN = /^(?:bot)?(\d+:[\w-]+)$/;
const PUBLIC_NAME = /^(?:@|(?:https?:\/\/)?t\.me\/)?([a-z]\w{3,31})\/?$/i;

/** Where a bot sends messages, from its token or from the address that it has on a Bot API server of one's own. */
export function sendingAddress(bot: string): URL | undefined {
  const token = TOKEN.exec(bot)?.[1];
  const base = token ? `https://api.telegram.org/bot${token}` : webUrl(bot);
  const [, withToken] = /^([^?#]*\/bot\d+:[\w-]+)(?:\/\w*)?$/.exec(base ?? "") ?? [];
  return withToken ? new URL(`${withToken}/sendMessage`) : undefined;
}

/** A chat as the Bot API names it: its number, or `@name` for a public one. */
export function chatId(chat: string): string | undefined {
  if (/^-?\d{1,16}$/.test(chat)) return chat;
  const name = PUBLIC_NAME.exec(chat)?.[1];
  return name && `@${name.toLowerCase()}`;
}
