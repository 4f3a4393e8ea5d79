import { type ReactNode, useState } from "react";
import { type Config, entryIn, type Subscription, unusedName, writeSubscription } from "../../api/config.js";
import { FieldError, Input, Lines, Select } from "../../ui/form.js";
import { capitalised } from "../../ui/format.js";
import { EditDialog, useOpened } from "./edit-dialog.js";
import { CHANNELS, type Channel, channelOf, EVENT_NAMES, subscriptionFrom } from "./subscription-fields.js";

const DAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];
const SCHEDULES = { "": "As it happens", daily: "In a daily digest", weekly: "In a weekly digest" };
const VARIABLE_HINT = "Set in the config file. Here it can be kept or cleared.";
const ADDRESS_HINT = "Its secret part is hidden once saved. Tokens and $VARIABLES are set in the config file.";
const TEAMS_HINT =
  "In the channel’s Workflows, add one that posts webhook alerts, and copy its link. It is hidden once saved.";

interface SubscriptionDialogProps {
  config: Config;
  name?: string;
  onClose(): void;
}

/** Without a name, it adds a subscription. */
export function SubscriptionDialog({ config, name, onClose }: SubscriptionDialogProps): ReactNode {
  const opened = useOpened(entryIn(config.subscriptions, name));
  const given = opened ?? {};
  const [channel, setChannel] = useState(channelOf(given) ?? "webhook");
  const topics = useOpened([...new Set([...Object.keys(config.topics), ...(given.topics ?? [])])]);
  if (name !== undefined && !opened) return null;
  return (
    <EditDialog
      title={name ? `Edit “${name}”` : "Add a subscription"}
      opened={opened}
      find={({ subscriptions }) => entryIn(subscriptions, name)}
      read={subscriptionFrom}
      save={(edited, { subscriptions, version }, entries) =>
        writeSubscription(
          name ?? unusedName(entries.text("subscription"), subscriptions, "subscription"),
          edited,
          version,
        )
      }
      removal={{
        question: `Remove the subscription “${name}”?`,
        consequence: "It is deleted from the config file, and nothing more is sent to it.",
        remove: ({ version }) => writeSubscription(name ?? "", undefined, version),
      }}
      onClose={onClose}
    >
      <div className="field-pair">
        {name === undefined && <Input label="Name" name="subscription" placeholder="team" maxLength={100} required />}
        <Select
          label="Send by"
          name="channel"
          value={channel}
          onChange={(event) => setChannel(event.target.value as Channel)}
          options={Object.entries(CHANNELS)}
        />
      </div>
      <Destination key={channel} channel={channel} given={given} />
      {channel !== "atom" && <Schedule given={given} />}
      <details>
        <summary>Choose what is sent</summary>
        <div className="form">
          <Ticks
            label="Events"
            hint="With none ticked, a webhook gets all, and people get matches, edits, list items and faults."
            name="types"
            options={Object.entries(EVENT_NAMES)}
            ticked={given.types}
          />
          <Ticks
            label="Topics"
            hint="With none ticked, all of them."
            name="topics"
            options={topics.map((topic) => [topic, topic])}
            ticked={given.topics}
          />
          <div className="field-pair">
            <Lines label="Only with these words" hint="One a line." name="words" lines={given.words} />
            <Lines label="Only these subjects" hint="One a line." name="labels" lines={given.labels} />
            <Lines label="Only these lists" hint="One a line." name="lists" lines={given.lists} />
            <Input label="Least score" name="minScore" type="number" min={0} step="any" defaultValue={given.minScore} />
          </div>
        </div>
      </details>
    </EditDialog>
  );
}

function Destination({ channel, given }: { channel: Channel; given: Subscription }): ReactNode {
  if (channel === "atom") return null;
  if (channel === "telegram") return <TelegramChat given={given} />;
  if (channel === "email") {
    const { to, from, smtp, user, password } = given.email ?? {};
    return (
      <>
        <Lines label="To" hint="Mail addresses, one a line." name="to" required lines={to} />
        <Input label="From" name="from" required defaultValue={from} />
        <Input
          label="Mail server"
          hint="With a login: smtps://user:password@mail.example:465. The password is hidden once saved."
          name="smtp"
          placeholder="smtps://mail.example:465"
          required
          defaultValue={smtp}
        />
        {password && (
          <div className="field-pair">
            <Input label="User" name="user" defaultValue={user} />
            <Input label="Password" hint={VARIABLE_HINT} name="password" defaultValue={password} />
          </div>
        )}
      </>
    );
  }
  const { token, secret } = channel === channelOf(given) ? given : ({} as Subscription);
  return (
    <>
      <Input
        label="Address"
        hint={channel === "teams" ? TEAMS_HINT : ADDRESS_HINT}
        name={channel}
        required
        defaultValue={given[channel]}
      />
      {(token ?? secret) && (
        <div className="field-pair">
          {token && <Input label="Bearer token" hint={VARIABLE_HINT} name="token" defaultValue={token} />}
          {secret && <Input label="Signing secret" hint={VARIABLE_HINT} name="secret" defaultValue={secret} />}
        </div>
      )}
    </>
  );
}

function TelegramChat({ given }: { given: Subscription }): ReactNode {
  const { bot, chat, thread } = given.telegram ?? {};
  return (
    <>
      <Input
        label="Bot token"
        hint="Send /newbot to @BotFather to get one. It is hidden once saved."
        name="bot"
        autoComplete="off"
        required
        defaultValue={bot}
      />
      <div className="field-pair">
        <Input
          label="Chat"
          hint="Its id, or a public channel’s @name. Add the bot to it first."
          name="chat"
          placeholder="-1001234567890"
          required
          defaultValue={chat}
        />
        <Input
          label="Thread"
          hint="Only in a group with topics."
          name="thread"
          type="number"
          min={1}
          defaultValue={thread}
        />
      </div>
    </>
  );
}

function Schedule({ given }: { given: Subscription }): ReactNode {
  const [digest, setDigest] = useState<string>(given.digest ?? "");
  return (
    <div className="field-pair">
      <Select
        label="When"
        name="digest"
        value={digest}
        onChange={(event) => setDigest(event.target.value)}
        options={Object.entries(SCHEDULES)}
      />
      {digest === "weekly" && (
        <Select label="Day" name="day" defaultValue={given.day} options={DAYS.map((day) => [day, capitalised(day)])} />
      )}
      {digest && <Input label="Time of day" name="at" placeholder="08:00" defaultValue={given.at} />}
      {digest && (
        <Input
          label="Time zone"
          name="timeZone"
          defaultValue={given.digest ? given.timeZone : Intl.DateTimeFormat().resolvedOptions().timeZone}
        />
      )}
    </div>
  );
}

interface TicksProps {
  label: string;
  hint: string;
  name: string;
  options: [value: string, text: string][];
  ticked?: string[];
}

function Ticks({ label, hint, name, options, ticked }: TicksProps): ReactNode {
  return (
    <fieldset className="field">
      <legend>{label}</legend>
      <div className="ticks">
        {options.map(([value, text]) => (
          <label key={value} className="tick">
            <input type="checkbox" name={name} value={value} defaultChecked={ticked?.includes(value)} />
            {text}
          </label>
        ))}
      </div>
      <FieldError name={name} />
      <small>{hint}</small>
    </fieldset>
  );
}
