# What clients may do through `guard mcp proxy`: work in one project, by way of a server named `files`.
# Its place is guard-policy.d/mcp.yaml, beside guard-policy.yaml. That file's denials still hold.
version: 1

defaults: { "*": confirm }

rules:
  - id: mcp-files
    effect: allow
    action: tool
    tool: "mcp__files__*" # guard mcp proxy --name files

  - id: mcp-workspace
    effect: allow
    action: [read, write, patch]
    path: "~/code/shop/**"

  - id: mcp-git-hooks
    effect: confirm
    action: [write, patch]
    path: "**/.git/{hooks,config}"
    reason: git runs what these files name
