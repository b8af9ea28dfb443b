sgs.skill("ceasefire"):on("damage_taken", {
  limit = "round",
  when = function(me)
    return me.others:any({ in_turn = true })
  end,
  run = function()
    game:end_turn()
  end,
})
