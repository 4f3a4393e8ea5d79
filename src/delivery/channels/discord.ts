import { SECOND } from "../../core/time.js";
import { VERSION } from "../../core/version.js";
import { entryOf } from "../entry.js";
import type { Channel } from "./channel.js";
import { type Endpoint, httpChannel } from "./endpoint.js";
import { fit, type Markup, textBody, withoutMentions } from "./text-body.js";

/** The limits of an embed. Discord counts characters, of which there are never more than bytes. */
const [MAX_TITLE, MAX_DESCRIPTION] = [256, 4096];

/** Discord may block a client whose name has another form. */
const HEADERS = { "user-agent": `DiscordBot (crosscurrent, ${VERSION})` };

/** An address that is spelled out in a text. A backslash would become part of it. */
const ADDRESS = /(https?:\/\/[^\s<>]*[^\s<>.,:;"')\]])/;

/** Styles, links and mentions; the start of a heading or a list; the name of an emoji. */
const MARKS = /[\\*_~`|[\]<>]|(?<=^ *)[#-]|(?<=^ *\d+)\.(?= )|:(?=\w+:)/gm;

const DESCRIPTION: Markup = {
  text: (text: string): string =>
    withoutMentions(text)
      .split(ADDRESS)
      .map((part, index) => (index % 2 === 1 ? `<${part}>` : part.replace(MARKS, "\\$&")))
      .join(""),
  link: (url: string): string => `<${url}>`,
  labelled: (label: string, url: string): string => `[${label}](<${url}>)`,
  strong: (escaped: string): string => `**${escaped}**`,
};

/** A title knows only the styles, which need a pair of marks. Some clients show its backslashes, so it gets few. */
const TITLE: Markup = {
  ...DESCRIPTION,
  text: (text: string): string => {
    const marks = /[*`]|~~|\|\||(?<![a-z\d])_|_(?![a-z\d])/gi;
    const found: string[] = text.match(marks) ?? [];
    const isPaired = (mark: string): boolean => found.indexOf(mark) !== found.lastIndexOf(mark);
    return withoutMentions(text)
      .replace(/\\(?![a-z\d\s])/gi, "\\\\")
      .replace(marks, (mark) => (isPaired(mark) ? mark.replace(/./g, "\\$&") : mark))
      .replace(/<(?=\S+>)/g, "<\u200b");
  },
};

/** A channel takes 30 webhook messages a minute. */
export function discordChannel(endpoint: Endpoint): Channel {
  const url = new URL(endpoint.url);
  // The address that Discord hands out has no version, which means the deprecated 6: its Retry-After is in milliseconds.
  url.pathname = url.pathname.replace(/\/api(?:\/v\d)?\/webhooks\//, "/api/v10/webhooks/");
  // Without this, Discord answers before it has saved the message, and keeps quiet if that fails.
  url.searchParams.set("wait", "true");
  return httpChannel({ ...endpoint, url }, { interval: 2 * SECOND, burst: 1 }, (message) => {
    const entry = entryOf(message);
    const embed = {
      title: fit(entry.title, MAX_TITLE, TITLE),
      url: entry.url,
      description: textBody(message, MAX_DESCRIPTION, DESCRIPTION),
      timestamp: entry.time,
    };
    return { body: JSON.stringify({ embeds: [embed], allowed_mentions: { parse: [] } }), headers: HEADERS };
  });
}
