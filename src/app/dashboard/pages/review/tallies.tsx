import "./review.css";
import type { UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { useLive } from "../../api/cache.js";
import { api, ask, type ItemOf } from "../../api/client.js";
import { addressOf } from "../../ui/address.js";
import { count, number, sum } from "../../ui/format.js";
import { Callout } from "../../ui/page.js";

const route = api["topic-tallies"];
export type Tally = ItemOf<typeof route.$get>;

/** Of one topic, or of all. */
export function useTallies(topic: string | undefined): UseQueryResult<Tally[]> {
  return useLive(["topic-tallies", topic], async () =>
    (await ask(route.$get())).items.filter((tally) => !topic || tally.topic === topic),
  );
}

/** What these topics have passed over, each count a link to its list. */
export function TallyLinks({ tallies }: { tallies: Tally[] }): ReactNode {
  const topic = tallies.length === 1 ? tallies[0]?.topic : undefined;
  const total = (name: "mentions" | "held" | "marks"): number => sum(tallies.map((tally) => tally[name]));
  const link = (show: string | undefined, text: string): ReactNode => (
    <Link className="tally-link" href={addressOf("/review", { topic, show })}>
      {text}
    </Link>
  );
  return (
    tallies.length > 0 && (
      <>
        {link(undefined, count(total("mentions"), "passing mention"))}
        {link("near", "Near misses")}
        {total("held") > 0 && link("held", `${number(total("held"))} held back by marks`)}
        {total("marks") > 0 && link("marks", count(total("marks"), "mark"))}
      </>
    )
  );
}

/** Until a topic has judged the store, its silence means nothing. */
export function StillJudging({ tallies }: { tallies: Tally[] }): ReactNode {
  const busy = tallies.filter(({ toJudge }) => toJudge > 0);
  if (busy.length === 0) return null;
  return (
    <div className="still-judging">
      <Callout tone="accent">
        {busy.length === 1 ? `The topic “${busy[0]?.topic}” is` : `${count(busy.length, "topic")} are`} still going
        through what is stored, with {count(Math.max(...busy.map(({ toJudge }) => toJudge)), "page")} to go.
      </Callout>
    </div>
  );
}
