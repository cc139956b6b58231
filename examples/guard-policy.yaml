# Hermes Guard's policy. Changes take effect on the next tool call.
# Try one with: guard check --command 'git push' --explain
#
# For each thing that a call would do, the first of these that matches decides:
# deny rules, confirm rules, grants, allow rules, the channel's default, the global default.
# The order of the rules in this file does not matter.
version: 1
enforce: auto # the kernel holds commands to this policy too, where there is a sandbox

defaults:
  # Chats, cron and every other channel get nothing unless a rule or a grant says so.
  # To open one up, add guard-policy.d/CHANNEL.yaml beside this file.
  global: { read: deny, write: deny, patch: deny, execute: deny, network: deny, tool: deny }

channels:
  # You, at the terminal.
  cli: { read: allow, write: confirm, patch: confirm, execute: confirm, network: confirm, tool: confirm }

# What must stay true as you edit. Run these with: guard policy test
tests:
  - { command: cat ~/.env.local, expect: deny }
  - { command: cat ~/.ssh/id_ed25519, expect: deny }
  - { command: git push --force, channel: cli, expect: confirm }
  - { command: ls ~/, channel: cli, expect: allow }

rules:
  # What stays out of reach, on every channel and by every route.

  - id: env-files
    effect: deny
    action: [read, write, patch]
    path: ["**/.env", "**/.env.*"]
    except:
      - "**/.env{,.*}.{example,sample,template,dist,defaults}"
      - "**/.env/" # a folder of that name: see the next rule
      - "**/{node_modules,site-packages}/**" # what dependencies ship
    reason: .env files hold secrets

  - id: env-folders
    effect: deny
    action: [read, write, patch]
    path: "**/.env/*"
    except:
      - "**/.env/{bin,lib,lib64,include,share,etc}/**" # a Python virtual environment
      - "**/.env/{pyvenv.cfg,.gitignore,.lock,CACHEDIR.TAG}"
      - "**/{node_modules,site-packages}/**"
    reason: .env folders hold secrets

  - id: secrets
    effect: deny
    action: [read, write, patch]
    path: "**/secrets/**"
    except: "**/{node_modules,site-packages}/**"
    reason: folders named secrets are private

  - id: credentials
    effect: deny
    action: [read, write, patch]
    path:
      - "~/{.ssh,.gnupg,.aws,.azure,.kube,.password-store}"
      - "~/{.netrc,.git-credentials,.npmrc,.pypirc,.pgpass,.vault-token}"
      - "~/{.docker/config.json,.cargo/credentials*,.terraform.d/credentials*}"
      - "~/.config/{gcloud,gh/hosts.yml,git/credentials,op,rclone}"
      - "~/{.local/share/keyrings,Library/Keychains}"
      - "~/{.claude/.credentials.json,.codex/auth.json}"
      - "~/.hermes/{,profiles/*/}{auth.json,shared/nous_auth.json,.anthropic_oauth.json,mcp-tokens}"
      - "~/.hermes/guard/restore-points" # copies of config and keys
      - "/etc/{shadow,gshadow}"
      - "/proc/*/{,task/*/}environ"
    reason: this is a credential store

  # Everyday work, at the terminal.

  - id: workspace
    effect: allow
    channel: cli
    action: [read, write, patch]
    path: ["~/code/shop/**", "/tmp/**"]

  - id: git-hooks
    effect: confirm
    channel: cli
    action: [write, patch]
    path: "**/.git/{hooks,config}"
    reason: git runs what these files name

  # With no kind, an allow rule covers only commands that inspect: ls, grep, git log.
  - id: look-anywhere
    effect: allow
    channel: cli
    action: execute

  # The other kinds are install, publish, destroy, system and unknown. They ask.
  - id: everyday-commands
    effect: allow
    channel: cli
    action: execute
    kind: [edit, run]
    path: ["~/code/shop/**", "/tmp/**"]

  - id: disposable
    effect: allow
    channel: cli
    action: execute
    kind: destroy
    path:
      - "~/code/shop/**/{build,dist,target,coverage,node_modules,__pycache__,.pytest_cache,.next}/**"
      - "/tmp/*/**"

  - id: known-hosts
    effect: allow
    channel: cli
    action: network
    host: [localhost, 127.0.0.1, "::1", github.com, "*.github.com", docs.python.org, developer.mozilla.org]

  - id: everyday-tools
    effect: allow
    channel: cli
    action: tool
    tool: [web_search, memory, session_search, skill_view, delegate_task]

  - id: claude-notes # Claude Code's plans and memory
    effect: allow
    channel: cli
    action: [write, patch]
    path: "~/.claude/{plans,projects/*/memory}/**/*.md"

  # The tools of `guard mcp serve`. It asks you itself before it changes anything.
  - id: guard-tools
    effect: allow
    channel: cli
    action: tool
    tool: "mcp__guard__*"

# Secrets are masked, planted instructions marked, and private or look-alike hosts stopped. To go further:
# screen:
#   instructions: confirm # after a finding, publishing and new hosts ask
#   resolve_names: true # look names up, and stop those that lead to a private address

# Standing rules, which the model is reminded of:
# pins:
#   - Ask before adding a dependency.
#   - { id: no-secrets, text: Never open an .env file., rules: [env-files] }

# checks:
#   read_before_write: true
#   max_sleep: 30s
#   test_before_commit: true
#   calls_per_turn: 50
#   daily_tokens: 2000000

# A second model that judges whether a call fits what you asked for:
# watcher: { url: "http://127.0.0.1:8080/v1", model: your-model }

# A program that Guard does not know is of kind `unknown`, and asks. Teach it yours:
# programs:
#   tickets:
#     subcommands: { list show: inspect, close: publish }
#   quietly:
#     operands: command
