sgs.skill("sweep"):modify("extra_targets", { card = "slash", value = 1 })

sgs.skill("incite"):active({
  targets = 2,
  run = function(_, choice)
    choice.target:use_card("slash", choice.targets[2])
  end,
})

sgs.skill("single_out"):active({
  targets = 2,
  run = function(_, choice)
    choice.target:use_card("slash", choice.targets[2], { no_extra_targets = true })
    choice.target:ask_use("slash", { targets = choice.targets[2], no_extra_targets = true })
  end,
})

sgs.skill("spare_blade"):on("card_needed", {
  card = "slash",
  run = function(_, need)
    need:supply("slash")
  end,
})
