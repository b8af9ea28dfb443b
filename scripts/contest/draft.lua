local draft = {}

--- Two players take turns at moving generals from the game's pile `draft` to their own `picks`.
--- The first takes one, and then each takes two, until none is left.
---@param first Player
---@param second Player
function draft.run(first, second)
  local order = { first, second, second, first }
  for pick = 0, #game:generals("draft") - 1 do
    game:pick_generals(order[pick % #order + 1], { from_game = "draft", to = "picks" })
  end
end

return draft
