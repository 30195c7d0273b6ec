-- For Neovim 0.11 or later. Copy this into init.lua.
vim.filetype.add({ extension = { rules = "rulekeep" } })
vim.lsp.config("rulekeep", {
  cmd = { "rulekeep", "lsp" },
  filetypes = { "rulekeep", "yaml", "csv", "tsv" },
  root_markers = { "pack.yaml", "pack.yml" },
})
vim.lsp.enable("rulekeep")
