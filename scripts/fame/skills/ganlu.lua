sgs.skill("ganlu"):active({
  limit = "phase",
  targets = {
    count = 2,
    where = function(me, target, choice)
      return not choice.target or math.abs(#choice.target.equipment - #target.equipment) <= me.lost_hp
    end,
  },
  run = function(_, choice)
    local first, second = choice.targets[1], choice.targets[2]
    local of_first, of_second = first.equipment, second.equipment
    game:move(of_first:with(of_second), "processing", { reason = "swap" })
    game:move_together({
      { cards = of_first:filter({ zone = "processing" }), to = { player = second, zone = "equipment" } },
      { cards = of_second:filter({ zone = "processing" }), to = { player = first, zone = "equipment" } },
    }, { reason = "swap" })
  end,
})
