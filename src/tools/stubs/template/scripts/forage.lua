local forage = sgs.skill("forage")

-- {{The engine asks the owner, `me`, before it runs this. `sgs list timings` shows the other moments.|引擎先询问技能拥有者 `me` 是否发动，再执行 run。其他时机见 `sgs list timings`。}}
forage:on("phase_start", {
  phase = "finish",
  run = function(me)
    me:draw(forage.params.cards)
  end,
})
