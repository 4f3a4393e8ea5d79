import type { ReactNode } from "react";
import { Link } from "wouter";
import { periodText } from "../search/periods.js";
import { type Line, remarkOn } from "./coverage.js";

export function CoverageTable({ lines }: { lines: Line[] }): ReactNode {
  return (
    <div className="coverage-table">
      <table aria-label="Coverage">
        <thead>
          <tr>
            <th scope="col">Period</th>
            {lines.map(({ name, href }) => (
              <th key={href} scope="col" dir="auto">
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {lines[0]?.points.map(({ period }, at) => (
            <tr key={period.from}>
              <th scope="row">
                {periodText(period.from, period.to)} <small className="muted">{remarkOn(period)}</small>
              </th>
              {lines.map(({ href, points: { [at]: point } }) => (
                <td key={href}>{point?.value ? <Link href={point.href}>{point.text}</Link> : point?.text}</td>
              ))}
            </tr>
          ))}
        </tbody>
        <tfoot>
          <tr>
            <th scope="row">In all</th>
            {lines.map(({ href, total }) => (
              <td key={href}>
                <Link href={href}>{total}</Link>
              </td>
            ))}
          </tr>
        </tfoot>
      </table>
    </div>
  );
}
