sgs.skill("parry", { compulsory = true }):on("damage_finished", {
  when = function(_, damage)
    return damage.stopped
  end,
  run = function(me)
    me:draw(1)
  end,
})
