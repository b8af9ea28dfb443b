local satchel = sgs.skill("satchel")

satchel:active({
  limit = "phase",
  cards = { from = "hand" },
  when = function(me)
    return #me:pile("satchel") < 2
  end,
  run = function(me, choice)
    me:add_to_pile("satchel", choice.card, { face_down = true })
  end,
})

satchel:modify("pile_as_hand", "satchel")
