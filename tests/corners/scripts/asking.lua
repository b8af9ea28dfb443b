-- Its `ask` would fail if it ran for damage that its `when` turns away.
sgs.skill("bystander"):on("damage_taken", {
  when = function(_, damage)
    return damage.source
  end,
  ask = function(_, damage)
    return damage.source.next
  end,
  run = function(me)
    me:draw(1)
  end,
})

local council = sgs.mode("council", { winners = function() end })

council:on("damage_taken", {
  ask = function(_, damage)
    return damage.source
  end,
  run = function(_, damage)
    damage.source:draw(1)
  end,
})

council:on("damage_taken", {
  ask = true,
  run = function(me)
    me:draw(2)
  end,
})
