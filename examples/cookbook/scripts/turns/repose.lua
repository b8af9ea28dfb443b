local repose = sgs.skill("repose", { compulsory = true })

repose:on("phase_skipped", {
  run = function(me)
    me:add_shield(1)
  end,
})

repose:on("turn_end", {
  when = function(me)
    return #me:history("phase_skipped", { phase = "play" }) > 0
  end,
  run = function(me)
    me:draw(2)
  end,
})
