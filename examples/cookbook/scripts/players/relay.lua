sgs.skill("relay"):on("damage_taken", {
  whose = "other",
  target_limit = "turn",
  when = function(me, damage)
    return damage.target == me.previous or damage.target == me.next
  end,
  run = function(me)
    me:draw(1)
  end,
})
