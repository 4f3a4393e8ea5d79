import { SECOND } from "../../core/time.js";
import { entryOf } from "../entry.js";
import type { Channel } from "./channel.js";
import { type Endpoint, httpChannel } from "./endpoint.js";
import { fit, type Markup, textBody, withoutMentions } from "./text-body.js";

/** Slack splits a message of more than 4,000 characters. */
const [MAX_TITLE_BYTES, MAX_BODY_BYTES] = [600, 3300];

const escapeControls = (text: string): string =>
  text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

const escapeUrl = (url: string): string => escapeControls(url.replaceAll("|", "%7C"));

const SLACK: Markup = {
  text: (text: string): string => escapeControls(withoutMentions(text)),
  link: (url: string): string => `<${escapeUrl(url)}>`,
  labelled: (label: string, url: string): string => `<${escapeUrl(url)}|${label}>`,
};

/** An incoming webhook takes one message a second. Slack's mark-up cannot escape `*` or `_`, so it is turned off. */
export function slackChannel(endpoint: Endpoint): Channel {
  return httpChannel(endpoint, { interval: SECOND, burst: 1 }, (message) => {
    const text = `${fit(entryOf(message).title, MAX_TITLE_BYTES, SLACK)}\n${textBody(message, MAX_BODY_BYTES, SLACK)}`;
    return { body: JSON.stringify({ text, mrkdwn: false, unfurl_links: false, unfurl_media: false }) };
  });
}
