local wuhun = sgs.skill("wuhun", { compulsory = true })

---@param player Player
---@return integer
local function nightmares(player)
  return player:mark("nightmare")
end

wuhun:on("damage_taken", {
  when = function(_, damage)
    return damage.source
  end,
  run = function(_, damage)
    damage.source:add_mark("nightmare", damage.amount)
  end,
})

wuhun:on("death", {
  targets = {
    where = function(me, target)
      return nightmares(target) > 0 and me.others:highest(nightmares):contains(target)
    end,
  },
  run = function(_, _, choice)
    if not choice.target:judge():is({ "peach", "god_salvation" }) then
      choice.target:die()
    end
  end,
})
