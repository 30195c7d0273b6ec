// Starts `rulekeep lsp` for .rules files, YAML and spreadsheets. It leaves those outside a pack alone.
const { workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

const FILES = "**/*.{rules,yaml,yml,csv,tsv}";

let client;

exports.activate = () => {
  const command = workspace.getConfiguration("rulekeep").get("command");
  client = new LanguageClient("rulekeep", "Rulekeep", { command, args: ["lsp"] }, {
    documentSelector: [{ scheme: "file", pattern: FILES }],
    synchronize: { fileEvents: workspace.createFileSystemWatcher(FILES) },
  });
  return client.start();
};

exports.deactivate = () => client?.stop();
