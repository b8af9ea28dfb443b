sgs.skill("disguise", { limited = true }):active({
  run = function(me)
    local generals = game:shuffle(game.unused_generals)
    local id = me:choose_option({ generals[1], generals[2], generals[3] })
    if id then
      local general = game:general(id)
      me:become({ general = id, kingdom = general.kingdoms[1] or false, gender = general.gender })
    end
  end,
})
