local tishen = sgs.skill("tishen", { limited = true })

-- Noted just after the turn, when no suppression is left to hide it.
tishen:on("after_turn", {
  silent = true,
  priority = 1,
  run = function(me)
    me:remember("earlier_hp", me.hp)
  end,
})

tishen:on("phase_start", {
  phase = "start",
  when = function(me)
    return me.wounded and me.hp < (me:recall("earlier_hp") or 0)
  end,
  run = function(me)
    local before = me.true_hp
    me:recover(me:recall("earlier_hp") - me.hp)
    me:draw(math.max(me.true_hp - before, 0))
  end,
})
