// Generated from the built-in hosts: go test ./internal/e2e -run Reference -update

export type HostName =
  | "generic"
  | "claude"
  | "codepilot"
  | "pi"
  | "mcp-apps"
  | "chatgpt"
  | "openclaw"
  | "open-webui";
