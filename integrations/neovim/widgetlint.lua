-- Copy this into ~/.config/nvim/lsp/, and add vim.lsp.enable("widgetlint") to init.lua.
return {
  cmd = { "widgetlint", "lsp" },
  filetypes = { "html", "svg", "markdown", "json", "jsonl" },
  root_dir = function(buffer, attach)
    if vim.api.nvim_buf_get_name(buffer) ~= "" then -- Neovim cannot show diagnostics in a buffer without a name
      attach(vim.fs.root(buffer, { ".widgetlint.toml", ".git" }))
    end
  end,
}
