import json
import re
import shutil
import subprocess
import sys

import pytest

from marked import ROOT

pytestmark = [pytest.mark.neovim, pytest.mark.skipif(not shutil.which("nvim"), reason="needs nvim")]

SCRIPT = """
vim.cmd.edit("essay.md")
local function marks() return vim.diagnostic.get(0) end
vim.wait(100000, function() return #marks() > 0 end)
local seen = { before = marks()[1].message }
vim.api.nvim_buf_set_lines(0, 0, 1, false, { "😀 René said the goverment plan worked." })
vim.wait(20000, function() return marks()[1] and marks()[1].code == "spelling" end)
seen.column = marks()[1].col
vim.api.nvim_win_set_cursor(0, { 1, seen.column })
vim.lsp.buf.code_action({ apply = true, filter = function(a) return a.title:find("Change") end })
vim.wait(20000, function() return #marks() == 0 end)
seen.line = vim.api.nvim_get_current_line()
vim.api.nvim_win_set_cursor(0, { 1, #seen.line - 3 })
local place = vim.lsp.util.make_position_params(0, "utf-8")
seen.hover = vim.lsp.buf_request_sync(0, "textDocument/hover", place, 20000)[1].result.contents.value
vim.wait(20000, function()
  local token = (vim.lsp.semantic_tokens.get_at_pos() or {})[1]
  seen.colour = token and token.type
  return token ~= nil
end)
io.stdout:write(vim.json.encode(seen))
vim.cmd("qa!")
"""


def test_the_manuals_configuration_works_in_real_neovim(tmp_path, monkeypatch):
    manual = (ROOT / "docs/editors.md").read_text("utf-8")
    configuration = re.search(r"```lua\n(.*?)```", manual, re.DOTALL)[1]
    command = f'{json.dumps(sys.executable)}, "-m", "wordrung"'
    (tmp_path / "init.lua").write_text(configuration.replace('{ "wordrung"', "{ " + command))
    (tmp_path / "test.lua").write_text(SCRIPT, "utf-8")
    (tmp_path / "essay.md").write_text("We must address the problem.\n")
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    nvim = ["nvim", "--headless", "-n", "-u", "init.lua", "-c", "luafile test.lua"]
    seen = json.loads(subprocess.run(nvim, cwd=tmp_path, capture_output=True, timeout=200).stdout)
    assert (seen["before"], seen["column"]) == ("C1 word", len("😀 René said the ".encode()))
    assert seen["line"] == "😀 René said the government plan worked."
    assert seen["hover"].startswith("**B1**") and seen["colour"] == "levelB1"
