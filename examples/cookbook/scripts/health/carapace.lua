sgs.skill("carapace", { compulsory = true }):on("shield_changed", {
  when = function(_, change)
    return change.amount < 0
  end,
  run = function(me, change)
    me:draw(-change.amount)
  end,
})
