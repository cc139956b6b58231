// All that dist/mcp.js holds. Commands reach it with `await import()`, and import only types from what it names.
export { runProxy } from '../adapter/mcp/proxy/run.ts';
export { serveHttp, serveStdio } from '../adapter/mcp/serve/run.ts';
