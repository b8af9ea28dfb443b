local larder = sgs.skill("larder")

larder:modify("pile_as_hand", "larder")

larder:active({
  cards = { from = "hand", playable = true },
  run = function(me, choice)
    me:use_card("slash", me.next, { parts = choice.card })
  end,
})
