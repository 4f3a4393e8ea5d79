import { z } from "zod";
import { isTimeZone } from "../core/days.js";
import { EVENT_TYPES } from "../core/event.js";
import { readBy } from "../core/settings/read-by.js";
import { webUrl } from "../core/url.js";
import { holdsMask } from "../corpus/secrets/masks.js";
import { minuteOfDay, WEEKDAYS } from "./outbox/digest-schedule.js";
import { variableOf } from "./secrets.js";
import { chatId, sendingAddress } from "./telegram-address.js";
import { filterQueryOf } from "./words.js";

const CHANNELS = ["webhook", "slack", "discord", "teams", "telegram", "ntfy", "email", "atom"] as const;

export type ChannelName = (typeof CHANNELS)[number];

// No message here repeats the value: it may be a secret that was pasted in by mistake.
const secret = z.string().refine(variableOf, "expected the name of an environment variable, such as $HOOK_SECRET");
const address = z
  .string()
  .refine(
    (text) => variableOf(text) ?? webUrl(text),
    "expected an http(s) address, or an environment variable that holds one, such as $HOOK_URL",
  );
const mailbox = z
  .string()
  .regex(
    /^(?:[^\s@<>,;]+@[^\s@<>,;]+|[^<>\r\n]*<[^\s@<>,;]+@[^\s@<>,;]+>)$/,
    "expected one mail address, such as ana@example.org or Ana <ana@example.org>",
  );
const names = z.array(z.string().min(1)).min(1);

const emailSettings = z.strictObject({
  to: z.array(mailbox).min(1).describe("Who gets the mail."),
  from: mailbox.describe("The sender."),
  smtp: z
    .string()
    .refine(
      (text) => variableOf(text) ?? /^smtps?:\/\/[^/]/i.test(text),
      "expected smtp://host:port, smtps://host:port, or an environment variable that holds one",
    )
    .describe("The mail server: smtp://host:port (STARTTLS), smtps://host:port (TLS), or $VARIABLE."),
  user: z.string().optional().describe("The name to log in with, or $VARIABLE."),
  password: secret.optional().describe("$VARIABLE that holds the password."),
});

const telegramSettings = z.strictObject(
  {
    bot: z
      .string()
      .refine(
        // The API shows a mask in its place, and takes that back.
        (text) => variableOf(text) ?? sendingAddress(text) ?? holdsMask(text),
        "expected the token from @BotFather, such as 123456:ABC-def, or an environment variable that holds it",
      )
      .describe("The bot's token, or $VARIABLE. On a Bot API server of your own, http://host:port/botTOKEN."),
    chat: z
      .string()
      .refine(
        (text) => variableOf(text) ?? chatId(text),
        "expected a chat's id, such as -1001234567890, or a public channel's name. An invite link will not do",
      )
      .describe("The id of a person, group or channel, a public channel's name, or $VARIABLE."),
    thread: z.int().min(1).optional().describe("In a group with topics, the number of the one to post in."),
  },
  { error: 'expected the two lines "bot: TOKEN" and "chat: ID" below it' },
);

const fields = z.strictObject({
  webhook: address.optional().describe("Where to POST each event as CloudEvents JSON: an address, or $VARIABLE."),
  slack: address.optional().describe("A Slack incoming webhook: $VARIABLE, or its address."),
  discord: address.optional().describe("A Discord webhook: $VARIABLE, or its address."),
  teams: address.optional().describe("The webhook of a Microsoft Teams workflow: $VARIABLE, or its address."),
  telegram: telegramSettings.optional().describe("A Telegram chat, through a bot."),
  ntfy: address.optional().describe("An ntfy topic, such as https://ntfy.sh/my-topic, or $VARIABLE."),
  email: emailSettings.optional().describe("Mail over SMTP."),
  atom: z.boolean().optional().describe("Send nothing: this subscription is only its Atom feed."),
  secret: secret.optional().describe("$VARIABLE that holds the webhook's Standard Webhooks signing secret."),
  token: secret.optional().describe("$VARIABLE that holds a bearer token for the webhook or for ntfy."),

  types: z
    .array(z.enum(EVENT_TYPES))
    .min(1)
    .optional()
    .describe("Only these types. By default a webhook gets all, and people get matches, edits, list items and faults."),
  topics: names.optional().describe("Only events that concern one of these topics."),
  labels: names.optional().describe("Only events that carry one of these labels."),
  lists: names.optional().describe("Of list events, only those of these lists."),
  words: z
    .array(z.string().superRefine(readBy(filterQueryOf)))
    .min(1)
    .optional()
    .describe(
      "Only events whose title or excerpt holds one of these words or phrases, or satisfies one of these queries.",
    ),
  minScore: z.number().min(0).optional().describe("Of events with a score, only those that reach this one."),

  digest: z.enum(["daily", "weekly"]).optional().describe("Send one brief of the period, instead of each event."),
  at: z
    .string()
    .refine((text) => minuteOfDay(text) !== undefined, "expected a time of day, such as 08:00 or 5:30 pm")
    .optional()
    .describe("The digest's time of day. 08:00 by default."),
  day: z.enum(WEEKDAYS).optional().describe("The weekly digest's day. Monday by default."),
  timeZone: z
    .string()
    .refine(isTimeZone, "expected a time zone, such as Europe/Berlin or UTC")
    .optional()
    .describe("The digest's time zone, such as Europe/Berlin. The machine's by default."),
});

export type SubscriptionSettings = z.output<typeof fields>;
export type EmailSettings = z.output<typeof emailSettings>;

export const subscriptionSettings = fields.superRefine((settings, context) => {
  const fault = (message: string, ...path: string[]): void => context.addIssue({ code: "custom", message, path });
  const [channel, second] = CHANNELS.filter((name) => settings[name]);
  if (!channel) fault(`needs one of ${CHANNELS.join(", ")}`);
  if (second) fault(`a subscription has one channel, and this one has ${channel}: add another subscription`, second);

  const { webhook, ntfy, atom, digest, email } = settings;
  const needs: [key: keyof SubscriptionSettings, met: unknown, what: string][] = [
    ["secret", webhook, "webhook"],
    ["token", webhook ?? ntfy, "webhook or ntfy"],
    ["digest", !atom, "a channel that sends"],
    ["at", digest, "digest"],
    ["timeZone", digest, "digest"],
    ["day", digest === "weekly", "digest: weekly"],
  ];
  for (const [key, met, what] of needs) if (settings[key] && !met) fault(`works only with ${what}`, key);
  if (email && Boolean(email.user) !== Boolean(email.password)) fault("user and password go together", "email");
});

/** The subscriptions that are more than a feed. */
export function sendingOnes(
  all: Record<string, SubscriptionSettings>,
): [name: string, settings: SubscriptionSettings][] {
  return Object.entries(all).filter(([, settings]) => channelOf(settings) !== "atom");
}

export function channelOf(settings: SubscriptionSettings): ChannelName {
  return CHANNELS.find((name) => settings[name]) ?? "atom";
}
