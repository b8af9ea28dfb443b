sgs.skill("paiyi"):active({
  limit = "phase",
  cards = { pile = "power" },
  targets = 1,
  run = function(me, choice)
    game:move(choice.card, "discard_pile")
    choice.target:draw(2)
    if choice.target.hand_size > me.hand_size then
      me:deal_damage(choice.target, 1)
    end
  end,
})
