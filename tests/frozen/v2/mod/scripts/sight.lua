sgs.skill("unsighted"):modify("hand_visible", false)

sgs.skill("dazzled"):modify("hand_hidden", function(me)
  return me.wounded
end)

sgs.skill("shy"):modify("hand_visible", function()
  return false
end)

local fumbling = sgs.skill("fumbling")

fumbling:convert({ into = "slash", cards = { color = "red" } })

sgs.skill("weigh"):active({
  discard = { from = "hand", max = 2 },
  valid = function(_, choice)
    return #choice.cards == 2
  end,
  run = function(me)
    me:recover(1)
  end,
})

sgs.skill("lay_open"):active({
  cards = { from = "hand" },
  run = function(me, choice)
    me:turn_face_up(choice.card, { lasts = "turn" })
  end,
})

sgs.skill("cover_up"):active({
  run = function(me)
    me:turn_face_down(me.face_up_cards)
  end,
})

sgs.skill("open_gift"):active({
  cards = { from = "hand" },
  targets = { others = true },
  run = function(me, choice)
    me:give(choice.card, choice.target, { face_up = not choice.card.face_up })
  end,
})

sgs.skill("quiet_gift"):active({
  cards = { from = "hand" },
  targets = { others = true },
  run = function(me, choice)
    me:give(choice.card, choice.target)
  end,
})

sgs.skill("bury"):active({
  cards = { from = "hand" },
  run = function(me, choice)
    me:add_to_pile("buried", choice.card, { hidden = true })
  end,
})
