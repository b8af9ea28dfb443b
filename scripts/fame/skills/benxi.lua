local benxi = sgs.skill("benxi", { compulsory = true })

local closer = benxi:effect("closer"):modify("distance_to_others", -1)

benxi:on("card_finished", {
  my_turn = true,
  run = function(me)
    me:arm(closer, { lasts = "turn" })
  end,
})

---@param me Player
---@return boolean
local function is_next_to_all(me)
  return me.others:all(function(other)
    return me:distance_to(other) == 1
  end)
end

benxi:modify("ignore_armor", { my_turn = true, when = is_next_to_all })
benxi:modify("extra_targets", { my_turn = true, card = "slash", when = is_next_to_all, value = 1 })
