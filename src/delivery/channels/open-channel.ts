import type { Clock } from "../../core/time.js";
import type { Environment } from "../../net/proxy.js";
import { Secrets } from "../secrets.js";
import type { SubscriptionSettings } from "../settings.js";
import { chatId, sendingAddress } from "../telegram-address.js";
import type { Channel } from "./channel.js";
import { discordChannel } from "./discord.js";
import { emailChannel, mailServer } from "./email.js";
import type { Endpoint } from "./endpoint.js";
import { ntfyChannel, ntfyTopic } from "./ntfy.js";
import { slackChannel } from "./slack.js";
import { teamsChannel } from "./teams.js";
import { telegramChannel } from "./telegram.js";
import { signingKeys, webhookChannel } from "./webhook.js";

/** The subscription's channel, or nothing if it is only a feed. A missing or malformed secret is a `UsageError`. */
export function openChannel(
  name: string,
  { webhook, slack, discord, teams, telegram, ntfy, email, secret, token }: SubscriptionSettings,
  env: Environment,
  clock: Clock,
): Channel | undefined {
  const secrets = new Secrets(name, env);
  const endpoint = (key: string, setting: string): Endpoint => ({
    url: secrets.address(key, setting),
    token: token && secrets.text("token", token),
    env,
    clock,
  });

  if (webhook) return webhookChannel(endpoint("webhook", webhook), secret ? signingKeys(secret, secrets) : []);
  if (slack) return slackChannel(endpoint("slack", slack));
  if (discord) return discordChannel(endpoint("discord", discord));
  if (teams) return teamsChannel(endpoint("teams", teams));
  if (telegram) {
    const url = sendingAddress(secrets.text("telegram.bot", telegram.bot));
    if (!url) throw secrets.invalid("telegram.bot", telegram.bot, "the token from @BotFather, such as 123456:ABC-def");
    const chat = chatId(secrets.text("telegram.chat", telegram.chat));
    if (!chat) throw secrets.invalid("telegram.chat", telegram.chat, "a chat's id or a public channel's name");
    return telegramChannel({ url, env, clock }, chat, telegram.thread);
  }
  if (email) return emailChannel(email, mailServer(email, secrets));
  if (!ntfy) return undefined;
  const server = endpoint("ntfy", ntfy);
  const topic = ntfyTopic(server.url);
  if (!topic) throw secrets.invalid("ntfy", ntfy, "an address that ends in a topic, such as https://ntfy.sh/my-topic");
  return ntfyChannel(server, topic);
}
