export const STYLE = `
:root {
  color-scheme: light dark;
  --page: #f5f6f8; --card: #fff; --text: #1b2029; --faint: #5b6472; --line: #e0e3e9;
  --allow: #2f7d6b; --confirm: #b7790a; --deny: #c22f3d;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #13161b; --card: #1c2028; --text: #e5e8ee; --faint: #9aa3b2; --line: #2f3540;
    --allow: #54b39d; --confirm: #e8b04a; --deny: #f2707b;
  }
}
body {
  max-width: 68rem; margin: 0 auto; padding: 2rem 1rem;
  background: var(--page); color: var(--text); font: 15px/1.5 system-ui, sans-serif; overflow-wrap: anywhere;
}
h1 { margin: 0; font-size: 1.6rem; }
h2 { margin: 2rem 0 0.75rem; font-size: 1.15rem; }
h3 { margin: 0 0 0.5rem; font-size: 1rem; }
p, figure { margin: 0; }
p, figcaption, thead, small, .axis { color: var(--faint); }
section, figure, details, .totals div { padding: 1rem; border: 1px solid var(--line); border-radius: 8px; background: var(--card); }
.totals, .cards { display: grid; gap: 0.75rem; }
.totals { grid-template-columns: repeat(auto-fit, minmax(9rem, 1fr)); margin-top: 1.25rem; }
.totals b { display: block; font-size: 1.7rem; }
.cards { grid-template-columns: repeat(auto-fit, minmax(min(26rem, 100%), 1fr)); }
.allow { color: var(--allow); }
.confirm { color: var(--confirm); }
.deny { color: var(--deny); }
svg { display: block; width: 100%; height: 13rem; margin-top: 0.5rem; border-bottom: 1px solid var(--line); }
rect { fill: currentColor; }
.axis { display: flex; justify-content: space-between; gap: 2rem; font-size: 0.85rem; }
.axis.short { justify-content: center; }
table { width: 100%; border-collapse: collapse; }
th, td { padding: 0.3rem 0; text-align: left; vertical-align: top; }
tbody tr { border-top: 1px solid var(--line); }
.count { padding-left: 1rem; text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums; }
code { font: 0.87rem/1.5 ui-monospace, monospace; white-space: pre-wrap; unicode-bidi: isolate; }
details { margin-top: 0.75rem; }
summary { font-weight: 600; cursor: pointer; }
details[open] summary { margin-bottom: 0.5rem; }
details th, .verdict { width: 4rem; padding-right: 0.75rem; white-space: nowrap; }
small { margin-left: 0.5rem; }
`;
