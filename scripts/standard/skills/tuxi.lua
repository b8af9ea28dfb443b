sgs.skill("tuxi"):on("phase_start", {
  phase = "draw",
  instead = true,
  targets = { max = 2, others = true, holding = "hand" },
  run = function(me, _, choice)
    me:take(choice.targets:map(function(target)
      return me:choose_from(target, "hand")
    end))
  end,
})
