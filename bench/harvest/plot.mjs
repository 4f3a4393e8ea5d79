const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [720, 380, 60, 530, 20, 330];
const COLOURS = ["#0072b2", "#d55e00", "#009e73", "#555555"];

/** An SVG of harvest rate as crawls go on. A curve has its `name` and `rates`, one for each percent of the budget. */
export function plot(curves) {
  const tenths = Math.ceil(10 * Math.max(0.1, ...curves.flatMap(({ rates }) => rates)));
  const x = (percent) => (LEFT + ((RIGHT - LEFT) * percent) / 100).toFixed(1);
  const y = (rate) => (BOTTOM - ((BOTTOM - TOP) * rate * 10) / tenths).toFixed(1);
  const label = (words, left, top, more = 'text-anchor="middle"') =>
    `<text x="${left}" y="${top}" ${more}>${words}</text>`;

  const grid = Array.from({ length: tenths + 1 }, (_, tenth) => [
    `<path d="M${LEFT} ${y(tenth / 10)}H${RIGHT}" stroke="#dddddd"/>`,
    label((tenth / 10).toFixed(1), LEFT - 18, Number(y(tenth / 10)) + 4),
  ]);
  const ticks = [0, 25, 50, 75, 100].map((percent) => label(`${percent}%`, x(percent), BOTTOM + 18));
  const lines = curves.map(({ name, rates }, at) => {
    const stroke = `fill="none" stroke="${COLOURS[at]}" stroke-width="2"`;
    const row = TOP + 10 + 22 * at;
    return [
      `<polyline points="${rates.map((rate, percent) => `${x(percent + 1)},${y(rate)}`).join(" ")}" ${stroke}/>`,
      `<path d="M${RIGHT + 14} ${row}h24" ${stroke}/>`,
      label(name, RIGHT + 44, row + 4, 'text-anchor="start"'),
    ];
  });
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${HEIGHT}" font-family="sans-serif" font-size="13">`,
    "<title>Harvest rate against pages fetched</title>",
    `<rect width="${WIDTH}" height="${HEIGHT}" fill="#ffffff"/>`,
    ...[grid, ticks, lines].flat(2),
    label("Pages fetched, as a share of the budget", (LEFT + RIGHT) / 2, BOTTOM + 40),
    label("Harvest rate", -(TOP + BOTTOM) / 2, 16, 'text-anchor="middle" transform="rotate(-90)"'),
    "</svg>\n",
  ].join("\n");
}
