local blindfold = sgs.skill("blindfold")

blindfold:modify("hand_hidden")

-- A card that everybody has seen is known to its owner too, who can then use it as usual.
blindfold:active({
  limit = "phase",
  cards = { from = "hand" },
  run = function(me, choice)
    me:show(choice.card)
    me:draw(1)
  end,
})
