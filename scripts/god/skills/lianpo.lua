sgs.skill("lianpo"):on("after_turn", {
  whose = "any",
  when = function(me)
    return game:history("death"):any(function(death)
      return death.killer == me
    end)
  end,
  run = function(me)
    me:add_turn()
  end,
})
