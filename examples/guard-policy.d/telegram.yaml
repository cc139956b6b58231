# A chat that may read the documentation, and in which one person may edit it.
# Its place is guard-policy.d/telegram.yaml, beside guard-policy.yaml. The file's name is the channel.
version: 1

defaults: { read: confirm, write: deny, patch: deny, execute: deny }

rules:
  - id: telegram-docs
    effect: allow
    action: read
    path: "~/code/shop/docs/**"

  - id: telegram-editor
    effect: allow
    action: [write, patch]
    user: "1001" # the sender's id on the platform
    path: "~/code/shop/docs/**"

  - id: telegram-search
    effect: allow
    action: tool
    tool: web_search
