sgs.skill("zaiqi"):on("phase_start", {
  phase = "draw",
  instead = true,
  when = function(me)
    return me.wounded
  end,
  run = function(me)
    local cards = game:reveal(me.lost_hp)
    local hearts = cards:filter({ suit = "heart" })
    me:recover(#hearts)
    game:move(hearts, "discard_pile")
    me:take(cards:without(hearts))
  end,
})
