-- Works the editor as a user would. A failed assertion gives exit code 1.
local function findings(rules)
  local function codes()
    return table.concat(vim.tbl_map(function(d) return d.code or d.message end, vim.diagnostic.get(0)), " ")
  end
  assert(vim.wait(60000, function() return codes() == rules end), ("want %q, got %q"):format(rules, codes()))
  return vim.diagnostic.get(0)
end

local function text() return table.concat(vim.api.nvim_buf_get_lines(0, 0, -1, true), "\n") end

vim.cmd.edit("card.html")
local original = text()
local first = findings("font-weight font-weight")[1]
local marked = vim.api.nvim_buf_get_text(0, first.lnum, first.col, first.end_lnum, first.end_col, {})[1]
assert(marked == "font-weight:700", marked)

vim.api.nvim_win_set_cursor(0, { first.lnum + 1, first.col })
vim.lsp.buf.hover()
assert(vim.wait(60000, function() return vim.b.lsp_floating_preview ~= nil end), "no hover")
local hover = vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(vim.b.lsp_floating_preview), 0, -1, true)
assert(table.concat(hover):find("Impact: guideline"), table.concat(hover))

vim.lsp.buf.code_action({ context = { only = { "quickfix" } }, apply = true })
findings("font-weight")
assert(text() == original:gsub("700", "500"), text())

vim.api.nvim_buf_set_text(0, 0, 0, 0, 0, { "<!-- typed -->" })
findings("no-comment font-weight")
vim.lsp.buf.code_action({ context = { only = { "source.fixAll" } }, apply = true })
findings("")
assert(text() == original:gsub("[67]00", "500"), text())

vim.cmd.edit("reply.md")
vim.bo.fileformat = "dos"
vim.api.nvim_buf_set_lines(0, 0, -1, true, { "Here:", "```show-widget", vim.json.encode({ title = "t", widget_code = original }), "```" })
findings("font-weight font-weight")
vim.fn.writefile({ "[rules]", 'font-weight = "off"' }, ".widgetlint.toml", "a")
findings("")
