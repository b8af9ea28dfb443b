sgs.card("collateral", {
  targets = {
    others = true,
    holding = "equipment",
    where = function(_, target)
      return target:equipped("weapon")
    end,
  },
  victim = function(_, victim, choice)
    return choice.target:reaches(victim) and choice.target:can_use("slash", victim)
  end,
  effect = function(me, aim)
    local target = aim.target
    if not target:ask_use("slash", { targets = aim.victim }) then
      target:give(target:equipped("weapon"), me)
    end
  end,
})
