import { expect, it } from "vitest";
import { day, product, URL } from "../../stages/edits/support.js";
import { fetchSignedIn } from "../../support/token.js";
import { served } from "./support.js";

it("gives a page's figures, one's history and their CSV", async () => {
  const { monitor, get, url } = await served();
  await monitor.ingestRows(
    ["€120", "€95.50"].map((price, index) => ({
      url: URL,
      date: day(index),
      html: product(`<p>${price}</p><p>9 left</p>`),
    })),
  );
  const { items } = await get(`/figures?url=${URL}`);
  expect(items).toMatchObject([
    { label: "price", amount: 95.5, moves: 1 },
    { amount: 9, moves: 0 },
  ]);
  expect((await get(`/figures/history?url=${URL}&figure=${items[0].id}`)).points).toMatchObject([
    { amount: 120 },
    { amount: 95.5 },
  ]);
  const csv = await fetchSignedIn(`${url}/api/figures/csv?url=${URL}&figure=left&decimal=comma`);
  expect(Buffer.from(await csv.arrayBuffer()).toString()).toBe(
    '\ufeff"time (UTC)";"figure";"amount";"currency"\r\n2025-01-01 00:00:00;"… left";9;""\r\n',
  );
  expect(await get(`/figures/history?url=${URL}&figure=weight`)).toMatchObject({ status: 404, code: "unknown-figure" });
  expect(await get(`/figures?url=${URL}/other`)).toMatchObject({ status: 404, code: "unknown-document" });
});
