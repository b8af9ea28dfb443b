local yeyan = sgs.skill("yeyan", { limited = true })

--- The first target takes `most`, and any other 1.
---@param me Player
---@param targets List<Player>
---@param most integer
local function burn(me, targets, most)
  for _, player in ipairs(game:in_action_order(targets)) do
    me:deal_damage(player, player == targets[1] and most or 1, { element = "fire" })
  end
end

yeyan:active({
  prompt = "small_fire",
  targets = { max = 3 },
  run = function(me, choice)
    burn(me, choice.targets, 1)
  end,
})

yeyan:active({
  prompt = "great_fire",
  discard = { count = 4, from = "hand", different = "suit" },
  targets = { max = 2 },
  -- The hp is not a `cost`, because it may be more than the player has.
  when = function(me)
    return me.hp > 0
  end,
  run = function(me, choice)
    local most = 2
    if #choice.targets == 1 then
      most = me:choose_option({ 3, 2 }, { optional = true, prompt = "how_much_fire" }) or 3
    end
    me:lose_hp(3)
    burn(me, choice.targets, most)
  end,
})
