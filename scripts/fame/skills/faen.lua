local faen = sgs.skill("faen")

---@param change ChangeEvent
local function let_draw(_, change)
  change.player:draw(1)
end

faen:on("turned_over", { whose = "any", run = let_draw })

faen:on("chain_changed", {
  whose = "any",
  when = function(_, change)
    return change.player.chained
  end,
  run = let_draw,
})
