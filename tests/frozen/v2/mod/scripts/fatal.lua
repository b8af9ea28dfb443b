sgs.skill("last_gift", { compulsory = true }):on("rescue_ended", {
  when = function(_, dying)
    return dying.fatal
  end,
  run = function(me)
    me.next:draw(1)
  end,
})
