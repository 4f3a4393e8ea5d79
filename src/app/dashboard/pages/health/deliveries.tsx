import type { ReactNode } from "react";
import { Link } from "wouter";
import { api, ask, inPath } from "../../api/client.js";
import type { Status } from "../../api/status.js";
import { CsvLink } from "../../ui/csv-link.js";
import { count, number, sentence } from "../../ui/format.js";
import { Badge, Card, type Tone } from "../../ui/page.js";
import { Time, When } from "../../ui/time.js";
import { Action } from "./action.js";

type Delivery = Status["subscriptions"][number];

/** Trouble first. */
const STATES: Record<Delivery["state"], { name: string; tone: Tone }> = {
  paused: { name: "Paused", tone: "bad" },
  failing: { name: "Failing", tone: "bad" },
  degraded: { name: "Misses a recipient", tone: "bad" },
  new: { name: "Nothing sent yet", tone: "accent" },
  ok: { name: "Working", tone: "good" },
};

const routes = api.subscriptions[":subscription"];

export function Deliveries({ deliveries }: { deliveries: Delivery[] }): ReactNode {
  const rank = ({ state }: Delivery): number => Object.keys(STATES).indexOf(state);
  return (
    <Card title="Deliveries" actions={<CsvLink of="the deliveries" url={api.status.$url()} table="subscriptions" />}>
      {deliveries.length === 0 ? (
        <p className="muted">
          Nothing is sent anywhere. <Link href="/settings?show=subscriptions">Add a subscription</Link> to get news by
          mail, chat or webhook.
        </p>
      ) : (
        <ul className="rows">
          {[...deliveries]
            .sort((a, b) => rank(a) - rank(b))
            .map((delivery) => (
              <DeliveryRow key={delivery.name} delivery={delivery} />
            ))}
        </ul>
      )}
    </Card>
  );
}

export function DeliveryBadge({ state }: Pick<Delivery, "state">): ReactNode {
  return <Badge tone={STATES[state].tone}>{STATES[state].name}</Badge>;
}

function DeliveryRow({ delivery }: { delivery: Delivery }): ReactNode {
  const { name, state, setAsideCount, withheld, withheldIsPartial } = delivery;
  return (
    <li className="row">
      <div>
        <b dir="auto">{name}</b>
        <Facts delivery={delivery} />
        {(state === "failing" || state === "paused") && <Trouble delivery={delivery} />}
        {state === "degraded" && (
          <p className="fault">The mail server takes no mail for {delivery.refused.join(", ")}.</p>
        )}
        {(withheld > 0 || withheldIsPartial) && <Withheld delivery={delivery} />}
        {setAsideCount > 0 && <SetAside delivery={delivery} />}
      </div>
      <DeliveryBadge state={state} />
    </li>
  );
}

function Facts({ delivery }: { delivery: Delivery }): ReactNode {
  const { channel, lag, lagIsPartial, delivered, lastDeliveredAt, lastTest, nextDigestAt } = delivery;
  return (
    <div className="facts">
      <span>{channel}</span>
      <span>{number(delivered)} delivered</span>
      <span>
        {number(lag)}
        {lagIsPartial && " or more"} waiting
      </span>
      <When what="last sent" at={lastDeliveredAt} />
      <When what={lastTest?.delivered ? "test arrived" : "test failed"} at={lastTest?.time} />
      <When what="next digest" at={nextDigestAt} />
    </div>
  );
}

function Trouble({ delivery: { name, state, lag, lastError } }: { delivery: Delivery }): ReactNode {
  const isPaused = state === "paused";
  return (
    <div className="delivery-note">
      <p className="fault">
        {lastError && sentence(lastError.message)}{" "}
        {isPaused && (
          <>
            Its events are kept until you resume it or{" "}
            <Link href={`/settings?show=subscriptions&edit=${encodeURIComponent(name)}`}>mend its address</Link>.
          </>
        )}
      </p>
      {(isPaused || lag > 0) && (
        <Action run={() => ask(routes.resume.$post(of(name)))} done={`Trying ${name} now.`}>
          {isPaused ? "Resume" : "Try now"}
        </Action>
      )}
    </div>
  );
}

function Withheld({ delivery: { name, withheld, withheldIsPartial } }: { delivery: Delivery }): ReactNode {
  const decide = (action: "send" | "drop"): Promise<unknown> =>
    ask(routes.withheld.$post({ ...of(name), json: { action } }));
  return (
    <div className="delivery-note">
      <p>
        Withheld: {withheldIsPartial ? `${number(withheld)} or more events` : count(withheld, "event")} from before it
        had this receiver.
      </p>
      <Action run={() => decide("send")} done={`Sending the withheld events to ${name}.`}>
        Send to this receiver
      </Action>
      <Action run={() => decide("drop")} done="The withheld events will not be sent.">
        Do not send
      </Action>
    </div>
  );
}

function SetAside({ delivery: { name, setAside, setAsideCount } }: { delivery: Delivery }): ReactNode {
  const sendAgain = (id?: string): Promise<unknown> => ask(routes["send-again"].$post({ ...of(name), json: { id } }));
  const done = `Sending again to ${name}.`;
  return (
    <div className="delivery-note">
      <details>
        <summary>{count(setAsideCount, "event")} set aside</summary>
        <ul className="folded">
          {setAside.map(({ id, title, error, time, final }) => (
            <li key={id} className="delivery-note">
              <p>
                <bdi>{title}</bdi>
                <br />
                <span className="muted">
                  {sentence(error)} Last tried <Time at={time} />.{" "}
                  {final ? "It is given up." : "It will be tried again."}
                </span>
              </p>
              {setAsideCount > 1 && (
                <Action run={() => sendAgain(id)} done={done} label={`Send again: ${title}`}>
                  Send again
                </Action>
              )}
            </li>
          ))}
          {setAsideCount > setAside.length && (
            <li className="muted">and {number(setAsideCount - setAside.length)} older</li>
          )}
        </ul>
        <CsvLink of={`the set-aside events of ${name}`} url={routes["set-aside"].$url(of(name))} />
      </details>
      <Action run={() => sendAgain()} done={done}>
        {setAsideCount > 1 ? "Send all again" : "Send again"}
      </Action>
    </div>
  );
}

function of(subscription: string): { param: { subscription: string } } {
  return { param: inPath({ subscription }) };
}
