-- Put a price on a player. The next to damage them may claim it and draw two cards.
local bounty = sgs.skill("bounty")

bounty:active({
  limit = "round",
  targets = { others = true },
  run = function(_, choice)
    choice.target:set_mark("price", 1)
  end,
})

bounty:on("damage_dealt", {
  whose = "any",
  when = function(_, damage)
    return damage.target:mark("price") > 0
  end,
  ask = function(_, damage)
    return damage.source
  end,
  run = function(_, damage)
    damage.target:set_mark("price", 0)
    damage.source:draw(2)
  end,
})
