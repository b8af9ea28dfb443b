local suishi = sgs.skill("suishi", { compulsory = true })

suishi:on("dying", {
  whose = "other",
  when = function(me, dying)
    local source = dying.killer
    return source and source.alive and (source == me or me:is_ally(source))
  end,
  run = function(me)
    me:draw(1)
  end,
})

suishi:on("death", {
  whose = "other",
  when = function(me, death)
    return me:is_ally(death.player)
  end,
  run = function(me)
    me:lose_hp(1)
  end,
})
