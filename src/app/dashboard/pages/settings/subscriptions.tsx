import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { api, ask, inPath } from "../../api/client.js";
import type { Config, Subscription } from "../../api/config.js";
import { useCanChange } from "../../api/session.js";
import { useStatus } from "../../api/status.js";
import { useView } from "../../ui/address.js";
import { Button } from "../../ui/button.js";
import { capitalised, hostOf, sentence } from "../../ui/format.js";
import { notify } from "../../ui/notices.js";
import { Card } from "../../ui/page.js";
import { Empty } from "../../ui/states.js";
import { DeliveryBadge } from "../health/deliveries.js";
import { FeedRow } from "./feed-row.js";
import { SubscriptionDialog } from "./subscription-dialog.js";
import { CHANNELS, channelOf, EVENT_NAMES } from "./subscription-fields.js";

export function Subscriptions({ config }: { config: Config }): ReactNode {
  const view = useView();
  const { add, edit } = view.parameters;
  const subscriptions = Object.entries(config.subscriptions);
  const canChange = useCanChange();
  const close = (): void => view.replace({ add: undefined, edit: undefined });
  return (
    <>
      {subscriptions.length === 0 && (
        <Empty icon="unread" title="No subscriptions yet">
          <p>Get what is found by mail, in a chat or at a webhook, as it happens or in a digest.</p>
        </Empty>
      )}
      {subscriptions.map(([name, subscription]) => (
        <Card
          key={name}
          title={name}
          actions={
            <>
              {!subscription.atom && <State subscription={name} />}
              {canChange && !subscription.atom && <TestButton subscription={name} />}
              {canChange && config.path && (
                <Link className="button" href={view.with({ edit: name })}>
                  Edit
                </Link>
              )}
            </>
          }
        >
          <SubscriptionSummary name={name} subscription={subscription} />
        </Card>
      ))}
      {config.path && (edit ?? add) && <SubscriptionDialog key={edit} config={config} name={edit} onClose={close} />}
    </>
  );
}

function SubscriptionSummary({ name, subscription }: { name: string; subscription: Subscription }): ReactNode {
  const { types, topics, digest, email, webhook, slack, discord, teams, telegram, ntfy } = subscription;
  // The rest of such an address is often its secret, and screens get shared.
  const destination =
    email?.to.join(", ") ?? telegram?.chat ?? hostOf(webhook ?? slack ?? discord ?? teams ?? ntfy ?? "");
  return (
    <dl className="summary">
      {destination && (
        <>
          <dt>{CHANNELS[channelOf(subscription) ?? "atom"]}</dt>
          <dd>{destination}</dd>
        </>
      )}
      <dt>When</dt>
      <dd>{digest ? `${capitalised(digest)} digest` : "As it happens"}</dd>
      <dt>Events</dt>
      <dd>
        {types?.map((type) => EVENT_NAMES[type]).join(" · ") ??
          (webhook ? "All" : "Matches, edits, list items and faults")}
      </dd>
      <dt>Topics</dt>
      <dd>{topics?.join(", ") ?? "All"}</dd>
      <FeedRow section="subscriptions" name={name} />
    </dl>
  );
}

function State({ subscription }: { subscription: string }): ReactNode {
  const state = useStatus().data?.subscriptions.find(({ name }) => name === subscription)?.state;
  return state && <DeliveryBadge state={state} />;
}

function TestButton({ subscription }: { subscription: string }): ReactNode {
  const test = useMutation({
    mutationFn: () => ask(api.subscriptions[":subscription"].test.$post({ param: inPath({ subscription }) })),
    onSuccess: ({ delivered, message }) =>
      notify(
        `The test ${delivered ? "was delivered" : "failed"}. ${message ? sentence(message) : ""}`,
        delivered ? "good" : "bad",
      ),
  });
  return (
    <Button isBusy={test.isPending} onClick={() => test.mutate()}>
      Send a test
    </Button>
  );
}
