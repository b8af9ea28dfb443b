sgs.skill("last_stand", { limited = true }):on("rescue_ended", {
  when = function(me)
    return me.true_hp <= 0
  end,
  run = function(me)
    me:recover(1 - me.true_hp)
  end,
})
