import { unescape as percentDecode } from "node:querystring";
import { digest } from "../../core/hash.js";
import { SECOND } from "../../core/time.js";
import { isLoopback } from "../../net/address-policy.js";
import { entryOf } from "../entry.js";
import { mailAddress, stillAmong } from "../mail-address.js";
import type { Secrets } from "../secrets.js";
import type { EmailSettings } from "../settings.js";
import { type Channel, DeliveryError, type Receipt } from "./channel.js";
import { htmlBody } from "./html-body.js";
import { IN_HEADER, NO_MARKUP, textBody } from "./text-body.js";

const MAX_TEXT_BYTES = 200_000;

interface MailServer {
  host: string;
  port: number;
  secure: boolean;
  auth?: { user: string; pass: string };
  requireTLS: boolean;
  opportunisticTLS: boolean;
  tls: { rejectUnauthorized: boolean };
}

interface MailError {
  responseCode?: number;
  command?: string;
  recipient?: string;
  rejectedErrors?: MailError[];
}

export function mailServer({ smtp, user, password }: EmailSettings, secrets: Secrets): MailServer {
  const url = URL.parse(secrets.text("email.smtp", smtp));
  if (!url?.hostname || !/^smtps?:$/.test(url.protocol)) {
    throw secrets.invalid("email.smtp", smtp, "smtp://host:port or smtps://host:port");
  }
  const host = url.hostname.replace(/^\[|\]$/g, "");
  // Port 465 speaks TLS from the first byte, whichever scheme is written before it.
  const secure = url.protocol === "smtps:" || url.port === "465";
  const login = {
    user: user ? secrets.text("email.user", user) : percentDecode(url.username),
    pass: password ? secrets.text("email.password", password) : percentDecode(url.password),
  };
  const auth = login.user ? login : undefined;
  // A password never crosses a network in the clear. A relay on this machine may demand STARTTLS all the same, and
  // seldom has a valid certificate.
  const local = isLoopback(url.hostname.toLowerCase());
  const port = Number(url.port) || (secure ? 465 : 587);
  return {
    host,
    port,
    secure,
    auth,
    requireTLS: Boolean(auth) && !local,
    opportunisticTLS: local,
    tls: { rejectUnauthorized: !local },
  };
}

/** One mail a message, as text and HTML, over a connection of its own. */
export function emailChannel({ from, to }: EmailSettings, server: MailServer): Channel {
  return {
    rate: { interval: SECOND, burst: 5 },
    async send(message, signal, only): Promise<Receipt> {
      const recipients = only ? stillAmong(to, only) : to;
      const { createTransport } = await import("nodemailer");
      const mail = {
        from,
        to,
        envelope: { from, to: recipients },
        subject: IN_HEADER.text(entryOf(message).title),
        text: textBody(message, MAX_TEXT_BYTES, NO_MARKUP),
        html: htmlBody(message),
        // The same on every attempt, so that a mailbox can drop a repeat.
        messageId: `<${digest(`${message.source} ${message.id}`)}@crosscurrent.invalid>`,
        headers: { "Auto-Submitted": "auto-generated" },
        signal,
      };
      const sent = await createTransport(server)
        .sendMail(mail)
        .catch((error) => explain(error, only !== undefined));
      return receiptOf(sent.rejectedErrors ?? []);
    },
    close: async (): Promise<void> => {},
  };
}

/** An answer of 4xx to a recipient means "not now", as from a full mailbox or a greylist. */
function receiptOf(rejections: MailError[]): Receipt {
  if (rejections.length === 0) return {};
  const isFinal = ({ responseCode = 0 }: MailError): boolean => responseCode >= 500;
  const addressOf = ({ recipient = "" }: MailError): string => mailAddress(recipient);
  const deferred = rejections.filter((one) => !isFinal(one)).map(addressOf);
  const parts = rejections.map(
    (one) => `${isFinal(one) ? "refused" : "deferred"} ${addressOf(one)} (${one.responseCode})`,
  );
  return {
    warning: `the mail server ${parts.join(", ")}`,
    deferred: deferred.length > 0 ? deferred : undefined,
    refused: rejections.filter(isFinal).map(addressOf),
  };
}

/** An answer to the content may blame the message. A refused login, or one to all recipients, would meet every mail. */
function explain(error: MailError, isForSome: boolean): never {
  const { responseCode, command } = error;
  if (!responseCode) throw error;
  const cause =
    receiptOf(error.rejectedErrors ?? []).warning ?? `the mail server answered ${responseCode} to ${command}`;
  if (command === "DATA") throw new DeliveryError(responseCode >= 500 ? "refused" : "faulted", cause);
  throw new DeliveryError(command === "RCPT TO" && isForSome ? "faulted" : "unavailable", cause);
}
