sgs.skill("pounce", { concealed = true }):on("general_entered", {
  my_turn = false,
  when = function()
    return game.current ~= nil
  end,
  run = function(me)
    me:deal_damage(game.current, 1)
  end,
})
