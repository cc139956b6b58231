// All that dist/mcp.js holds. Commands reach it with `await import()`, and import only types from what it names.
export { runProxy } from '../adapter/mcp/proxy/run.ts';
