import { html, type Markup } from './markup.ts';
import { countsText, figure } from './text.ts';
import { type Period, type Timeline, totalOf } from './timeline.ts';

/** The rarest verdict is on the axis, where it is easiest to compare. */
const BOTTOM_UP = ['deny', 'confirm', 'allow'] as const;
/** So that a short log does not become one wide block. */
const MIN_COLUMNS = 7;

/** Stacked bars, on a canvas of one unit a period by one unit a decision. */
export function chart({ unit, periods }: Timeline): Markup {
  const peak = Math.max(1, ...periods.map(totalOf));
  const columns = Math.max(MIN_COLUMNS, periods.length);
  const labels = new Set([periods[0]?.start, periods.at(-1)?.start]);
  return html`<figure>
<figcaption>Each bar is one ${unit}. The tallest holds ${figure(peak)}.</figcaption>
<svg viewBox="${(periods.length - columns) / 2} ${-peak} ${columns} ${peak}" preserveAspectRatio="none" role="img" aria-label="Decisions by ${unit}">
${periods.map(bar)}
</svg>
<div class="${periods.length < MIN_COLUMNS ? 'axis short' : 'axis'}">${[...labels].map((label = '') => html`<span>${label}</span>`)}</div>
</figure>`;
}

function bar(period: Period, column: number): Markup {
  let top = 0;
  const blocks = BOTTOM_UP.map((verdict) => {
    top -= period[verdict];
    return html`<rect class="${verdict}" x="${column + 0.1}" y="${top}" width="0.8" height="${period[verdict]}"/>`;
  });
  return html`<g><title>${period.start}: ${countsText(period)}</title>${blocks}</g>`;
}
