local zhongyong = sgs.skill("zhongyong")

-- It is only for the offset at which the Jink was given away, not for that of the next Slash.
local sheathed = zhongyong:effect("sheathed")
sheathed:modify("skill_disabled", {
  skill = "blade",
  when = function()
    return game:enclosing("aim") == sheathed.data
  end,
})

--- The cards of the last Jink that answered a Slash, as far as they are in the discard pile.
---@param aim AimEvent
---@return List<Card>
local function jink_cards(aim)
  local jinks = aim.target:history("card_used", { card = "jink", within = "phase" }):filter(function(use)
    return use.answering == aim
  end)
  return #jinks > 0 and jinks[#jinks].card.parts:filter({ zone = "discard_pile" }) or sgs.list()
end

zhongyong:on("card_offset", {
  card = "slash",
  phase = "play",
  my_turn = true,
  when = function(_, aim)
    return #jink_cards(aim) > 0
  end,
  -- To name nobody, or oneself, is to take them.
  targets = {
    min = 0,
    max = 1,
    where = function(_, target, _, aim)
      return target ~= aim.target
    end,
  },
  run = function(me, aim, choice)
    if not choice.target or choice.target == me then
      me:take(jink_cards(aim))
      return
    end
    me:give(jink_cards(aim), choice.target)
    me:arm(sheathed, { lasts = "use", data = aim })
    me:ask_use("slash", { targets = aim.target, ignore_range = true, no_extra_targets = true })
  end,
})
