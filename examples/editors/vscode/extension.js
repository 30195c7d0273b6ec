// Starts `rulekeep lsp` for .rules files and for YAML. It leaves YAML outside a pack alone.
const { workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

exports.activate = () => {
  const command = workspace.getConfiguration("rulekeep").get("command");
  client = new LanguageClient("rulekeep", "Rulekeep", { command, args: ["lsp"] }, {
    documentSelector: ["rulekeep", "yaml"].map((language) => ({ scheme: "file", language })),
    synchronize: { fileEvents: workspace.createFileSystemWatcher("**/*.{rules,yaml,yml}") },
  });
  return client.start();
};

exports.deactivate = () => client?.stop();
