import * as like from '../hooks/tools.ts';

export const CURSOR_TOOLS: like.ToolTable = {
  'Shell Bash': like.shell,

  'Read TabRead': like.read,
  'Write TabWrite': like.write,
  'Edit StrReplace MultiEdit EditNotebook': like.edit,
  ApplyPatch: like.applyPatch,
  Delete: like.remove,
  Grep: like.searchText,
  SemanticSearch: ({ query, target_directories }) =>
    eachOrAll(target_directories).flatMap((path) => like.searchText({ query, path })),
  ReadLints: ({ paths }) => eachOrAll(paths).flatMap((path) => like.read({ path })),
  'Glob LS List': like.listNames,

  'WebFetch Fetch': like.fetchPage,
  WebSearch: like.renamed('web_search'),
  FetchMcpResource: like.readResource,

  Task: like.renamed('delegate_task'),
  'TodoWrite AskQuestion SwitchMode CreatePlan Await ListMcpResources': like.inert,
};

/** An empty list of places means the whole workspace. */
function eachOrAll(paths: unknown): unknown[] {
  const given = [paths ?? []].flat();
  return given.length > 0 ? given : ['.'];
}
