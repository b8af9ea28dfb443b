local forage = sgs.skill("forage")

-- The engine asks the owner, `me`, before it runs this. `sgs list timings` shows the other moments.
forage:on("phase_start", {
  phase = "finish",
  run = function(me)
    me:draw(forage.params.cards)
  end,
})
