// Works the editor as a user would, and writes "ok" or the failure into the file "verdict".
const assert = require("node:assert/strict");
const fs = require("node:fs");
const { setTimeout: sleep } = require("node:timers/promises");
const { commands, languages, window, workspace, Position, Uri } = require("vscode");

const inProject = (name) => Uri.joinPath(workspace.workspaceFolders[0].uri, name);

async function findings(document, ...rules) {
  const found = () => languages.getDiagnostics(document.uri).filter((d) => d.source === "widgetlint");
  const codes = () => found().map((d) => d.code);
  for (let tries = 0; tries < 600 && String(codes()) !== String(rules); tries++) {
    await sleep(50);
  }
  assert.deepEqual(codes(), rules, document.uri.toString());
  return found();
}

// VS Code drops a request for code actions if a provider registers meanwhile, as its own do while it starts.
const thrice = (step) => step().catch(step).catch(step);

async function test() {
  const card = await workspace.openTextDocument(inProject("card.html"));
  const editor = await window.showTextDocument(card);
  const original = card.getText();
  const [{ range }] = await findings(card, "font-weight", "font-weight");
  assert.equal(card.getText(range), "font-weight:700");

  const hovers = await commands.executeCommand("vscode.executeHoverProvider", card.uri, range.start);
  assert.match(hovers.flatMap((hover) => hover.contents.map((content) => content.value)).join(), /Impact: guideline/);

  await thrice(async () => {
    const [fix] = await commands.executeCommand("vscode.executeCodeActionProvider", card.uri, range, "quickfix");
    await workspace.applyEdit(fix.edit);
  });
  assert.equal(card.getText(), original.replace("700", "500"));

  await editor.edit((edit) => edit.insert(new Position(0, 0), "<!-- typed -->"));
  await findings(card, "no-comment", "font-weight");
  await thrice(async () => {
    await editor.edit((edit) => edit.insert(new Position(0, 0), "<!-- not saved -->"));
    await card.save();
    assert.equal(fs.readFileSync(card.uri.fsPath, "utf8"), original.replace(/[67]00/g, "500"));
  });
  await findings(card);

  fs.writeFileSync(inProject("a.svg").fsPath, '<svg width="100%" viewBox="0 0 680 40"><!-- a --><rect width="9" height="9" fill="var(--p)"/></svg>');
  const drawing = await workspace.openTextDocument(inProject("a.svg"));
  await findings(drawing, "no-comment");

  const reply = "Here:\n```show-widget\n" + JSON.stringify({ title: "t", widget_code: original }) + "\n```\n";
  const unsaved = await workspace.openTextDocument({ language: "markdown", content: reply });
  await findings(unsaved, "font-weight", "font-weight");
  fs.appendFileSync(inProject(".widgetlint.toml").fsPath, '[rules]\nfont-weight = "off"\n');
  await findings(unsaved);

  await commands.executeCommand("widgetlint.restart");
  await editor.edit((edit) => edit.insert(new Position(0, 0), "<!-- again -->"));
  await findings(card, "no-comment");
}

exports.activate = () => {
  test()
    .then(() => "ok", (error) => error.stack)
    .then((verdict) => fs.writeFileSync(inProject("verdict").fsPath, verdict));
};
