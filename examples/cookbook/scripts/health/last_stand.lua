sgs.skill("last_stand", { limited = true }):on("rescue_ended", {
  when = function(_, dying)
    return dying.fatal
  end,
  run = function(me)
    me:recover(1 - me.true_hp)
  end,
})
