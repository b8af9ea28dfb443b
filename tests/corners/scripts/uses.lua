sgs.skill("intercept"):on("card_declared", {
  whose = "other",
  run = function(me, use)
    use:cancel()
    me:take(use.card)
  end,
})

sgs.skill("feint"):on("card_declared", {
  run = function(me, use)
    use.aims[1]:ignore_armor()
    me:add_mark("aiming", 1, { lasts = use.aims[1] })
    use:cancel()
  end,
})

sgs.skill("pass_on"):on("becoming_target", {
  targets = { others = true },
  run = function(_, aim, choice)
    aim:redirect(choice.target)
  end,
})

sgs.skill("veto"):on("becoming_target", {
  run = function(_, aim)
    aim.use:cancel()
  end,
})

sgs.skill("insist"):on("card_offset", {
  run = function(_, aim)
    aim:undo_offset()
  end,
})

sgs.skill("late_veto"):on("card_effecting", {
  run = function(_, aim)
    aim.use:cancel()
  end,
})
