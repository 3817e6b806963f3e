import { commands, window, workspace, type ExtensionContext } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

// Other schemes, such as git's, hold old versions that cannot be edited.
const documentSelector = [
  ...["html", "svg", "markdown", "json", "jsonl"].flatMap((language) => [
    { scheme: "file", language },
    { scheme: "untitled", language },
  ]),
  // VS Code takes SVG for XML.
  { scheme: "file", pattern: "**/*.[sS][vV][gG]" },
  { scheme: "untitled", language: "xml" },
];

let client: LanguageClient | undefined;

export async function activate(context: ExtensionContext): Promise<void> {
  const outputChannel = window.createOutputChannel("widgetlint", { log: true });
  let restarts = Promise.resolve();

  async function start(): Promise<void> {
    const command = workspace.getConfiguration("widgetlint").get<string>("path") || "widgetlint";
    client = new LanguageClient("widgetlint", { command, args: ["lsp"] }, { documentSelector, outputChannel });
    try {
      await client.start();
    } catch {
      void window.showErrorMessage(`Could not run "${command} lsp". Install widgetlint, or name it in the setting widgetlint.path.`);
    }
  }
  const restart = () => (restarts = restarts.then(deactivate).then(start));

  context.subscriptions.push(
    outputChannel,
    commands.registerCommand("widgetlint.restart", restart),
    workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("widgetlint.path") && restart()),
  );
  await restart();
}

export async function deactivate(): Promise<void> {
  if (client?.isRunning()) {
    await client.dispose();
  }
}
