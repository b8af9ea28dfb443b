local chengxiang = sgs.skill("chengxiang")

---@param card Card
---@param choice Choice
---@return boolean
local function is_light_enough(_, card, choice)
  local total = card.rank
  for _, chosen in ipairs(choice.cards) do
    total = total + chosen.rank
  end
  return total <= chengxiang.params.total
end

chengxiang:on("damage_taken", {
  run = function(me)
    local revealed = game:reveal(chengxiang.params.cards)
    me:take(me:choose_cards({ from = revealed, min = 1, where = is_light_enough, prompt = "weigh_cards" }))
  end,
})
