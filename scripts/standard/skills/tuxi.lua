sgs.skill("tuxi"):on("phase_start", {
  phase = "draw",
  instead = true,
  targets = { max = 2, others = true, holding = "hand" },
  run = function(me, _, choice)
    for _, target in ipairs(game:in_action_order(choice.targets)) do
      me:take(me:choose_from(target, "hand"))
    end
  end,
})
